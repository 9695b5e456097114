import { command, expect, PHONE, test } from "./lab.js";

const TITLE = "Ten ways to spread";

test("every model plays and is estimated as on the command line", async ({ lab, page }) => {
  await lab.start(TITLE);
  await lab.button("Clear the seeds").click();
  await lab.tap("Oak");
  await lab.tap("Willow");
  for (const model of ["ic", "lt", "triggering", "threshold", "cascade", "decreasing", "granovetter", "watts", "morris", "sir"]) {
    await page.getByLabel("How it spreads").selectOption(model);
    const { mean, exact } = command(
      "spread",
      "--network",
      "village",
      "--seeds",
      "Oak,Willow",
      "--model",
      model,
      ...(model === "watts" ? ["--threshold", 0.25] : []),
    );
    await expect(lab.results.locator(".outcome:not(.stale) .stat b")).toHaveText(exact ? String(mean) : mean.toFixed(1));
    await expect(lab.results).toContainText(exact ? "It does not hold." : "It holds.");
    await expect(page.locator(".transport output")).toContainText("reached");
    await lab.shot(`models-${model}`);
  }
  await lab.button("Compute exactly").click();
  await expect(lab.results.getByRole("alert")).toContainText("38 other nodes");
  await lab.button("Choose for me").click();
  await expect(page.getByTestId("chosen")).toContainText("proved to reach at least");
  await lab.expectAccessible();
  await lab.set("Chance of recovering", 0.9);
  await lab.reload();
  await expect(page.getByRole("textbox", { name: "Chance of recovering" })).toHaveValue("0.9");
});

test("a convex curve has a counter-example, and a small network an exact spread", async ({ lab, page }) => {
  await lab.start(TITLE);
  await page.evaluate(() => cascadelab.open("path.csv", "source,target\na,c\nb,c\n", { directed: true }));
  await page.getByLabel("How it spreads").selectOption("threshold");
  await page.getByLabel("Activation curve").selectOption("convex");
  await expect(page.getByTestId("synergy")).toContainText("adds 1.25, but 1.75");
  await lab.button("Clear the seeds").click();
  await lab.tap("a");
  await lab.button("Compute exactly").click();
  await expect(lab.results).toContainText("Over every possible outcome: 1.250000");
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("one cautious person stops Granovetter's crowd", async ({ lab, page }) => {
    await lab.start(TITLE);
    await lab.button("Set up").click();
    await page.getByLabel("How it spreads").selectOption("granovetter");
    await lab.button("Open Granovetter's crowd").click();
    await expect(page.locator(".stat b")).toHaveText("20");
    await lab.shot("models-phone");
    await page.getByLabel("Person 1 needs two others").check();
    await expect(page.locator(".stat b")).toHaveText("1");
  });
});
