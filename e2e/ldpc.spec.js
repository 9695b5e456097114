import { command, expect, PHONE, test } from "./lab.js";

const TITLE = "Error-correcting codes";
/** Three bits that must all be equal. */
const REPEAT = "3 2\n2 2\n1 2 1\n2 2\n1\n1 2\n2\n1 2\n2 3\n";

test("a picture heals below each threshold, and not above", async ({ lab, page }) => {
  await lab.start(TITLE);
  const { rounds } = command("decode", "--noise", 0.075, "--side", 70);
  await expect(lab.results).toContainText(`After ${rounds} rounds, every bit is as it was sent`);
  await expect(lab.results).toContainText("Threshold 0.084");
  await page.getByRole("slider", { name: "Round", exact: true }).fill(String(rounds));
  await expect(page.locator(".transport")).toContainText("0 pixels to mend");
  await lab.shot("ldpc");
  await lab.expectAccessible();

  await page.getByLabel("Bits are").selectOption("gaussian");
  await expect(lab.results).toContainText("Threshold 0.881");
  await page.getByLabel("Bits are").selectOption("erasure");
  await expect(lab.results).toContainText("Threshold 0.4294");
  await lab.set("Chance of a loss (ε)", 0.47);
  await expect(lab.results).toContainText("Not healed");
  await lab.settled();
  await lab.shot("ldpc-erasure");
  expect(String(await lab.export("Error curve (CSV)"))).toMatch(/^0\.515,1,/m);

  await lab.drop("broken.png", "no picture");
  await expect(page.getByRole("alert")).toContainText("broken.png is not a picture");
  await lab.drop("mine.png", await page.locator(".brand").screenshot());
  await expect(lab.results).toContainText("takes 3 words");
  await lab.reload();
  await expect(lab.results).toContainText("takes 3 words");
  await expect(lab.results).toContainText("Not healed");
  await lab.shot("ldpc-own");
});

test("tapped bits are lost, in a random code and in a file's", async ({ lab, page }) => {
  await lab.start(TITLE);
  await lab.button("Inside a small code").click();
  await expect(lab.results).toContainText("6 bits arrived lost");
  await expect(lab.results).toContainText("Healed");
  await page.getByRole("slider", { name: "Round", exact: true }).fill("1");
  await lab.shot("ldpc-small");

  await lab.button("Take them all back").click();
  await lab.drop("repeat.alist", REPEAT);
  await expect(page.getByText("3 bits under 2 checks")).toBeVisible();
  await lab.settled();
  await lab.tap("1");
  await lab.tap("2");
  await expect(lab.results).toContainText("2 bits arrived lost. After 2 rounds, every bit");
  await page.getByLabel("Find a node").fill("3");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(lab.results).toContainText("stopping set");
  await lab.drop("bad.alist", REPEAT.replace("1 2 1", "1 x 1"));
  await expect(page.getByRole("alert")).toContainText(/bad\.alist.*3/);
  await expect(page.getByText("3 bits under 2 checks")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("it opens on a picture that heals", async ({ lab }) => {
    await lab.start(TITLE);
    await expect(lab.results).toContainText("Healed");
    await lab.shot("ldpc-phone");
  });
});
