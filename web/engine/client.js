// The page's way to the engine: jobs that can be cancelled, and quick calls to a worker that is never ended.
import { cell } from "../state/cell.js";
import { acquire, release, upgradeEngine } from "./pool.js";
import { Died, Thread } from "./thread.js";

/** @typedef {import("../generated/operations.js").Operations} Operations */
/** @typedef {keyof Operations} Op */
/** @template {Op} O @typedef {Operations[O]["request"]} Request */
/** @template {Op} O @typedef {Operations[O]["result"]} Result */
/**
 * @typedef {object} RunOptions
 * @property {import("./pool.js").Graph} [network] the graph to work on, unless the request names one
 * @property {(progress: import("./thread.js").Progress) => void} [onProgress]
 * @property {AbortSignal} [signal] abandons the job: its promise is rejected, with no partial result
 * @property {boolean} [alone] start at once in a worker of its own, however many are busy
 * @property {boolean} [plain] give the command line's JSON, with no typed arrays
 */
/** @typedef {{ stage: string, done: number, since: number, cancel: () => void }} Job */

/** How long an abandoned job may go on, since its worker and tables are dearer to rebuild than a short wait. */
const GRACE_MS = 250;

/** The jobs that are waiting or running. */
export const jobs = cell(/** @type {Job[]} */ ([]));

/** @param {unknown} error */
export const isCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Runs an operation in a worker. If the user cancels, the promise has the last partial result, marked `partial`; if there
 * was none, it is rejected with an error that `isCancelled`.
 * @template {Op} O
 * @param {O} op
 * @param {Request<O>} request
 * @param {RunOptions} [options]
 * @returns {Promise<Result<O>>}
 */
export function run(op, request, { network, onProgress, signal, alone, plain = false } = {}) {
  return new Promise((resolve, reject) => {
    /** @type {Thread | undefined} */
    let thread;
    /** @type {any} */
    let partial;
    let over = false;
    /** @param {any} result @param {unknown} [error] */
    const end = (result, error = new DOMException("Cancelled.", "AbortError")) => {
      over = true;
      signal?.removeEventListener("abort", abandon);
      jobs.set(jobs.get().filter((other) => other !== job));
      if (result) resolve(result);
      else reject(error);
    };
    const abandon = () => {
      end(undefined);
      setTimeout(() => thread?.stop(), GRACE_MS);
    };
    const cancel = () => {
      end(partial && { ...partial, partial: true });
      thread?.stop();
    };
    /** @type {Job} */
    const job = { stage: "Working", done: 0, since: performance.now(), cancel };
    /** @param {import("./thread.js").Progress} progress */
    const hear = (progress) => {
      if (over) return;
      partial = progress.partial ?? partial;
      Object.assign(job, { stage: progress.stage, done: progress.done });
      jobs.set([...jobs.get()]);
      onProgress?.({ ...progress, partial });
    };
    /** @param {boolean} mayRetry @returns {Promise<unknown>} */
    const attempt = async (mayRetry) => {
      const mine = await acquire({ graph: network, alone });
      try {
        if (over) return undefined;
        thread = mine;
        const graph = network && network.hash !== mine.holds ? { hash: network.hash, data: network.data } : undefined;
        const reply = await mine.send({ op, request, graph, plain }, hear);
        if (!reply.missing) return resultOf(reply);
        upgradeEngine();
      } catch (error) {
        if (!(error instanceof Died && mayRetry)) throw error;
      } finally {
        thread = undefined;
        release(mine);
      }
      return attempt(false);
    };
    if (signal?.aborted) return end(undefined);
    signal?.addEventListener("abort", abandon);
    jobs.set([...jobs.get(), job]);
    attempt(true).then(end, (error) => end(undefined, error));
  });
}

/** @param {import("./thread.js").Reply} reply */
function resultOf({ result, error }) {
  if (error) throw new Error(error);
  return result;
}

/** @type {Thread | undefined} */
let keeper;

/** @param {object} message */
function keep(message) {
  if (!keeper?.alive) keeper = new Thread("core");
  return keeper.send(message);
}

/**
 * Runs an operation that takes a moment and needs no graph, without waiting behind any job.
 * @template {Op} O @param {O} op @param {Request<O>} request @returns {Promise<Result<O>>}
 */
export async function runQuick(op, request) {
  const reply = await keep({ op, request, plain: false });
  return reply.missing ? run(op, request) : resultOf(reply);
}

/**
 * @typedef {Record<string, Uint8Array>} Blobs
 * @typedef {object} Actions what wasm/store does: each action's argument and result
 * @property {[null, { id: string, revision: number, updated: number, scenario: string }[]]} list
 * @property {[string, { revision: number, scenario: string, blobs: Blobs } | null]} load
 * @property {[{ id: string, revision: number, scenario: string, blobs: Blobs }, { revision?: number, conflict?: true, missing?: string[] }]} save
 * @property {[string, null]} remove
 * @property {[null, null]} clear
 * @property {[null, Record<string, string>]} listNotes
 * @property {[string, string | undefined]} readNote
 * @property {[{ key: string, text: string }, null]} writeNote
 */

/** @template {keyof Actions} A @param {A} action @param {Actions[A][0]} argument @returns {Promise<Actions[A][1]>} */
export async function store(action, argument) {
  return resultOf(await keep({ action, argument }));
}
