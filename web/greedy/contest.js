// The user against a greedy method: what the labs on the shared maximiser ask of the engine, and whose choice is on the stage.
import { useMemo, useState } from "preact/hooks";
import { useOp } from "../engine/hooks.js";
import { usePosed } from "../state/derived.js";
import { useNetwork, useScenario } from "../state/scenario.js";
import { count } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { usePlayback } from "../ui/playback.js";

/** @import { Request } from "../engine/client.js" */
/** @typedef {"cameras" | "sensors" | "follow" | "exemplars"} Maximiser */
/** @typedef {typeof CONTEST} Settings */
/** @typedef {(fields: Partial<Settings>, merge?: string) => void} Setter */
/** @template {Maximiser} [O=Maximiser] @typedef {ReturnType<typeof useContest<O>>} Contest */

/** The lab state that a contest needs. A budget of 0 means k items. */
export const CONTEST = {
  k: 4,
  budget: 0,
  method: "lazy",
  epsilon: 0.1,
  gains: true,
  side: "you",
  mine: /** @type {string[]} */ ([]),
};

/** How the two sides' choices are drawn. @satisfies {Record<string, import("../canvas/scene.js").NodeStyle>} */
export const PICK = {
  you: { fill: "you", stroke: "ink", shape: "square", size: 1.15, least: 7, layer: 4 },
  rival: { fill: "best", stroke: "ink", shape: "diamond", size: 1.15, least: 7, layer: 3 },
};

export const BY_COUNT = [
  { value: "lazy", label: "Lazy greedy" },
  { value: "greedy", label: "Plain greedy" },
  { value: "stochastic", label: "Stochastic greedy" },
  { value: "best", label: "The best within reach" },
  { value: "exhaustive", label: "Try every set" },
];

export const BY_COST = [
  { value: "costaware", label: "Cost-aware greedy" },
  { value: "lazy", label: "Greedy, blind to cost" },
  ...BY_COUNT.slice(-2),
];

/** The methods that do not go by the name of greedy. */
const RIVALS = /** @type {Record<string, string>} */ ({
  stochastic: "Stochastic greedy",
  exhaustive: "The optimum",
  best: "The optimiser",
});

/**
 * @template {Maximiser} O
 * @param {O} op
 * @param {Request<O> | false | undefined} problem the request without the fields of `CONTEST`
 * @param {Settings} settings
 * @param {Setter} set
 * @param {{ noun: string, network?: import("../engine/pool.js").Graph | null, items?: number, drawing?: object }} options
 *   `items` caps k, and `drawing` holds more fields for the request behind the stage
 */
export function useContest(op, problem, settings, set, { noun, network = null, items = Infinity, drawing }) {
  const { budget, epsilon, gains, side, mine } = settings;
  const method = (budget ? BY_COST : BY_COUNT).some(({ value }) => value === settings.method)
    ? settings.method
    : budget
      ? "costaware"
      : "lazy";
  const k = Math.max(1, Math.min(settings.k, items));
  /** @param {string} value */
  const setSide = (value) => set({ side: value });
  usePosed(op, problem);
  /** @param {object} fields */
  const ask = (fields) =>
    /** @type {Request<O> | false} */ (problem ? { ...problem, ...(budget ? { budget } : { k }), ...fields } : false);

  const solved = useOp(op, ask({ method, epsilon }), { network });
  const scored = useOp(op, ask({ method: "none", mine, gains, ...drawing }), { network });
  const watching = side === "rival";
  const chosen = (watching && solved.result?.chosen) || [];
  const show = useMemo(() => ({}), [solved.result, watching]);
  const clock = usePlayback(chosen.length, show, { stepMs: Math.max(250, Math.min(1100, 9000 / chosen.length)) });
  const picks = watching ? chosen.slice(0, clock.step) : mine;
  const watched = useOp(op, watching && ask({ method: "none", mine: picks, gains, ...drawing }), { network });

  /** While the method's choice is on the stage, a tap only brings back the user's. @param {string} item */
  function toggle(item) {
    if (watching) setSide("you");
    else toggleIn(mine, item, budget ? Infinity : k, noun, (next) => set({ mine: next }));
  }

  return {
    ...{ settings, set, method, k, noun, side, setSide, watching, clock, picks, solved, scored, toggle },
    rival: RIVALS[method] ?? "Greedy",
    /** The engine's account of the choice on the stage. It may be a moment old, which is better than a flicker. */
    shown: problem ? ((watching ? watched.last : undefined) ?? scored.last) : undefined,
  };
}

/**
 * Takes an item out of the user's choice, or adds it if there is room.
 * @param {string[]} mine @param {string} item @param {number} k @param {string} noun @param {(mine: string[]) => void} keep
 */
export function toggleIn(mine, item, k, noun, keep) {
  if (mine.includes(item)) keep(mine.filter((other) => other !== item));
  else if (mine.length < k) keep([...mine, item]);
  else notify(`You have only ${count(k, noun)}. Take one back first.`);
}

/** The least and the largest positive gain, or zeros. @param {Float32Array | undefined} gains @returns {[number, number]} */
export function rangeOf(gains) {
  let [least, most] = [Infinity, 0];
  for (const gain of gains ?? []) if (gain > 0) [least, most] = [Math.min(least, gain), Math.max(most, gain)];
  return [most > 0 ? least : 0, most];
}

/** Whether a lab should start on its own example: so it should, until the user opens a network of their choice. */
export function useExampleFirst() {
  const { hash } = useNetwork();
  const [first] = useState(hash);
  return useScenario().network.source === "village" && hash === first;
}
