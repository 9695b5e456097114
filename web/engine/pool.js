// The disposable workers that jobs run in, and the queue for them.
import { Thread } from "./thread.js";

/** @typedef {{ hash: string, data: Uint8Array }} Graph */
/** @typedef {{ graph?: Graph, alone?: boolean, grant: (thread: Thread) => void }} Claim */

/** Every worker has its own copy of the graph and its tables, so past this many bytes of graph there is only one. */
const LARGE_GRAPH = 3e6;
const THREADS = 3;
/** A worker that has grown past this many bytes is ended once it has rested, which is the only way to free them. */
const BLOATED = 150e6;
const REST_MS = 20_000;

/** The most recently used is last. @type {Thread[]} */
let idle = [];
/** @type {Set<Thread>} */
const busy = new Set();
/** @type {Claim[]} */
const queue = [];
/** @type {import("./assets.js").Edition} */
let edition = "core";
let restTimer = 0;

/** Makes all later jobs use the engine that has every lab. */
export function upgradeEngine() {
  edition = "full";
}

/** Starts a worker before it is needed. */
export function warmUp() {
  if (idle.length + busy.size === 0) idle.push(new Thread(edition));
}

/** @param {(thread: Thread) => boolean} wanted */
function keepIdle(wanted) {
  for (const thread of idle) if (!wanted(thread)) thread.stop();
  idle = idle.filter((thread) => thread.alive);
}

function serve() {
  keepIdle((thread) => thread.edition === edition);
  while (queue.length > 0) {
    const { graph, alone, grant } = queue[0];
    const limit = (graph?.data.length ?? 0) > LARGE_GRAPH ? 1 : THREADS;
    if (busy.size >= limit && !alone) return;
    queue.shift();
    const holder = idle.findLastIndex((thread) => thread.holds === graph?.hash);
    const thread = idle.splice(holder, 1)[0] ?? new Thread(edition); // -1 takes the last
    busy.add(thread);
    grant(thread);
  }
}

/** Waits for a worker, preferring one that holds the graph. @param {Omit<Claim, "grant">} claim @returns {Promise<Thread>} */
export function acquire(claim) {
  return new Promise((grant) => {
    queue.push({ ...claim, grant });
    serve();
  });
}

/** @param {Thread} thread */
export function release(thread) {
  busy.delete(thread);
  idle.push(thread);
  serve();
  const recent = idle.slice(-THREADS);
  keepIdle((other) => recent.includes(other));
  clearTimeout(restTimer);
  restTimer = setTimeout(() => keepIdle((other) => other.bytes < BLOATED), REST_MS);
}
