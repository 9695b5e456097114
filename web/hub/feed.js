// A class's hand-ins, fetched and scored as they arrive.
import { useEffect, useMemo, useState } from "preact/hooks";
import { run } from "../engine/client.js";
import { ask, HubError } from "./client.js";

/** @import { Limits, OwnClass } from "./client.js" */
/** @import { BoardResult, ExerciseArrival, ExerciseSet } from "../generated/operations.js" */
/** @typedef {{ set?: ExerciseSet, board?: BoardResult, error?: string, gone?: boolean, paused?: boolean }} News */

/** Where listings are rationed, a board that was left open stops asking after this long without news. */
const IDLE_MS = 15 * 60_000;

/** @template T @param {T[]} items @param {number} size */
const batches = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** As 2030-01-31 14:05:09, which is how Sweden writes it. @param {string} time */
const localTime = (time) => new Date(time).toLocaleString("sv-SE");

/** One round follows another, so that scoring always finishes, however fast hand-ins come. */
class Feed {
  /** @type {Map<string, ExerciseArrival>} */
  arrivals = new Map();
  /** KV may go on listing what was deleted. @type {Set<string>} */
  deleted = new Set();
  link = "";
  /** The ids behind the last scores. @type {string | undefined} */
  scored;
  lastNews = Date.now();
  /** Starts the next round now. */
  wake = () => {};

  /** @param {OwnClass} own @param {Limits} limits @param {(news: News) => void} tell */
  constructor(own, limits, tell) {
    this.path = `classes/${own.code}`;
    this.key = { secret: own.key };
    this.limits = limits;
    this.tell = tell;
  }

  /** @param {AbortSignal} signal */
  async follow(signal) {
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    while (!signal.aborted) {
      const woken = new Promise((resolve) => {
        this.wake = () => resolve(undefined);
      });
      const paused = this.limits.lagSeconds > 0 && Date.now() - this.lastNews > IDLE_MS;
      this.tell({ paused });
      try {
        if (!paused && !document.hidden) await this.round(signal);
      } catch (error) {
        this.tell({ error: /** @type {Error} */ (error).message, gone: error instanceof HubError && error.status === 404 });
      }
      await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, 1000 * this.limits.pollSeconds))]);
    }
  }

  /** @param {AbortSignal} signal */
  async round(signal) {
    if (!this.link) {
      const { link } = await ask("GET", this.path);
      this.tell({ set: (await run("exerciseSet", { link }, { signal })).set });
      this.link = link;
    }
    /** @type {{ ids: string[] }} */
    const { ids } = await ask("GET", `${this.path}/handins`, this.key);
    const wanted = ids.filter((id) => !this.arrivals.has(id) && !this.deleted.has(id));
    for (const batch of batches(wanted, this.limits.batch)) {
      const { handins } = await ask("GET", `${this.path}/handins/${batch}`, this.key);
      for (const arrival of handins) this.arrivals.set(arrival.id, { ...arrival, at: localTime(arrival.at) });
      this.lastNews = Date.now();
    }
    const arrivals = ids.flatMap((id) => (this.deleted.has(id) ? [] : (this.arrivals.get(id) ?? [])));
    const present = arrivals.map(({ id }) => id).join();
    if (present !== this.scored) {
      this.tell({ board: await run("board", { link: this.link, arrivals }, { signal }) });
      this.scored = present;
    }
    this.tell({ error: undefined, gone: false });
  }

  resume() {
    this.lastNews = Date.now();
    this.wake();
  }

  /** @param {string[]} ids */
  async remove(ids) {
    for (const batch of batches(ids, this.limits.batch)) {
      await ask("DELETE", `${this.path}/handins/${batch}`, this.key);
      for (const id of batch) this.deleted.add(id);
    }
    this.resume();
  }
}

/** @param {OwnClass} own @param {Limits} limits */
export function useFeed(own, limits) {
  const [news, setNews] = useState(/** @type {News} */ ({}));
  const feed = useMemo(() => new Feed(own, limits, (more) => setNews((known) => ({ ...known, ...more }))), [own.code]);
  useEffect(() => {
    const stop = new AbortController();
    feed.follow(stop.signal);
    return () => stop.abort();
  }, [feed]);
  return { ...news, feed };
}
