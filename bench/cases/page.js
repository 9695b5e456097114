// The first screen, a real network on screen, and a large one in memory.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { Lab } from "../../e2e/lab.js";
import { binary, launchOptions } from "../../tools/browser.js";
import { Bench, median } from "../bench.js";

/** One first visit, with nothing cached, that taps as soon as there is something to tap. */
async function firstVisit({ browser, url }) {
  const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  const paths = new Set();
  page.context().on("request", (request) => paths.add(new URL(request.url()).pathname));
  await page.goto(url, { waitUntil: "commit" });
  await new Lab(page, url).tap("Oak");
  const playing = () => /reached/.test(document.querySelector("output")?.textContent) && performance.now();
  const ms = await (await page.waitForFunction(playing)).jsonValue();
  await page.evaluate(() => cascadelab.ready);
  await page.context().close();
  return { ms, paths };
}

async function firstScreen(bench) {
  const visits = [await firstVisit(bench), await firstVisit(bench), await firstVisit(bench)];
  bench.report("From the first request to a cascade playing", median(visits.map(({ ms }) => ms)), "ms", { atMost: 1000 });
  let bytes = 0;
  for (const path of visits[0].paths) bytes += gzipSync(await (await fetch(new URL(path, bench.url))).arrayBuffer()).length;
  bench.report("The first screen's download, gzipped", bytes / 1e6, "MB", { atMost: 2.5 });
}

/** Frames a second over two seconds, while the network is dragged about or not. */
function frameRate(page, pan) {
  return page.evaluate(async (pan) => {
    const canvas = document.querySelector(".surface > canvas");
    const { left, top } = canvas.getBoundingClientRect();
    const point = (type, t) =>
      pan &&
      canvas.dispatchEvent(new PointerEvent(type, { clientX: left + 20 + 80 * Math.sin(t / 200) ** 2, clientY: top + 20 }));
    const start = performance.now();
    let frames = 0;
    point("pointerdown", 0);
    for (; performance.now() - start < 2000; frames++) point("pointermove", (await new Promise(requestAnimationFrame)) - start);
    point("pointerup", 0);
    return (1000 * frames) / (performance.now() - start);
  }, pan);
}

async function netHEPT(bench) {
  const { page, lab } = bench;
  await page.evaluate(() => addEventListener("drop", () => Object.assign(window, { dropped: performance.now() }), true));
  await lab.drop("nethept.txt.gz", readFileSync(bench.data("graphs/nethept.txt.gz")));
  const shown = await page.waitForFunction(() => {
    const canvas = document.querySelector(".surface > canvas");
    const middle = canvas.locate("15232") && canvas.getContext("2d").getImageData(canvas.width / 3, canvas.height / 2, 8, 8);
    return middle?.data.some(Boolean) && performance.now() - dropped;
  });
  bench.report("NetHEPT, from the drop to the picture", await shown.jsonValue(), "ms", { atMost: 2000 });
  await lab.button("Choose for me").click();
  await lab.settled();
  await lab.button("New run").click();
  await lab.settled();
  bench.report("NetHEPT, playing a cascade", await frameRate(page, false), "frames a second", { atLeast: 30 });
  bench.report("NetHEPT, panning while it plays", await frameRate(page, true), "frames a second", { atLeast: 30 });

  await page.evaluate(() => {
    window.long = cascadelab.run("seeds", { k: 5000, epsilon: 0.0001, model: "ic", weights: 0.5 }).catch(() => {});
    window.longer = cascadelab.run("spread", { seeds: "100", runs: 1e9 });
  });
  await lab.button("Cancel").waitFor();
  const cancelled = await page.evaluate(async () => {
    const start = performance.now();
    document.querySelector(".activity button").click();
    await Promise.allSettled([long, longer]);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  bench.report("From Cancel to the partial result", cancelled, "ms", { atMost: 100 });
}

async function large({ url }) {
  const browser = await chromium.launch(launchOptions); // of its own, since a process remembers its peak
  const bench = new Bench(browser, url);
  await bench.freshPage();
  const edges = execFileSync(binary, ["export", "--as=csv", "--network", "preferential,nodes=100000,links=5"], {
    maxBuffer: 1 << 30,
  });
  bench.report("100,000 nodes and 500,000 edges, opened", (await bench.open(bench.write("large.csv", edges))).ms, "ms");
  const start = performance.now();
  await bench.lab.button("Choose for me").click();
  await bench.page.getByTestId("certificate").waitFor();
  bench.report("  its first 50 certified seeds", performance.now() - start, "ms");
  await bench.lab.settled();
  bench.report("  all results, comparison included", performance.now() - start, "ms");
  bench.report("  peak memory of the tab's process", await bench.peakMemory(), "MB", { atMost: 500 });
  await browser.close();
}

export default async function (bench) {
  await firstScreen(bench);
  await large(bench);
  await netHEPT(bench);
}
