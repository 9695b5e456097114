// What a case of the benchmark is handed. Times are in milliseconds and sizes in megabytes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Lab } from "../e2e/lab.js";
import { binary, dataFile } from "../tools/browser.js";

/** Ends a case whose data is not there. */
export class Absent extends Error {}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const round = (value) => (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

const scratch = mkdtempSync(join(tmpdir(), "cascadelab-bench-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

export class Bench {
  constructor(browser, url) {
    Object.assign(this, { browser, url, scratch });
  }

  /** Starts again in a new profile, with a cold engine. It sets `page`, and `lab` as in the browser tests. */
  async freshPage() {
    await this.page?.context().close();
    this.page = await (
      await this.browser.newContext({ serviceWorkers: "block", viewport: { width: 1366, height: 768 } })
    ).newPage();
    this.page.setDefaultTimeout(120_000);
    this.lab = new Lab(this.page, this.url);
    await this.lab.start();
  }

  /** The path of a file of real data. */
  data(name) {
    const path = dataFile(name);
    if (!path) throw new Absent(`the data file ${name} is absent; set CASCADELAB_DATA to its folder`);
    return path;
  }

  /** Writes a temporary file, and returns its path. */
  write(name, content) {
    writeFileSync(join(scratch, name), content);
    return join(scratch, name);
  }

  /** Hands a file to the page, and returns what stands for it in a request. Handing over is not timed. */
  async file(path) {
    const key = `bench-file/${Math.random()}`;
    // By path, since a message to the browser cannot hold hundreds of megabytes.
    const input = await this.page.evaluateHandle(() =>
      document.body.appendChild(Object.assign(document.createElement("input"), { type: "file" })),
    );
    await input.setInputFiles(path);
    await input.evaluate(async (element, key) => {
      const [file] = element.files;
      window[key] = { name: file.name, data: new Uint8Array(await file.arrayBuffer()) };
      element.remove();
    }, key);
    return { heldAs: key };
  }

  /** Times `cascadelab.open`. It returns {ms, result}. */
  async open(path, fields) {
    const { heldAs } = await this.file(path);
    return this.page.evaluate(
      async ([key, fields]) => {
        const start = performance.now();
        const result = await cascadelab.open(window[key].name, window[key].data, fields);
        return { ms: performance.now() - start, result };
      },
      [heldAs, fields],
    );
  }

  /**
   * Times `cascadelab.run`: one cold call, then `repeat` warm ones. It returns {ms (their median), cold, result}.
   * `discard` leaves the result in the page, since a large one is slow to fetch.
   */
  async run(op, request, { repeat = 3, discard = false } = {}) {
    const { times, result } = await this.page.evaluate(
      async ([op, given, repeat, discard]) => {
        const request = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, window[value?.heldAs] ?? value]));
        const times = [];
        let result;
        while (times.length <= repeat) {
          const start = performance.now();
          result = await cascadelab.run(op, request);
          times.push(performance.now() - start);
        }
        return discard ? { times } : { times, result };
      },
      [op, request, repeat, discard],
    );
    return { ms: median(times.slice(repeat > 0 ? 1 : 0)), cold: times[0], result };
  }

  /** Times the command line, from start to exit. It returns {ms, result}. */
  command(args, env = {}) {
    const start = performance.now();
    const output = execFileSync(binary, [...args.map(String), "--json"], { maxBuffer: 1 << 30, env: { ...process.env, ...env } });
    return { ms: performance.now() - start, result: JSON.parse(output) };
  }

  /** The most memory that the tab's process has held, workers included, less the browser's own shared code. It is NaN except on Linux. */
  async peakMemory() {
    const { processInfo } = await (await this.browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    if (process.platform !== "linux") return Number.NaN;
    const peakOf = ({ id }) => {
      const [peak, shared] = readFileSync(`/proc/${id}/status`, "utf8").match(/(?<=(VmHWM|RssFile):\s*)\d+/g);
      return (peak - shared) / 1024;
    };
    return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf));
  }

  /** Prints a figure, and whether it meets its target: {atMost} or {atLeast}. */
  report(what, value, unit, { atMost, atLeast } = {}) {
    const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined && `at least ${atLeast}`;
    const verdict = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity) ? "met" : "MISSED";
    console.log(`- ${what}: ${round(value)} ${unit}${target ? ` (${target}: ${verdict})` : ""}`);
  }
}
