// What taps and strokes do to the user's plan.

import { useRef } from "preact/hooks";
import { toggled } from "../../network/node-list.js";
import { useNetwork } from "../../state/scenario.js";
import { notify } from "../../ui/notices.js";
import { endsOf, itemOf, shareOf } from "./settings.js";

/** @import { Hit, NetworkViewProps } from "../../canvas/network-view.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Move, Settings, Unit } from "./settings.js" */

/** @param {Network} network @param {Unit} unit @param {number} item @param {number} share @returns {Move} */
function moveOf(network, unit, item, share) {
  if (unit !== "arcs") return [network.ids[item], share];
  const [u, v] = endsOf(network, item);
  return [network.ids[u], network.ids[v], share];
}

/** Another method's plan as the user's own, with shares rounded down. @param {Network} network @param {Unit} unit @param {Float32Array} shares */
export function planOf(network, unit, shares) {
  const items = [...shares.keys()].filter((item) => shares[item] >= 1e-3).sort((a, b) => shares[b] - shares[a]);
  return items.map((item) => moveOf(network, unit, item, Math.floor(1000 * shares[item]) / 1000));
}

/**
 * @param {Settings} settings
 * @param {string} tool
 * @param {boolean} spent whether the purse was empty when the engine last looked
 * @returns {Pick<NetworkViewProps, "onNode" | "onEdge" | "onDrag">}
 */
export function useBrush(settings, tool, spent) {
  const network = useNetwork();
  const { unit, seeds, set } = settings;
  // A stroke outlives the render in which it began.
  const latest = useRef({ plan: settings.plan, spent });
  latest.current = { plan: settings.plan, spent };

  /** @param {number} e */
  const arcsOf = (e) => (e < 0 ? [] : network.directed ? [e] : [2 * e, 2 * e + 1]);
  /** Under arcs, a node stands for those that leave it. @param {number} v */
  const itemsAt = (v) =>
    unit === "arcs" ? [...network.edgesAt(v)].flatMap(arcsOf).filter((arc) => endsOf(network, arc)[0] === v) : [v];

  /** A tap on what is bought in full takes it back. @param {number[]} items @param {string} [stroke] */
  function paint(items, stroke) {
    const { plan, spent } = latest.current;
    const had = new Map(plan.map((move) => [itemOf(network, move), shareOf(move)]));
    const touched = new Set(items);
    const rest = plan.filter((move) => !touched.has(itemOf(network, move)));
    const empty = unit === "nodes" ? plan.length >= settings.budget : spent;
    const takesBack = !stroke && items.every((item) => (empty ? had.has(item) : had.get(item) === 1));
    /** @param {Move[]} next */
    const save = (next) => {
      latest.current.plan = next;
      set({ [unit]: next }, stroke);
    };
    if (tool === "erase" || takesBack) return rest.length < plan.length ? save(rest) : undefined;
    if (unit !== "arcs" && seeds.includes(network.ids[items[0]]))
      return notify("A known seed is already infected: it is too late to protect it.");
    if (items.every((item) => had.get(item) === 1)) return;
    if (empty) return notify("The budget is spent. Take something back, or raise the budget.");
    const more = unit === "nodes" ? 100 : settings.strength;
    /** @param {number} item */
    const raised = (item) => Math.min(1, Math.round(1000 * (had.get(item) ?? 0) + 10 * more) / 1000);
    save([...rest, ...items.map((item) => moveOf(network, unit, item, raised(item)))]);
  }

  /** A stroke paints each thing once. One that starts on nothing pans. @param {Hit} start */
  function onDrag(start) {
    const [stroke, done] = [`stroke ${performance.now()}`, new Set()];
    /** @param {Hit} hit */
    const itemsUnder = (hit) => (unit === "arcs" ? arcsOf(hit.edge()) : hit.node >= 0 ? [hit.node] : []);
    /** @param {Hit} hit */
    const move = (hit) => {
      const fresh = itemsUnder(hit).filter((item) => !done.has(item));
      for (const item of fresh) done.add(item);
      if (fresh.length > 0) paint(fresh, stroke);
    };
    if (itemsUnder(start).length === 0) return undefined;
    move(start);
    return { move, end: move };
  }

  if (tool === "seed") return { onNode: (v) => set({ seeds: toggled(seeds, network.ids[v]) }) };
  if (tool === "move") return {};
  return { onNode: (v) => paint(itemsAt(v)), onEdge: unit === "arcs" ? (e) => paint(arcsOf(e)) : undefined, onDrag };
}
