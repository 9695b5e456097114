// A lecture hall hands in at once, to a hub on disk.
import { join } from "node:path";
import { serve } from "../../tools/browser.js";

const STUDENTS = 300;

export default async function (bench) {
  const data = join(bench.scratch, "hub");
  let server = await serve("--data", data);
  const ask = async (path, secret, body) => {
    const request = { method: body ? "POST" : "GET", body, headers: { Authorization: `Bearer ${secret}` } };
    return (await fetch(`${server.url}api/${path}`, request)).json();
  };
  const link = await bench.page.evaluate(() => cascadelab.link());
  const { code, key } = await ask("classes", "", JSON.stringify({ link }));
  const texts = Array.from({ length: STUDENTS }, (_, i) => `Student ${i} ${"x".repeat(200)}`);

  const start = performance.now();
  await Promise.all(texts.map((text, i) => ask(`classes/${code}/handins`, `token${i}`, text)));
  bench.report(`${STUDENTS} hand-ins at once, each synced to disk`, performance.now() - start, "ms", { atMost: 10_000 });

  await server.stop("SIGKILL");
  server = await serve("--data", data);
  const { ids } = await ask(`classes/${code}/handins`, key);
  const kept = new Set();
  while (ids.length > 0) {
    for (const { text } of (await ask(`classes/${code}/handins/${ids.splice(0, 100)}`, key)).handins) kept.add(text);
  }
  bench.report("  lost, after a kill and a restart", texts.filter((text) => !kept.has(text)).length, "hand-ins", { atMost: 0 });
  await server.stop();
}
