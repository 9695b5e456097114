import { readFileSync } from "node:fs";
import { command, expect, needData, PHONE, test } from "./lab.js";

/** A path of three variables, whose chances of state 1 are 3/4, 7/12 and 19/36. */
const PATH = "MARKOV\n3\n2 2 2\n3\n1 0\n2 0 1\n2 1 2\n2 1 3\n4 2 1 1 2\n4 2 1 1 2\n";

test("the lattice runs, pauses, steps and orders when cold", async ({ lab, page }) => {
  await lab.start("Gibbs measures");
  const sweep = page.locator(".gibbs-count b");
  await expect(sweep).toHaveText(/Sweep \d\d/);
  await lab.settled();
  await expect(lab.button("Cancel")).toBeHidden();
  await expect(lab.results).toContainText("above the critical 2.269");
  await lab.button("Pause").click();
  await lab.shot("gibbs");

  await lab.button("Scramble").click();
  await expect(sweep).toHaveText("Sweep 0");
  await lab.button("Step forward").click();
  await expect(sweep).toHaveText("Sweep 1");
  await page.keyboard.press(".");
  await expect(sweep).toHaveText("Sweep 2");
  expect(String(await lab.export("Picture as SVG"))).toContain("Sweep 2");
  const film = await lab.export("Animation as GIF");
  expect(film.toString("latin1").split("\x21\xf9\x04").length).toBeGreaterThan(3); // one such block for each frame
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await lab.button("Step back").click();
  await expect(sweep).toHaveText("Sweep 1");
  await page.getByLabel("Speed").selectOption({ label: "One variable at a time" });
  await lab.button("Step forward").click();
  await expect(page.locator(".gibbs-count")).toContainText(/variable \d+ drew (up|down)/);

  await lab.set("Side", 16);
  await lab.set("Temperature", 1);
  await lab.set("Pull upwards (h)", 1);
  await page.getByLabel("Speed").selectOption("300");
  await lab.button("Play").click();
  await expect(lab.results).toContainText("100% of the spins point up");
  await lab.button("Pause").click();
  await lab.expectAccessible();
});

test("beliefs are exact on a tree, and wrong or restless on loops", async ({ lab, page }) => {
  await lab.start("Gibbs measures");
  await lab.button("Messages").click();
  const grid = ["--network", "grid,rows=4,columns=4", "--temperature", 2.3, "--field", 0.1];
  const { largestError } = command("marginals", ...grid, "--method", "bp", "--compare");
  await expect(lab.results).toContainText("Settled, but wrong");
  await expect(lab.results).toContainText(`off by ${Number((100 * largestError).toPrecision(3))} points`);
  await page.getByRole("slider", { name: "Round" }).fill("3");
  await expect(page.locator(".gibbs-caption")).toContainText("Solved exactly to 3 levels");
  await lab.shot("gibbs-beliefs");

  const variables = page.getByLabel("Variables", { exact: true });
  await variables.selectOption({ label: "Five rivals" });
  await expect(lab.results).toContainText("Not settled");
  await lab.set("Damping", 0.6);
  await expect(lab.results).toContainText("Settled");
  await variables.selectOption({ label: "A tree" });
  await lab.set("Damping", 0);
  await expect(lab.results.locator(".stat")).toHaveText("Exact");
  await lab.button("Hold").click();
  await page.locator(".surface > canvas").first().press("ArrowDown");
  await page.keyboard.press("Enter");
  await lab.reload();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Held fixed");
  await lab.shot("gibbs-tree");

  // A network that is opened here stays on the topic.
  await page.evaluate(() => cascadelab.open("square.txt", "a b\nb c\nc d\nd a\n"));
  await lab.tap("c");
  await expect(variables).toHaveValue("");
  await expect(lab.results).toContainText("Settled, but wrong");

  await page.evaluate(() => cascadelab.open("one.graphml", '<graphml><graph><node id="a"/></graph></graphml>'));
  await expect(lab.results.locator(".stat")).toHaveText("Exact");
  await lab.button("Elimination").click();
  await expect(lab.results).toContainText("2 table entries");
  await lab.button("Sampling").click();
  await expect(lab.results).toContainText("No two spins are joined");
});

test("a UAI file is eliminated, and a bad one replaces nothing", async ({ lab, page }) => {
  await lab.start("Gibbs measures");
  await lab.button("Elimination").click();
  await expect(lab.results).toContainText("65,536 joint states");
  await page.getByRole("slider", { name: "Step" }).fill("8");
  await lab.settled();
  await lab.shot("gibbs-elimination");

  await lab.drop("path.uai", PATH);
  await expect(lab.results).toContainText(Math.log10(36).toFixed(3));
  await lab.drop("bad.uai", PATH.replace("2 1 3", "2 1 x"));
  await expect(page.getByRole("alert")).toContainText(/bad\.uai.*8/);
  await lab.reload();
  await expect(lab.results).toContainText("settles, and is off by up to 0 points");
  expect(String(await lab.export("Marginals (CSV)"))).toMatch(/^2,1,0\.52777/m);
  await lab.button("Sampling").click();
  await expect(page.locator(".gibbs-count b")).toHaveText(/Sweep \d\d/);
});

test("the competition's grid has its published weight", async ({ lab }) => {
  const file = readFileSync(needData("inference/Grids_12.uai"));
  await lab.start("Gibbs measures");
  await lab.button("Elimination").click();
  await lab.drop("Grids_12.uai", file);
  await expect(lab.results).toContainText("303.086");
  await lab.shot("gibbs-grids");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark", reducedMotion: "reduce" });
  test("the lattice waits under reduced motion", async ({ lab, page }) => {
    await lab.start("Gibbs measures");
    await expect(lab.results).toContainText("50% of the spins point up");
    await expect(lab.button("Play")).toBeInViewport();
    await lab.shot("gibbs-phone");
    await lab.button("Messages").tap();
    await expect(page.locator(".gibbs-caption")).toContainText("Solved exactly");
    await lab.shot("gibbs-beliefs-phone");
  });
});
