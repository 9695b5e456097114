// The selected nodes and edges, which the drawing and the table share. They are no part of the scenario.
import { cell, useCell } from "../state/cell.js";
import { work } from "../state/scenario.js";

/** @import { Network } from "../state/network.js" */
/** @typedef {{ nodes: Set<number>, edges: Set<number> }} Selection */

/** @type {Selection} */
const NOTHING = { nodes: new Set(), edges: new Set() };

/** The selection as it was made, and as it reads on later networks. Their `degree` stands for their nodes and edges. */
const made = cell(
  /** @type {{ on: Network, id: string, selection: Selection, carried: WeakMap<object, Selection> } | undefined} */ (undefined),
);

/** @param {Network} network @param {{ nodes?: Iterable<number>, edges?: Iterable<number> }} parts */
export function select(network, { nodes = [], edges = [] }) {
  const selection = { nodes: new Set(nodes), edges: new Set(edges) };
  made.set({ on: network, id: work.get().id, selection, carried: new WeakMap([[network.degree, selection]]) });
}

export const selectNothing = () => made.set(undefined);

/** @param {Network} network */
export const selectAll = (network) => select(network, { nodes: network.ids.keys(), edges: network.from.keys() });

/** The set with an item added, or taken out. @param {Set<number>} set @param {number} item */
export function toggled(set, item) {
  const next = new Set(set);
  if (!next.delete(item)) next.add(item);
  return next;
}

/** The same nodes and edges, by id, in another network. @param {Selection} selection @param {Network} before @param {Network} after */
function carry({ nodes, edges }, before, after) {
  /** @param {number} v */
  const now = (v) => after.find(before.ids[v]);
  const wanted = new Set();
  for (const e of edges) {
    const [u, v] = [now(before.from[e]), now(before.to[e])];
    if (u >= 0 && v >= 0) wanted.add(u * after.nodes + v);
  }
  const found = new Set();
  for (let e = 0; e < after.edges && wanted.size > 0; e++)
    if (wanted.delete(after.from[e] * after.nodes + after.to[e])) found.add(e);
  // What is still wanted may have been turned round.
  for (let e = 0; e < after.edges && wanted.size > 0; e++)
    if (wanted.delete(after.to[e] * after.nodes + after.from[e])) found.add(e);
  return { nodes: new Set(Array.from(nodes, now).filter((v) => v >= 0)), edges: found };
}

/** @param {Network} network @returns {Selection} */
export function selectionOn(network) {
  const latest = made.get();
  if (latest?.id !== work.get().id) return NOTHING;
  const selection = latest.carried.get(network.degree) ?? carry(latest.selection, latest.on, network);
  latest.carried.set(network.degree, selection);
  return selection;
}

/** @param {Network} network */
export function useSelection(network) {
  useCell(made);
  return selectionOn(network);
}
