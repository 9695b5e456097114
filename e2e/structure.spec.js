import { command, expect, PHONE, test } from "./lab.js";

const toEnd = (page) => page.locator(".transport input").press("End");
const headline = (lab) => lab.results.locator(".stat b");

test("clusters and ranking, on the example and on the user's network", async ({ lab, page }) => {
  await lab.start("Structure");
  await expect(headline(lab)).toHaveText(String(Number(command("cluster", "--network", "village").conductance.toPrecision(3))));
  await toEnd(page);
  await expect(page.locator(".narration")).toContainText("The best cut");
  await expect(lab.results).toContainText("Cheeger’s bounds hold the sweep");
  await lab.settled();
  await lab.shot("structure-clusters");
  await lab.expectAccessible();
  await lab.set("Parts (k)", 3);
  await lab.button("Eigenvectors").click();
  await expect(lab.results.getByRole("row")).toHaveCount(4);
  await toEnd(page);
  await lab.shot("structure-three");

  // Two triangles joined by an edge have a cut of 1/7.
  await page.evaluate(() => cascadelab.open("triangles.txt", "0 1\n1 2\n0 2\n2 3\n3 4\n4 5\n3 5\n"));
  await expect(headline(lab)).toHaveText("0.143");
  expect(String(await lab.export("Each node’s part (CSV)")).match(/^\d,1,/gm)).toHaveLength(3);

  // The topic stays when another network opens. Node c has the score 703/1769.
  await lab.button("Ranking").click();
  await page.evaluate(() => cascadelab.open("links.txt", "a b\na c\nb c\nc a\n", { directed: true }));
  await expect(headline(lab)).toHaveText("39.7%");
  await lab.tap("a");
  await expect(lab.results.locator(".stat")).toContainText("spent at a");
  await lab.reload();
  await expect(lab.results.locator(".stat")).toContainText("spent at a");
});

test("isomorphism and learning", async ({ lab, page }) => {
  await lab.start("Structure");
  await lab.button("Isomorphism").click();
  await expect(lab.results).toContainText("Yet they share a spectrum");
  await expect(lab.results.getByRole("row", { name: "6 156 10 4" })).toBeVisible();
  await toEnd(page);
  await expect(page.locator(".narration")).toContainText("A clash");
  await lab.shot("structure-isomorphism");
  await page.getByLabel("The pair").selectOption("open");
  await expect(headline(lab)).toHaveText("The same");
  await page
    .locator(".controls input[type=file]")
    .setInputFiles({ name: "pair.txt", mimeType: "text/plain", buffer: Buffer.from("a b\n") });
  await expect(lab.results).toContainText("They differ in their numbers");

  await lab.button("Learning").click();
  await expect(headline(lab)).toHaveText("24 of 24");
  await expect(lab.results).toContainText("The whole graph is recovered");
  await page.locator(".transport input").fill("50");
  await lab.settled();
  await lab.shot("structure-learning");
  await lab.button("Chow–Liu").click();
  await expect(headline(lab)).toHaveText("15 of 24");

  await lab.button("Neighbours").click();
  const rows = Array.from({ length: 200 }, (_, i) => [
    i % 2 ? "yes" : "no",
    i % 2 ? "wet" : "dry",
    i % 4 < 2 ? "heads" : "tails",
  ]);
  await lab.drop("days.csv", ["rain,street,coin", ...rows].join("\n"));
  await expect(lab.results.getByRole("row", { name: "rain – street 0.693" })).toBeVisible();
  await expect(headline(lab)).toHaveText("1 edge");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("one walker wanders", async ({ lab, page }) => {
    await lab.start("Structure");
    await lab.button("Ranking").click();
    await lab.button("One walker").click();
    await expect(page.locator(".narration")).toContainText("follows an edge");
    await lab.shot("structure-phone");
  });
});
