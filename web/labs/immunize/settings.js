// What the lab saves: the budget, the threat, and the user's plan in each unit.
import { useMemo } from "preact/hooks";
import { useDerived } from "../../state/derived.js";
import { useLab, useNetwork, useScenario } from "../../state/scenario.js";

/** @import { Network } from "../../state/network.js" */
/** @typedef {"nodes" | "doses" | "arcs"} Unit */
/** A node, or the two ends of an arc, and then the share bought. @typedef {[string, number] | [string, string, number]} Move */

/** @type {Record<string, { label: string, short?: string, color: string }>} */
export const METHODS = {
  you: { label: "You", color: "you" },
  best: { label: "Optimiser", color: "best" },
  degree: { label: "Degree", color: "series3" },
  adaptive: { label: "Adaptive degree", short: "Adaptive", color: "series3" },
  "adaptive-count": { label: "Adaptive by links", short: "By links", color: "series3" },
  acquaintance: { label: "Acquaintance", color: "series4" },
  netshield: { label: "NetShield", color: "series5" },
  netmelt: { label: "NetMelt", color: "series5" },
  uniform: { label: "Uniform", color: "series6" },
  random: { label: "Random", color: "series6" },
};

/** The baselines that differ under a unit: whole nodes cannot be shared out evenly. @param {Unit} unit */
export const baselinesOf = (unit) =>
  Object.keys(METHODS).filter((method) => method !== "you" && method !== "best" && (method !== "uniform" || unit !== "nodes"));

/** @template {string} T @param {string} value @param {T[]} allowed the first is the default */
const oneOf = (value, allowed) => allowed.find((each) => each === value) ?? allowed[0];

/** The arc that a move names, numbered as the engine does, or its node; -1 if the network lacks it. @param {Network} network @param {Move} move */
export function itemOf(network, move) {
  const u = network.find(move[0]);
  if (move.length === 2) return u;
  const e = network.findEdge(u, network.find(move[1]));
  return e < 0 || network.directed ? e : 2 * e + Number(network.from[e] !== u);
}

/** The tail and head of an arc. @param {Network} network @param {number} arc */
export function endsOf({ from, to, directed }, arc) {
  if (directed) return [from[arc], to[arc]];
  return arc % 2 ? [to[arc >> 1], from[arc >> 1]] : [from[arc >> 1], to[arc >> 1]];
}

/** @param {Move} move */
export const shareOf = (move) => Number(move.at(-1));

export function useSettings() {
  const network = useNetwork();
  const big = network.nodes > 1000;
  const [stored, set] = useLab({
    view: "plan",
    unit: "nodes",
    count: big ? Math.round(network.nodes / 20) : Math.max(1, Math.round(network.nodes / 10)),
    percent: 10,
    strength: 50,
    against: "worst",
    k: big ? 10 : 2,
    seeds: useScenario().seeds,
    nodes: /** @type {Move[]} */ ([]),
    doses: /** @type {Move[]} */ ([]),
    arcs: /** @type {Move[]} */ ([]),
    revealed: false,
    method: "best",
    whose: "you",
    run: 0,
    perRound: big ? 10 : 1,
    game: "",
    moves: /** @type {string[][]} */ ([]),
  });
  const view = oneOf(stored.view, ["plan", "rival", "replay", "game"]);
  /** @type {Unit} */
  const unit = view === "game" ? "nodes" : oneOf(stored.unit, ["nodes", "doses", "arcs"]);
  const against = oneOf(stored.against, ["worst", "random", "known"]);
  const seeds = against === "known" ? stored.seeds.filter((id) => network.find(id) >= 0) : [];
  useDerived({ seeds });
  // Moves on what an edit has removed, or on a known seed, wait in the scenario but do not count.
  const plan = useMemo(() => {
    /** @param {Move} move */
    const counts = (move) =>
      move?.length === (unit === "arcs" ? 3 : 2) && itemOf(network, move) >= 0 && (unit === "arcs" || !seeds.includes(move[0]));
    return stored[unit].filter(counts);
  }, [network, unit, stored[unit], seeds.join()]);
  const count = Math.min(stored.count, network.nodes);
  return {
    ...stored,
    set,
    view,
    unit,
    against,
    seeds,
    plan,
    k: Math.max(1, Math.min(stored.k, network.nodes)),
    method: oneOf(stored.method, ["best", ...baselinesOf(unit)]),
    /** A number of nodes or doses, or a percentage of the weight. */
    budget: unit === "arcs" ? stored.percent : unit === "nodes" ? Math.floor(count) : count,
    /** Where the budget's slider, and the chart against budget, end. */
    most: unit === "arcs" ? 40 : Math.min(network.nodes, Math.max(4, Math.round(network.nodes * (big ? 0.1 : 0.3)))),
  };
}

/** @typedef {ReturnType<typeof useSettings>} Settings */
