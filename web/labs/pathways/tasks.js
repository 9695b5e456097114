// The lab's settings, and what it asks of the engine.
import { useMemo } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import first from "../../generated/first.json";
import { useDerived } from "../../state/derived.js";
import { networkOf } from "../../state/network.js";
import { spreadingOf, useLab, useNetwork, useScenario } from "../../state/scenario.js";

/** @typedef {ReturnType<typeof usePathways>} Tasks */

/** @type {Record<string, { label: string, color?: string, about?: string }>} */
export const METHODS = {
  best: { label: "Best of all", about: "Runs every method that is quick here, and keeps the lightest answer." },
  naive: { label: "Naive", color: "muted" },
  components: { label: "Components", color: "series4", about: "Joins marks that are neighbours, and nothing else." },
  arborescence: { label: "Arborescence", color: "series1", about: "The lightest tree of paths from mark to mark." },
  level1: { label: "Level 1", color: "series2", about: "Hangs the marks under the one that reaches most of them." },
  levelk: { label: "Level k", color: "series5", about: "Starts from level 1, and puts in hubs where they save." },
  exact: { label: "Exact", color: "series3", about: "The least weight there is, for up to 12 marks." },
};

/** Paths save bits only where naming a node is dear, so the lab brings a network of a few hundred nodes. */
export const EXAMPLE = "grid,rows=16,columns=22";

export function usePathways() {
  const [open, scenario] = [useNetwork(), useScenario()];
  const watched = scenario.seeds.length > 0;
  const fresh = open.hash === first.drawing.hash && !watched;
  const [settings, set] = useLab({
    example: fresh ? EXAMPLE : "",
    source: watched ? "cascade" : "walk",
    count: fresh ? 24 : Math.min(24, Math.ceil(open.nodes / 5)),
    walks: fresh || open.nodes > 100 ? 3 : 1,
    chance: 0.4,
    run: 3,
    marked: /** @type {string[]} */ ([]),
    revealed: false,
    method: "best",
    depth: 3,
    view: "network",
    tool: "mark",
    connectors: /** @type {string[]} */ ([]),
    budget: 6,
  });
  const { example, count, walks, chance, run, method, depth } = settings;
  const source = settings.source === "cascade" && !watched ? "walk" : settings.source;
  const grid = useOp("open", example !== "" && { network: example }, { network: null });
  const own = useMemo(() => grid.result && networkOf(grid.result), [grid.result]);
  const network = example ? own : open;
  const on = { network: network ?? null };

  const cascade = { ...spreadingOf(scenario), seeds: scenario.seeds, run: scenario.labs.spread?.run ?? 0, count };
  const walk = { count, walks, chance, run, rng: scenario.rng };
  const made = useOp("marks", network && source !== "own" && (source === "cascade" ? cascade : walk), on);
  const marked = source === "own" ? settings.marked : (made.result?.marked ?? []);
  useDerived({ marked });
  const connecting = settings.tool === "connect";
  const connectors = settings.connectors.filter((id) => network && network.find(id) >= 0 && !marked.includes(id));
  const posed = network && marked.length > 0 && { marked };
  return {
    settings: { ...settings, source },
    set,
    network,
    made,
    marked,
    connecting,
    connectors,
    answer: useOp("pathways", !connecting && posed && { ...posed, method, depth }, on),
    mine: useOp("connect", connecting && posed && { ...posed, connectors }, on),
    rival: useOp("connect", connecting && posed && { ...posed, budget: settings.budget }, on),
    truth: settings.revealed && !connecting ? made.result?.truth : undefined,
    /** Makes other marks, with their truth hidden. @param {Partial<typeof settings>} fields @param {string} [merge] */
    remake: (fields, merge) => set({ ...fields, marked: [], connectors: [], revealed: false }, merge),
  };
}
