// What the browser tests, the benchmark and the screenshots share: Chromium, the server, and the real data.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

// The headless shell comes first: it is the same engine without a window's costs, and saves the tests a fifth of their time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The first of the named programs that is on the path. @param {string[]} names */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
}

function findChromium() {
  const found = process.env.CHROMIUM ?? findProgram([...NAMES, MAC]);
  if (!found) throw new Error("Chromium was not found. Install it, or set CHROMIUM to its path.");
  return found;
}

export const launchOptions = { executablePath: findChromium(), args: ["--disable-gpu"] };

export const binary = resolve(import.meta.dirname, "../dist/cascadelab");

/** Serves the built site on a free port. @param {string[]} flags */
export async function serve(...flags) {
  const server = spawn(binary, ["serve", "--addr", "127.0.0.1:0", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  process.once("exit", () => server.kill());
  const [line] = await once(server.stdout, "data");
  const ended = once(server, "exit");
  /** @param {NodeJS.Signals} [signal] */
  const stop = (signal) => server.kill(signal) && ended;
  return { url: String(line).match(/http\S+/)?.[0] ?? "", stop };
}

/** The path of a file of real data, or undefined where it is absent. See internal/testfiles. @param {string} name */
export function dataFile(name) {
  const path = resolve(process.env.CASCADELAB_DATA ?? resolve(import.meta.dirname, "../../shared/data"), name);
  return existsSync(path) ? path : undefined;
}
