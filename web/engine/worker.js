// Runs the Go engine (wasm/main.go) and answers the messages of web/engine/thread.js. The bundle puts Go's own loader before it.

/** @type {any} */
const scope = globalThis;

// Go can catch what a call throws, but not what reading a property throws.
scope.cascadeIndexedDB = () => indexedDB;

/** @type {Promise<WebAssembly.Memory>} */
let started;

/** @param {WebAssembly.Module} module @param {string} lock */
async function start(module, lock) {
  // The lock is free again only when this worker is gone, which is how the page learns of a silent death.
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ locked: true }))).catch(() => {});
  const go = new scope.Go();
  // Memory is never given back, so collect early. With one thread, a concurrent collector only lets the heap grow while it waits.
  go.env = { GOGC: "50", GODEBUG: "gcstoptheworld=1" };
  const instance = await WebAssembly.instantiate(module, go.importObject);
  go.run(instance);
  return /** @type {WebAssembly.Memory} */ (instance.exports.mem);
}

/** @param {any} value */
const isFile = (value) => typeof value?.name === "string" && (value.data != null || value instanceof Blob);

/** @param {any} data */
async function bytesOf(data) {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (data instanceof Blob) return new Uint8Array(await data.arrayBuffer());
  return ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
}

/** @param {string} _ @param {any} value */
function asJSON(_, value) {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value); // so that it is refused, not taken as absent
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Int32Array} */ (value)) : value;
}

/** Lists a request's fields as wasm/bridge takes them. @param {Record<string, any>} request */
async function fieldsOf(request) {
  const simple = [];
  const others = [];
  for (const [name, value] of Object.entries(request)) {
    const files = [value].flat();
    if (["string", "number", "boolean"].includes(typeof value)) {
      simple.push([name, String(value)]);
    } else if (files.length > 0 && files.every(isFile)) {
      for (const file of files) others.push({ name, file: { name: file.name, data: await bytesOf(file.data ?? file) } });
    } else if (value !== undefined) {
      others.push({ name, value, json: () => JSON.stringify(value, asJSON) });
    }
  }
  return { simple: JSON.stringify(simple), others };
}

/** @param {any} message */
async function answer({ id, action, argument, op, request, graph, plain }) {
  const engine = scope.cascadeEngine;
  if (action) return new Promise((resolve) => engine.store(action, argument, resolve));
  if (scope.edition === "core" && !engine.operations.includes(op)) return { missing: true };
  const opened = graph ? engine.open(graph.hash, graph.data) : {};
  if (opened.error) return opened;
  /** @type {(stage: string, done: number, partial: unknown) => void} */
  const report = (stage, done, partial) => postMessage({ id, progress: { stage, done, partial } });
  return engine.run(op, await fieldsOf(request), plain, report);
}

self.onmessage = async ({ data }) => {
  try {
    if (data.module) {
      scope.edition = data.edition;
      started = start(data.module, data.lock);
      await started;
      return;
    }
    const memory = await started;
    const reply = await answer(data);
    if (!reply) throw new Error("it ran out of memory"); // Go has exited
    postMessage({ id: data.id, ...reply, bytes: memory.buffer.byteLength });
  } catch (error) {
    postMessage({ died: error instanceof Error ? error.message : String(error) });
  }
};
