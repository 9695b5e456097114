import { expect, PHONE, test } from "./lab.js";

const more = (page, section) => page.locator(`[data-section="${section}"] summary`).click();

test("a made-up outbreak is tested, replayed, calibrated and revealed", async ({ lab, page }) => {
  await lab.start("Graph test");
  await expect(lab.results).toContainText("for every β from 0 to 1,000,000");
  await lab.shot("graphtest");
  await lab.button("Step back").click();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Simulated on A");
  await lab.shot("graphtest-draw");
  await lab.button("Reveal the truth").click();
  await expect(lab.results).toContainText(/It spread on [AB]/);
  await lab.button("Calibration").click();
  await expect(lab.results).toContainText("False alarms");
  await lab.expectAccessible();
  await lab.shot("graphtest-calibration");
});

test("own data gets an exact p, and a simulation where shuffles are invalid", async ({ lab, page }) => {
  await lab.start("Graph test");
  await page.evaluate(() => cascadelab.open("ring.txt", "0 1\n1 2\n2 3\n3 4\n4 5\n5 0\n"));
  await page.getByLabel("Network A", { exact: true }).selectOption("empty");
  await more(page, "Outbreak");
  await lab.set("Infected nodes", "0 1 x");
  await expect(page.getByText('no node "x"')).toBeVisible();
  await lab.set("Infected nodes", "0; 1");
  await lab.settled();
  await lab.tap("2", 1);
  await expect(lab.results).toContainText("p = 0.3");
  await expect(lab.results).toContainText("exact, over all 20 possible sets");

  const path = (text) => ({ name: "path.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator('[data-section="Its rival"] input[type=file]').setInputFiles(path("0 1\n1 2\n2 3\n3 4\n"));
  await expect(lab.results).toContainText('only the alternative has "5"');
  await page.getByLabel("Nodes missing from one").check();
  await lab.reload();
  await expect(lab.results).toContainText("So A is simulated");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("both networks fit", async ({ lab, page }) => {
    await lab.start("Graph test");
    await expect(lab.results).toContainText("p = ");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await lab.shot("graphtest-phone");
  });
});
