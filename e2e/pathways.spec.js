import { expect, PHONE, test } from "./lab.js";

test("the example is explained, compared and revealed", async ({ lab }) => {
  await lab.start("Pathways");
  await expect(lab.results).toContainText(/The 24 marks take .* fewer than naming/);
  await lab.shot("pathways");
  await lab.button("Reveal the truth").click();
  await expect(lab.results).toContainText("lie on the true routes");
  await lab.button("Methods").click();
  await expect(lab.results.getByRole("table")).toContainText("Arborescence");
  await lab.shot("pathways-truth");
  await lab.button("Trees alone").click();
  await lab.button("Scatter").click();
  await expect(lab.results).toContainText("Cost against scatter");
  await lab.expectAccessible();
  await lab.shot("pathways-trees");
});

test("marks come from a cascade, a list and taps", async ({ lab, page }) => {
  await lab.start();
  await page.evaluate(() => cascadelab.open("path.txt", "0 1\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n"));
  await lab.tap("1");
  await lab.switchTo("Pathways");
  await expect(page.getByLabel("They come from")).toHaveValue("cascade");
  await expect(lab.results).toContainText("The 2 marks take");
  await page.locator('[data-section="Marks"] summary').click();
  await lab.set("Marked nodes", "0, 1\n3");
  await expect(lab.results).toContainText("The 3 marks take");
  await lab.tap("7");
  await lab.reload();
  await expect(lab.results).toContainText("2 groups with 1 connector");
  await expect(lab.results).toContainText("25.6 bits");
  await page.getByLabel("Method", { exact: true }).selectOption("components");
  await expect(lab.results).toContainText("20.1 bits");
  expect(String(await lab.export("Pathways (CSV)"))).toContain("1,1,0,true");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("a tap marks a node", async ({ lab, page }) => {
    await lab.start("Pathways");
    await expect(lab.results).toContainText("The 24 marks");
    const { x, y } = await lab.place("0");
    await page.touchscreen.tap(x, y);
    await expect(lab.results).toContainText("The 25 marks");
    await lab.shot("pathways-phone");
  });
});
