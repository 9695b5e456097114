// The main flows in Firefox, which Playwright cannot drive as distributions ship it. The test skips where there is none.
import puppeteer from "puppeteer-core";
import { findProgram } from "../tools/browser.js";
import { command, expect, test } from "./lab.js";

const executablePath = findProgram(["firefox-esr", "firefox"]);

test("Firefox plays, saves, shares and opens every lab, with the same numbers", async ({ site }) => {
  test.skip(!executablePath, "Firefox is not on the path");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: { width: 1366, height: 768 } });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(90_000);
    const shows = (text) => page.waitForFunction((text) => document.body.textContent.includes(text), {}, text);
    await page.goto(site);
    for (const [i, id] of ["Oak", "Elm"].entries()) {
      const place = await page.waitForFunction((id) => document.querySelector(".surface > canvas")?.locate?.(id), {}, id);
      const { x, y } = await place.jsonValue();
      await page.mouse.click(x, y);
      await shows(`${i + 1} of 2 seeds`);
    }
    await shows("more than you");
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/firefox.png` });
    const link = await page.evaluate(() => cascadelab.link());

    await page.evaluate(() => cascadelab.open("pair.csv", "source;target\nash;birch\n"));
    await page.reload();
    await shows("pair.csv");
    await page.goto(link);
    await shows(
      `${command("spread", "--network=village", "--model=ic", "--weights=0.25", "--seeds=Oak,Elm").mean.toFixed(1)} of 40`,
    );

    for (const op of ["seeds", "immunize"]) {
      const request = { network: "lesmis", k: 3, ...(op === "immunize" && { budget: 5 }) };
      const flags = Object.entries(request).map(([name, value]) => `--${name}=${value}`);
      expect(await page.evaluate((op, request) => cascadelab.run(op, request), op, request)).toEqual(command(op, ...flags));
    }

    await page.click(".lab-switch");
    for (const [i] of (await page.$$(".lab-list button")).entries()) {
      if (i > 0) await page.click(".lab-switch");
      await page.locator(".lab-list").wait();
      await page.$$eval(".lab-list button", (buttons, i) => buttons[i].click(), i);
      await page.waitForFunction(() => !document.querySelector(".lab-list") && document.querySelector(".workspace h1"));
    }
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
