// Every lab at every size, in both themes, and on the smallest networks. SHOTS names a folder for the pictures.
import { readdirSync, readFileSync } from "node:fs";
import { expect, PHONE, test } from "./lab.js";

const folder = new URL("../web/labs/", import.meta.url);
const labs = readdirSync(folder).map((name) => ({ name, ...JSON.parse(readFileSync(new URL(`${name}/lab.json`, folder))) }));
const SCREENS = { laptop: {}, projector: { viewport: { width: 1024, height: 768 } }, phone: { ...PHONE, deviceScaleFactor: 1 } };

test.skip(!process.env.TOUR, "set TOUR=1 for the tour, which takes minutes");
test.describe.configure({ timeout: 900_000 });

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test.describe(`${screen} ${colorScheme}`, () => {
      test.use({ ...options, colorScheme });
      test("every lab fits, and has no serious axe finding", async ({ lab, page }) => {
        await lab.start();
        for (const { name, title } of labs) {
          await lab.switchTo(title);
          await lab.settled();
          await lab.shot(`${screen}-${colorScheme}-${name}`);
          const tooWide = (parts) =>
            parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className);
          expect.soft(await page.locator(".top-bar, .workspace, .stage, .panel").evaluateAll(tooWide), name).toEqual([]);
          await lab.expectAccessible().catch((error) => expect.soft(error.message, name).toBe(""));
        }
      });
    });
  }
}

for (const [kind, text] of Object.entries({ "one node": "a a", "two parts": "a b\nc d", "one arrow": "# Directed\na b" })) {
  test(`every lab copes with ${kind}`, async ({ lab, page }) => {
    await lab.start();
    await page.evaluate((text) => cascadelab.open("tiny.txt", text), text);
    for (const { name, title } of labs) {
      await lab.switchTo(title);
      await lab.settled();
      expect.soft(await page.locator("main").textContent(), name).not.toMatch(/fault of its own|NaN|undefined|Infinity/);
    }
  });
}
