// The engine's files. The core module serves the first screen; the full one has every lab.
import { compileEngine, workerAddress } from "../offline/sources.js";

/** @typedef {"core" | "full"} Edition */

/** @type {Partial<Record<Edition, Promise<WebAssembly.Module>>>} */
const compiled = {};

/** Compiles an edition once, for all workers. After a failure, the next call tries again. @param {Edition} edition */
export function moduleOf(edition) {
  compiled[edition] ??= compileEngine(edition).catch((error) => {
    delete compiled[edition];
    throw new Error(`The engine could not be loaded (${error.message}). Check the connection and try again.`);
  });
  return compiled[edition];
}

export const startWorker = () => new Worker(workerAddress());
