import { readFileSync } from "node:fs";
import { expect, needData, PHONE, test } from "./lab.js";

const toEnd = (page) => page.locator(".transport input").press("End");

test("a fake cherry is caught, and only undoing it gives the true tree", async ({ lab, page }) => {
  await lab.start("Trees");
  await expect(lab.results).toContainText("Exactly the true tree");
  await lab.button("Show a fake cherry caught").click();
  await expect(page.locator(".narration")).toContainText("Caught!");
  await expect(lab.results).toContainText("Sites needed");
  await lab.settled();
  await lab.shot("trees");
  await lab.expectAccessible();

  await page.getByLabel("Undo fake cherries").uncheck();
  await expect(lab.results).toContainText("2 of 26");
  await lab.reload();
  await expect(lab.results).toContainText("2 of 26");
  await toEnd(page);
  await lab.shot("trees-wrong");
  await page.getByLabel("Rebuild by").selectOption("levels");
  await expect(lab.results).toContainText("Exactly the true tree");

  await lab.drop("bad.fasta", ">a\nACGT\n>b\nAC!T\n");
  await expect(page.getByRole("alert")).toContainText("line 4");
  await expect(lab.results).toContainText("Exactly the true tree");
});

test("the model, a quartet, the root and two trees", async ({ lab, page }) => {
  await lab.start("Trees");
  await lab.button("Evolve").click();
  await expect(lab.results).toContainText("lengths add");
  await toEnd(page);
  await expect(page.locator(".narration")).toContainText("Site 20");
  await lab.shot("trees-evolve");
  expect(String(await lab.export("Sequences (FASTA)")).match(/^>/gm)).toHaveLength(16);

  await lab.button("Quartet").click();
  await expect(lab.results).toContainText("The true tree agrees");
  await page.locator(".transport input").fill("2");
  await lab.shot("trees-quartet");
  for (const key of ["End", "Enter"]) await page.locator(".surface > canvas").press(key);
  await expect(page.getByLabel("Leaf 4")).toHaveValue("t16");
  await lab.drop("four.nwk", "((a:0.2,c:0.5):0.2,b:0.2,d:0.5);");
  await expect(lab.results).toContainText("separates a and c from b and d");

  await lab.button("Root").click();
  await expect(lab.results).toContainText("2θ² = 1.28");
  await expect(lab.results).toContainText("0.1464");
  await toEnd(page);
  await lab.shot("trees-root");
  // Three leaves of four give their colour the chance 73/82.
  await lab.set("Chance of a flip (p)", 0);
  await lab.set("Depth", 2);
  await lab.settled();
  await lab.tap("Leaf 4");
  await lab.set("Chance of a flip (p)", 0.1);
  await expect(lab.results.locator(".stat b")).toHaveText("89%");

  await lab.button("Compare").click();
  await expect(lab.results.locator(".stat b")).toHaveText("4");
  for (const key of ["ArrowDown", "Enter"]) await page.locator(".surface > canvas").first().press(key);
  await expect(lab.results.locator(".stat b")).toHaveText("2");
  await lab.shot("trees-compare");
});

test("the primates give their known tree", async ({ lab, page }) => {
  const primates = readFileSync(needData("inference/primates.nex"));
  await lab.start("Trees");
  await page.getByLabel("Rebuild by").selectOption("nj");
  await lab.drop("primates.nex", primates);
  await expect(lab.results).toContainText("sequences of 898 sites");
  await toEnd(page);
  await lab.shot("trees-primates");
  expect(String(await lab.export("Rebuilt tree (Newick)"))).toMatch(/\((Homo_sapiens|Pan):[\d.]+,(Homo_sapiens|Pan):/);
  const apes = "Gorilla,(Homo_sapiens,Pan)";
  const others = "(M_sylvanus,(M_fascicularis,(Macaca_fuscata,M_mulatta))),(Saimiri_sciureus,(Tarsius_syrichta,Lemur_catta))";
  await lab.drop("known.nwk", `(${apes},(Pongo,(Hylobates,(${others}))));`);
  await expect(lab.results).toContainText("0 of 18");
  await lab.reload();
  await expect(lab.results).toContainText("0 of 18");
  await lab.drop("two.fasta", ">a\nAC\n>b\nAA\n");
  await expect(page.getByText("The tree was closed")).toBeVisible();
  await expect(lab.results).toContainText("sequences of 2 sites");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("it opens on an example", async ({ lab, page }) => {
    await lab.start("Trees");
    await expect(lab.results).toContainText("Exactly the true tree");
    await toEnd(page);
    await expect(lab.button("Compare")).toBeInViewport({ ratio: 1 });
    await lab.shot("trees-phone");
  });
});
