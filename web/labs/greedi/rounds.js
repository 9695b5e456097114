// GreeDi's two rounds as jobs: each machine is a Web Worker of its own, and the second round gets only their picks.
import { useEffect, useState } from "preact/hooks";
import { isCancelled, run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";

/** @import { Request } from "../../engine/client.js" */
/** @import { GreediPicks } from "../../generated/operations.js" */
/** @typedef {{ answer: GreediPicks, ms: number }} Finish */
/** @typedef {{ key: string, data?: unknown, finishes: (Finish | undefined)[], error?: string, cancelled?: boolean }} RoundOne */

/** Starting workers is dear, so a slider must rest this long first. */
const REST_MS = 120;

/** @param {(Request<"greedi"> & { machines: number }) | false} cluster */
export function useRounds(cluster) {
  const [tries, setTries] = useState(0);
  const [latest, setLatest] = useState(/** @type {RoundOne} */ ({ key: "", finishes: [] }));
  const key = JSON.stringify([tries, cluster && { ...cluster, file: cluster.file?.name }]);
  const data = cluster ? cluster.file?.data : undefined;

  useEffect(() => {
    if (!cluster) return;
    const abandon = new AbortController();
    /** @type {RoundOne} */
    let round = { key, data, finishes: Array.from({ length: cluster.machines }) };
    /** @param {Partial<RoundOne>} news */
    const tell = (news) => {
      round = { ...round, ...news };
      if (!abandon.signal.aborted) setLatest(round);
    };
    /** @param {number} i */
    const start = (i) => {
      const since = performance.now();
      run("greediMachine", { ...cluster, machine: i + 1 }, { alone: true, signal: abandon.signal }).then(
        (answer) => tell({ finishes: round.finishes.with(i, { answer, ms: performance.now() - since }) }),
        (error) => tell(isCancelled(error) ? { cancelled: true } : { error: error.message }),
      );
    };
    const timer = setTimeout(() => [...round.finishes.keys()].forEach(start), REST_MS);
    return () => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [key, data]);

  const one = latest.key === key && latest.data === data ? latest : undefined;
  const first = one?.finishes.flatMap((finish) => finish?.answer ?? []);
  const two = useOp("greedi", cluster && first?.length === cluster.machines && { ...cluster, first }, { network: null });
  const [error, cancelled] = [one?.error ?? two.error, one?.cancelled ?? two.cancelled];
  const running = Boolean(cluster) && !two.result && !error && !cancelled;
  return { finishes: one?.finishes ?? [], both: { ...two, error, cancelled, running, retry: () => setTries(tries + 1) } };
}
