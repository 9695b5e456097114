import { expect, test } from "./lab.js";

test("Cancel keeps the ratio that was proved so far", async ({ lab, page }) => {
  await lab.start();
  await page.evaluate(
    () =>
      new Promise((proved) => {
        const request = { network: "preferential,nodes=20000", model: "ic", k: 2000 };
        window.endless = cascadelab.run("spread", { seeds: "Oak", runs: 1e9 });
        window.seeding = cascadelab.run("seeds", request, { onProgress: ({ partial }) => partial?.certified && proved() });
      }),
  );
  await lab.button("Cancel").click();
  const [spread, seeding] = await page.evaluate(() => Promise.all([endless, seeding]));
  expect(spread.partial).toBe(true);
  expect(spread.runs).toBeLessThan(1e9);
  expect(seeding.seeds).toHaveLength(2000);
  expect(seeding.certified).toBeGreaterThan(0);
  expect(seeding.certified).toBeLessThanOrEqual(seeding.proof.lower / seeding.proof.upper + 1e-4);
  await expect(page.locator(".activity")).toHaveCount(0);
});

test("the page recovers when its workers die", async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        workers.push(this);
      }
    };
  });
  await lab.start();
  await lab.tap("Oak");
  await lab.settled();
  await page.evaluate(() => {
    for (const worker of workers) worker.terminate();
  });
  await lab.tap("Elm");
  await expect(lab.results).toContainText("more than you");
  await lab.reload();
  await expect(page.locator(".tokens")).toHaveText("2 of 2 seeds");
});

test("an engine that fails to load is tried again", async ({ lab, page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await lab.start();
  await lab.tap("Oak");
  await expect(lab.results).toContainText("The engine could not be loaded");
  await page.unroute("**/*.wasm");
  await lab.button("Run again").first().click();
  await expect(lab.results).toContainText("95% interval");
});

test("bad input is named, and leaves the scenario as it was", async ({ lab, page }) => {
  await lab.start();
  await lab.tap("Oak");
  const errors = await page.evaluate(() =>
    Promise.all(
      [
        cascadelab.open("empty.txt", ""),
        cascadelab.run("spread", { seeds: ["Oak", "Nobody"] }),
        cascadelab.run("spread", { seeds: ["Oak"], weights: 2 }),
        cascadelab.run("seeds", { k: 41 }),
        cascadelab.run("seeds", { k: Number.NaN }),
        cascadelab.run("nothing"),
      ].map((call) => call.then(JSON.stringify, (error) => error.message)),
    ),
  );
  expect(errors).toEqual(
    [/empty\.txt/, /"Nobody"/, /probability/, /from 1 to 40/, /not a number/, /no operation/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  await lab.set("Seeds (k)", 99);
  await expect(page.getByRole("alert")).toContainText("up to 40");
  await expect(page.locator(".tokens")).toHaveText("1 of 2 seeds");
});
