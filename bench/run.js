// Runs the cases of bench/cases, or those named, and prints what they measure.
import { readdirSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../tools/browser.js";
import { Absent, Bench } from "./bench.js";

const all = readdirSync(new URL("cases", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no case "${unknown}". The cases are ${all.join(", ")}.`);

const server = await serve();
for (const name of names) {
  console.log(`\n## ${name}\n`);
  const browser = await chromium.launch(launchOptions);
  try {
    const bench = new Bench(browser, server.url);
    await bench.freshPage();
    await (await import(`./cases/${name}.js`)).default(bench);
  } catch (error) {
    console.log(error instanceof Absent ? `Skipped: ${error.message}` : error);
    if (!(error instanceof Absent)) process.exitCode = 1;
  }
  await browser.close();
}
server.stop();
