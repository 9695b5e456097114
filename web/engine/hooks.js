// Operations as hooks: a component says what it wants, and gets what is known of exactly that.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { amendLab, useNetwork, useScenario } from "../state/scenario.js";
import { isCancelled, run } from "./client.js";

/** @import { Op, Request, Result } from "./client.js" */

/**
 * @template R
 * @typedef {object} Task
 * @property {R} [result] the answer to the present request, and never to an earlier one
 * @property {R} [partial] what the engine has so far of the present request
 * @property {R} [last] the latest answer on this network, perhaps to an earlier request: show it only inside `Outcome`, which dims it
 * @property {boolean} running
 * @property {string} [error]
 * @property {boolean} [cancelled] the user cancelled before there was any result
 * @property {() => void} retry
 */

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let nextIdentity = 0;

/** Text that is equal for equal requests. Typed arrays, such as a file's bytes, count by identity. @param {unknown} request */
function keyOf(request) {
  return JSON.stringify(request, (_, value) => {
    if (!ArrayBuffer.isView(value) && !(value instanceof ArrayBuffer)) return value;
    if (!identities.has(value)) identities.set(value, nextIdentity++);
    return `#${identities.get(value)}`;
  });
}

/**
 * Runs an operation whenever its request or network changes, and abandons the job that was running.
 * @template {Op} O
 * @param {O} op
 * @param {Request<O> | null | undefined | false} request nothing runs while there is none
 * @param {{ network?: import("./pool.js").Graph | null, alone?: boolean, atOnce?: boolean }} [options] `network` is the open one by
 *   default, and null is none; `atOnce` starts before the next paint, for an answer that is due within the frame
 * @returns {Task<Result<O>>}
 */
export function useOp(op, request, options = {}) {
  const open = useNetwork();
  const network = options.network === undefined ? open : (options.network ?? undefined);
  const [tries, setTries] = useState(0);
  const key = request ? `${op} ${network?.hash} ${tries} ${keyOf(request)}` : "";
  const [state, setState] = useState(/** @type {Partial<Task<Result<O>>> & { key?: string }} */ ({}));
  const last = useRef(/** @type {{ result?: Result<O>, on?: string }} */ ({}));

  (options.atOnce ? useLayoutEffect : useEffect)(() => {
    if (!request || (state.key === key && state.result)) return;
    const abandon = new AbortController();
    /** @param {Partial<Task<Result<O>>>} news */
    const tell = (news) => abandon.signal.aborted || setState({ key, ...news });
    let shown = /** @type {unknown} */ (undefined);
    run(op, request, {
      network,
      alone: options.alone,
      signal: abandon.signal,
      onProgress({ partial }) {
        if (partial !== shown) tell({ partial, running: true });
        shown = partial;
      },
    }).then(
      (result) => tell({ result, running: false }),
      (error) => tell(isCancelled(error) ? { cancelled: true, running: false } : { error: error.message, running: false }),
    );
    return () => abandon.abort();
  }, [key]);

  const current = key && state.key === key ? state : { running: Boolean(key) };
  const on = `${op} ${network?.hash}`;
  if (current.result ?? current.partial) last.current = { result: current.result ?? current.partial, on };
  return {
    ...current,
    running: Boolean(current.running),
    last: last.current.on === on && !current.error ? last.current.result : undefined,
    retry: () => setTries(tries + 1),
  };
}

/** A short FNV-1a hash, to tell which question a stored answer belongs to. @param {string} text */
export function fingerprint(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return (hash >> 16n).toString(36);
}

/**
 * Like `useOp` on the open network, for an optimiser: the part of its answer that `pick` takes is kept in the lab's state
 * under `name`. So a reload or a link shows the same answer, whatever the engine would choose today.
 * @template {Op} O @template A
 * @param {string} name
 * @param {O} op
 * @param {Request<O> | null | undefined | false} request without files
 * @param {(result: Result<O>) => A} pick plain JSON, and small
 * @returns {Task<A>}
 */
export function useAnswer(name, op, request, pick) {
  const scenario = useScenario();
  const network = useNetwork();
  const question = request ? fingerprint(JSON.stringify([op, network.fingerprint, request])) : "";
  const stored = scenario.labs[scenario.lab]?.[name];
  const kept = question && stored?.question === question ? /** @type {A} */ (stored.answer) : undefined;
  const task = useOp(op, kept === undefined && request);
  useEffect(() => {
    if (task.result) amendLab({ [name]: { question, answer: pick(task.result) } });
  }, [task.result]);
  const result = kept ?? (task.result && pick(task.result));
  return {
    ...task,
    result,
    partial: task.partial && pick(task.partial),
    last: result ?? (task.last && pick(task.last)),
    retry() {
      task.retry();
      amendLab({ [name]: undefined });
    },
  };
}
