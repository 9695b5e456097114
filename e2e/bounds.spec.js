import { command, expect, PHONE, test } from "./lab.js";

/** How the page states the command line's bounds for some seeds. */
function bracket(seeds) {
  const { lower, upper } = command("bounds", "--network", "village", "--strength", 0.8, "--seeds", seeds);
  return `The spread is between ${(Math.floor(10 * lower) / 10).toFixed(1)} and ${(Math.ceil(10 * upper) / 10).toFixed(1)}`;
}

test("the band follows taps and greedy on a bound", async ({ lab, page }) => {
  await lab.start("Bounds");
  const band = page.locator(".bounds-band");
  await lab.button("Clear the seeds").click();
  await lab.tap("Oak");
  await expect(band).toHaveAccessibleName(bracket("Oak"));
  await lab.tap("Yew");
  await expect(band).toHaveAccessibleName(bracket("Oak,Yew"));
  await expect(band).toContainText("simulated");

  await lab.button("Choose for me").click();
  const { seeds } = command("seeds", "--network", "village", "--strength", 0.8, "--k", 3, "--method", "lb2");
  await expect(band).toHaveAccessibleName(bracket(seeds));
  await expect(page.getByTestId("chosen")).toContainText("LB2");
  await lab.settled();
  await lab.shot("bounds");
  await lab.expectAccessible();
  await lab.reload();
  await expect(band).toHaveAccessibleName(bracket(seeds));

  await page.getByLabel("How it spreads").selectOption("ic");
  await expect(lab.results).toContainText("Product");
  await expect(lab.results).not.toContainText("LB2");

  await lab.button("Run-time table").click();
  await expect(page.getByRole("region", { name: "Grid" }).getByRole("row", { name: /Simulation/ })).toContainText("1,302×");
  await lab.shot("bounds-table");
  expect(String(await lab.export("Run times (CSV)"))).toMatch(/^erdos-renyi,lb1,[\d.e-]+,1,1,/m);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("it opens on an example", async ({ lab, page }) => {
    await lab.start("Bounds");
    await expect(page.locator(".bounds-band")).toContainText("simulated");
    await expect(page.locator(".bounds-band")).toBeInViewport();
    await lab.shot("bounds-phone");
  });
});
