import { command, expect, PHONE, test } from "./lab.js";

/** The exact hitting times, as the page rounds them. */
const times = (...flags) =>
  command("walks", "--smoothness", 4, ...flags).walks.map(({ exact }) => String(Number(exact.toPrecision(3))));
const exactCells = (lab) => lab.results.getByRole("region", { name: "Hitting times" }).locator("td:nth-child(2)");

test("the walks race on a painted landscape", async ({ lab, page }) => {
  await lab.start("Walks");
  await expect(lab.results).toContainText("Who wins as landscapes get rougher?");
  await lab.settled();
  await lab.shot("walks");
  await lab.expectAccessible();

  await page.getByLabel("Heights").selectOption("painted");
  await expect(page.locator(".narration")).toContainText("flat");
  await lab.tap("Yew");
  await lab.button("Start").click();
  await lab.tap("Oak");
  const expected = times("--network", "village", "--hills", "Yew", "--start", "Oak");
  await expect(exactCells(lab)).toHaveText(expected);
  await page.getByRole("slider", { name: "Step", exact: true }).press("End");
  await expect(page.locator(".narration")).toContainText("reached the summit");
  expect(String(await lab.export("Curves of the walks (CSV)"))).toMatch(/^laplacian,1000,/m);
  await lab.reload();
  await expect(exactCells(lab)).toHaveText(expected);

  await lab.button("Try a grid").click();
  await expect(lab.results.getByRole("img", { name: /Distance from the long-run law/ })).toBeVisible();
  await lab.settled();
  await lab.shot("walks-grid");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("a column of the user's nodes gives the heights", async ({ lab, page }) => {
    await lab.start("Walks");
    await lab.settled();
    await lab.shot("walks-phone");
    await page.evaluate(() =>
      cascadelab.open("path.csv", "source,target\na,b\nb,c\n", {
        nodeTable: { name: "nodes.csv", data: "id,income\na,1\nb,2\nc,3\n" },
      }),
    );
    await lab.button("Set up").click();
    await page.getByLabel("Heights").selectOption("column:income");
    await lab.button("Results").click();
    // From a, b and c, the vanilla walk needs 4, 3 and 0 steps.
    await expect(exactCells(lab).first()).toHaveText("2.33");
  });
});
