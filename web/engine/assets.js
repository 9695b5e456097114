// Where the engine's files come from. The core module serves the first screen; the full one has every lab.
import core from "../generated/core.wasm";
import full from "../generated/full.wasm";
import script from "../generated/worker.classic.js";

/** @typedef {"core" | "full"} Edition */

/** @type {Partial<Record<Edition, Promise<WebAssembly.Module>>>} */
const compiled = {};

/** Compiles an edition once, for all workers. After a failure, the next call tries again. @param {Edition} edition */
export function moduleOf(edition) {
  compiled[edition] ??= download(edition === "core" ? core : full).catch((error) => {
    delete compiled[edition];
    throw new Error(`The engine could not be loaded (${error.message}). Check the connection and try again.`);
  });
  return compiled[edition];
}

/** Compiles from bytes, since streaming needs a content type that not every host sends. @param {string} path */
async function download(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export const startWorker = () => new Worker(new URL(script, import.meta.url));
