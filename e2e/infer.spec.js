import { expect, PHONE, test } from "./lab.js";

test.use({ reducedMotion: "reduce" });

async function toEnd(lab) {
  await lab.settled();
  const slider = lab.page.locator(".transport input[type=range]");
  await slider.fill(await slider.getAttribute("max"));
}

test("a hidden network is inferred, revealed, followed through time and seeded", async ({ lab, page }) => {
  await lab.start("Infer the network");
  await expect(lab.results).toContainText("Who infected whom");
  await toEnd(lab);
  await lab.shot("infer");
  await lab.button("Reveal the truth").click();
  await expect(page.getByTestId("accuracy")).toContainText(/F1 0\.[89]/);
  await lab.button("Methods").click();
  await expect(lab.results.getByRole("table")).toContainText("NetRate");
  await lab.expectAccessible();
  await lab.shot("infer-truth");

  await lab.button("Over time").click();
  await expect(lab.results).toContainText("Window by window");
  await toEnd(lab);
  await expect(page.locator(".transport output")).toContainText("Window 10 of 10");
  await lab.shot("infer-time");
  await lab.button("Seed it").click();
  await expect(page.locator(".network-button")).toContainText("Inferred");
  await lab.button("Choose for me").click();
  await expect(page.getByTestId("certificate")).toBeVisible();
});

test("the user's own dated cascades are kept, and a bad file replaces nothing", async ({ lab, page }) => {
  await lab.start("Infer the network");
  const days = (month) => ["Ann", "Bo", "Cy"].map((name, i) => `${month},${name},2024-0${month}-0${1 + i}`);
  await lab.drop("cases.csv", ["outbreak,person,date", ...[1, 2, 3, 4, 5, 6].flatMap(days)].join("\n"));
  await expect(lab.results).toContainText("from 6 cascades");
  await lab.drop("bad.txt", "0,0\n1,1\n\n0,0,1\n");
  await expect(page.getByText(/bad.txt: line 4/)).toBeVisible();
  await lab.reload();
  await expect(lab.results).toContainText("delays are in days");
  const links = String(await lab.export("Inferred links (CSV)"));
  expect(links).toMatch(/^Ann,Bo,/m);
  expect(links).toMatch(/^Bo,Cy,/m);
  await lab.shot("infer-own");
  await lab.button("Immunize it").click();
  await expect(page.locator(".lab-switch")).toContainText(/Immuniz/);
  expect(await page.evaluate(() => cascadelab.run("info", {}))).toMatchObject({ nodes: 3, directed: true, weighted: true });
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("the lab fits", async ({ lab, page }) => {
    await lab.start("Infer the network");
    await expect(lab.results).toContainText("Who infected whom");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await lab.shot("infer-phone");
  });
});
