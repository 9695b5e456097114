import { moduleOf, startWorker } from "./assets.js";

/** @typedef {{ stage: string, done: number, partial?: any }} Progress */
/** @typedef {{ result?: any, error?: string, missing?: boolean }} Reply */

/** The error of calls whose worker went away. */
export class Died extends Error {}

/** One Web Worker with an engine in it. */
export class Thread {
  /** The hash of the graph that it has open. */
  holds = "";
  /** The size of its memory, which never shrinks. */
  bytes = 0;
  alive = true;
  #worker = startWorker();
  #started;
  #nextId = 0;
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void, onProgress?: (p: Progress) => void }>} */
  #calls = new Map();

  /** @param {import("./assets.js").Edition} edition */
  constructor(edition) {
    this.edition = edition;
    const lock = `cascadelab-worker-${Math.random()}`;
    /** @param {string} why */
    const die = (why) => this.stop(new Died(`The engine stopped (${why}). Your work is untouched; try again.`));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      die(event.message ?? "its worker could not start");
    };
    this.#worker.onmessage = ({ data }) => {
      if (data.locked) navigator.locks.request(lock, () => die("the browser ended its worker"));
      else if (data.died) die(data.died);
      else this.#receive(data);
    };
    this.#started = moduleOf(edition).then(
      (module) => this.#worker.postMessage({ module, edition, lock }),
      (error) => this.stop(error),
    );
  }

  /** @param {any} message */
  #receive({ id, progress, holds = this.holds, bytes, ...reply }) {
    const call = this.#calls.get(id);
    if (progress) return call?.onProgress?.(progress);
    Object.assign(this, { holds, bytes });
    this.#calls.delete(id);
    call?.resolve(reply);
  }

  /** @param {object} message @param {(progress: Progress) => void} [onProgress] @returns {Promise<Reply>} */
  send(message, onProgress) {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject, onProgress });
      this.#started.then(() => this.#worker.postMessage({ id, ...message })).catch(reject);
    });
  }

  /** Ends the worker at once, and fails its calls. @param {Error} [reason] */
  stop(reason = new DOMException("Cancelled.", "AbortError")) {
    this.alive = false;
    this.#worker.terminate();
    for (const call of this.#calls.values()) call.reject(reason);
    this.#calls.clear();
  }
}
