// Where the site finds what is not in its script. In the single file, sources.inline.js takes this module's place.
import core from "../generated/core.wasm";
import full from "../generated/full.wasm";
import licences from "../generated/licences.txt";
import script from "../generated/worker.classic.js";

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

export const isSingleFile = /** @type {boolean} */ (false);

/** Compiles while it downloads, under a content type of our own, since not every host sends the right one. @param {"core" | "full"} edition */
export async function compileEngine(edition) {
  const response = await fetch(beside(edition === "core" ? core : full));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
}

export const workerAddress = () => beside(script);

export const licencesAddress = () => beside(licences);
