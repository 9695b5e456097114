// A lecture hall hands in at once: to a hub on disk, and to the Worker under miniflare.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../tools/browser.js";
import { insist } from "../../web/hub/retry.js";
import { Absent } from "../bench.js";

const STUDENTS = 300;

/** Like the page, it tries again if a connection is dropped. */
function ask(url, path, secret, body) {
  const request = { method: body ? "POST" : "GET", body, headers: { Authorization: `Bearer ${secret}` } };
  const dropped = (error) => Promise.reject(Object.assign(error, { passing: true }));
  return insist(async () => (await fetch(`${url}api/${path}`, request).catch(dropped)).json(), 120);
}

/** Times the hand-ins, and returns a function that counts those missing from the hub at some address. */
async function handIn(bench, where, url) {
  const link = await bench.page.evaluate(() => cascadelab.link());
  const { code, key } = await ask(url, "classes", "", JSON.stringify({ link }));
  const path = `classes/${code}/handins`;
  const texts = Array.from({ length: STUDENTS }, (_, i) => `Student ${i} ${"x".repeat(200)}`);
  const start = performance.now();
  await Promise.all(texts.map((text, i) => ask(url, path, `token${i}`, text)));
  bench.report(`${STUDENTS} hand-ins at once, ${where}`, performance.now() - start, "ms", { atMost: 10_000 });
  return async (url) => {
    const missing = new Set(texts);
    const { ids } = await ask(url, path, key);
    while (ids.length > 0) {
      for (const { text } of (await ask(url, `${path}/${ids.splice(0, 20)}`, key)).handins) missing.delete(text);
    }
    return missing.size;
  };
}

async function onDisk(bench) {
  const flags = ["--data", join(bench.scratch, "hub")];
  const first = await serve(...flags);
  const lost = await handIn(bench, "each synced to disk", first.url);
  await first.stop("SIGKILL");
  const second = await serve(...flags);
  bench.report("  lost, after a kill and a restart", await lost(second.url), "hand-ins", { atMost: 0 });
  await second.stop();
}

async function asWorker(bench) {
  if (!["dist/edge/app.wasm", "edge/node_modules/miniflare"].every((path) => existsSync(path))) {
    throw new Absent("the Worker is not built or miniflare is not installed; ./build.sh test does both");
  }
  const worker = spawn(process.execPath, ["edge/local.js"], { stdio: ["pipe", "pipe", "inherit"] });
  try {
    const url = String(await once(worker.stdout, "data")).trim();
    const lost = await handIn(bench, "to the Worker", url);
    bench.report("  lost", await lost(url), "hand-ins", { atMost: 0 });
  } finally {
    worker.stdin.end();
  }
}

export default async function (bench) {
  await onDisk(bench);
  await asWorker(bench);
}
