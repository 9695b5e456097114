// What sources.js is in the single file, where these two imports are text and the engine lies in the page, gzipped and in base64.
import licences from "../generated/licences.txt";
import script from "../generated/worker.classic.js";

export const isSingleFile = true;

async function unpackEngine() {
  const letters = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) packed[i] = letters.charCodeAt(i);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let engine;

/** There is nothing to download, so the full engine serves as both editions. */
export const compileEngine = () => (engine ??= unpackEngine());

const worker = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
export const workerAddress = () => worker;

export const licencesAddress = () => URL.createObjectURL(new Blob([licences], { type: "text/plain;charset=utf-8" }));
