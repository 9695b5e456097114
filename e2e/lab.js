// The `lab` fixture: a page with the playground on it, which fails its test on any uncaught error.
import { execFileSync } from "node:child_process";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { binary, dataFile, serve } from "../tools/browser.js";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** The JSON result of the command line. */
export const command = (...args) => JSON.parse(execFileSync(binary, [...args.map(String), "--json"], { maxBuffer: 1 << 28 }));

/** The path of a file of real data. The test is skipped where it is absent. */
export function needData(name) {
  const path = dataFile(name);
  base.skip(!path, `the data file ${name} is absent; set CASCADELAB_DATA to its folder`);
  return path;
}

export class Lab {
  constructor(page, url) {
    Object.assign(this, { page, url, results: page.getByRole("complementary", { name: "Results" }) });
  }

  /** Loads the page, and opens the lab with the given title if there is one. */
  async start(title) {
    await this.page.goto(this.url);
    await this.page.evaluate(() => cascadelab.ready);
    if (title) await this.switchTo(title);
  }

  async reload() {
    await expect(this.page.locator(".top-bar")).toHaveAttribute("data-saved", "true");
    await this.page.reload();
    await this.page.evaluate(() => cascadelab.ready);
  }

  async switchTo(title) {
    await this.page.locator(".lab-switch").click();
    await this.page.locator(".lab-list button", { has: this.page.getByText(title, { exact: true }) }).click();
    await expect(this.page.locator(".workspace")).toBeVisible();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Moves the focus to a control with Tab alone. */
  async reach(target) {
    await expect(target).toBeEnabled();
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
      expect(tabs).toBeLessThan(120);
      await this.page.keyboard.press("Tab");
    }
  }

  /** Reaches a control, or the button of that name, and presses a key on it. */
  async press(target, key = "Enter") {
    await this.reach(typeof target === "string" ? this.button(target) : target);
    await this.page.keyboard.press(key);
  }

  /** Types into the number box of a slider or a number field. */
  async set(label, value) {
    const box = this.page.getByRole("textbox", { name: label, exact: true });
    await box.fill(String(value));
    await box.blur();
  }

  /** Waits until no job has run for a few frames. */
  async settled() {
    await this.page.evaluate(async () => {
      for (let quiet = 0; quiet < 6; quiet = document.querySelector('[aria-busy="true"], [data-jobs]') ? 0 : quiet + 1) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** Where a node is in the window. `view` counts the canvases on the stage. */
  async place(id, view = 0) {
    const canvas = this.page.locator(".surface > canvas").nth(view);
    await canvas.scrollIntoViewIfNeeded();
    const found = await this.page.waitForFunction(([element, id]) => element.locate?.(id), [await canvas.elementHandle(), id]);
    return found.jsonValue();
  }

  async tap(id, view = 0) {
    const { x, y } = await this.place(id, view);
    await this.page.mouse.click(x, y);
  }

  /** Finds a node by its name from the keyboard, which leaves the focus on it, and presses the given keys. */
  async visit(name, ...keys) {
    await this.page.keyboard.press("/");
    await this.page.keyboard.type(name);
    await expect(this.page.locator(".search .current")).toHaveText(name);
    await this.page.keyboard.press("Enter");
    await expect(this.page.locator(".card:not(.empty) b")).toHaveText(name);
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Drops a file on the page. */
  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        return transfer;
      },
      [name, Buffer.from(content).toString("base64")],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Picks an entry of the Export menu, and returns the file's bytes. */
  async export(label) {
    await this.button("Export").click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(label).click()]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }

  /** Fails on any serious finding of axe. */
  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }

  /** Saves a screenshot in the folder that SHOTS names, if it is set. */
  async shot(name) {
    if (process.env.SHOTS) await this.page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
  }
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      server.stop();
    },
    { scope: "worker" },
  ],
  lab: async ({ page, context, site }, use) => {
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error().stack));
    context.on(
      "console",
      (message) => message.type() === "error" && !/Failed to load resource/.test(message.text()) && errors.push(message.text()),
    );
    await use(new Lab(page, site));
    expect(errors).toEqual([]);
  },
});
