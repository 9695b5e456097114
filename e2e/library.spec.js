import { expect, Lab, test } from "./lab.js";

const tokens = (lab) => lab.page.locator(".tokens");
const names = (lab) => lab.page.locator(".library .saved b");
const saved = (lab) => expect(lab.page.locator(".top-bar")).toHaveAttribute("data-saved", "true");

test("scenarios are renamed, duplicated, deleted and cleared", async ({ lab, page }) => {
  await lab.start();
  await lab.tap("Oak");
  await page.evaluate(() => cascadelab.open("<b>pair</b>.csv", "source,target\na,b\n"));
  await lab.button("Library").click();
  await expect(names(lab)).toHaveText(["<b>pair</b>.csv open", "Three villages"]);
  await lab.button("Rename Three villages").click();
  await page.getByLabel("Name", { exact: true }).fill("Homework");
  await page.keyboard.press("Enter");
  await lab.button("Duplicate Homework").click();
  await expect(names(lab)).toHaveCount(3);
  await lab.button("Delete Homework").click();
  await lab.button("Delete <b>pair</b>.csv").click();
  await expect(names(lab)).toHaveText(["Homework (copy)"]);
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await expect(names(lab)).toHaveCount(2);
  await lab.expectAccessible();
  await names(lab).getByText("Homework (copy)").click();
  await expect(tokens(lab)).toHaveText("1 of 2 seeds");
  await lab.reload();
  await expect(tokens(lab)).toHaveText("1 of 2 seeds");

  await lab.button("Library").click();
  await lab.button("Clear all").click();
  await lab.button("Delete everything").click();
  await expect(page.getByText("Nothing is saved yet.")).toBeVisible();
  await lab.reload();
  await expect(tokens(lab)).toHaveText("0 of 2 seeds");
});

test("two tabs that change one scenario both keep their work", async ({ lab, context }) => {
  await lab.start();
  await lab.tap("Oak");
  await saved(lab);
  const other = new Lab(await context.newPage(), lab.url);
  await other.start();
  await other.tap("Oak");
  await saved(other);
  await lab.tap("Fig");
  await expect(lab.page.locator(".notice")).toContainText("Both are kept");
  await lab.reload();
  await other.reload();
  await expect(tokens(lab)).toHaveText("2 of 2 seeds");
  await expect(tokens(other)).toHaveText("0 of 2 seeds");
});

test("a tab that is closed in the middle of a save leaves the library whole", async ({ lab, context }) => {
  await lab.start();
  await lab.tap("Oak");
  await saved(lab);
  await lab.page.evaluate(() => {
    cascadelab.open("path.txt", Array.from({ length: 5000 }, (_, v) => `${v} ${v + 1}`).join("\n"));
    return new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector(".top-bar"), { attributes: true }),
    );
  });
  await lab.page.close();
  const next = new Lab(await context.newPage(), lab.url);
  await next.start();
  await expect(next.page.locator(".network-button")).toContainText(/5,001 nodes|40 nodes/);
  await next.button("Library").click();
  await names(next).getByText("Three villages").click();
  await expect(tokens(next)).toHaveText("1 of 2 seeds");
});

test("a full store says so, and the work is saved once there is room", async ({ lab, page, context }) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(lab.url).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 30_000 });
  await lab.start();
  const path = Array.from({ length: 1200 }, (_, v) => `${v} ${v + 1} ${Math.sin(v) ** 2}`).join("\n");
  await page.evaluate((text) => cascadelab.open("path.txt", text), path);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(page.locator(".network-button")).toContainText("1,201 nodes");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await lab.reload();
  await expect(page.locator(".network-button")).toContainText("1,201 nodes");
});

test("without a store the playground works, and says that nothing is saved", async ({ lab, page }) => {
  const forbid = 'Object.defineProperty(self, "indexedDB", { get() { throw new DOMException("denied", "SecurityError"); } });';
  await page.route("**/worker*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: forbid + (await response.text()) });
  });
  await lab.start();
  await lab.tap("Oak");
  await expect(page.locator(".banner")).toContainText("storage is unavailable");
  await expect(lab.results).toContainText("95% interval");
});
