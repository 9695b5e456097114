// How an inferred network looks: its links by their chance or by whether they are true, and a window's groups.
import { NODE } from "../../canvas/scene.js";

/** @import { NodeStyle } from "../../canvas/scene.js" */
/** @import { InferFrame, InferWindow } from "../../generated/operations.js" */

const LINKS = [0.9, 1.4, 2, 2.6].map((width) => ({ color: "haze", width }));
export const CORRECT = { color: "good", width: 1.5, alpha: 0.75 };
export const WRONG = { color: "bad", width: 2.4, dash: [7, 3] };
const MISSED = { color: "ink", width: 1.6, dash: [1.5, 3.5] };

/** Groups differ in shape as well as in colour. */
const GROUPS = ["series1", "series3", "series4", "series5", "series6", "series2"].map((fill, i) => ({
  fill,
  shape: /** @type {NodeStyle["shape"]} */ (["circle", "diamond", "square"][i % 3]),
  size: 0.85,
}));
const INFLUENTIAL = GROUPS.map((style) => ({ ...style, ring: "ink", size: 1.1, least: 3.5, layer: 2 }));

/**
 * @param {{ network: import("../../state/network.js").Network, frame?: InferFrame, period?: InferWindow, revealed: boolean }} shown
 * @returns {{ look: import("../../canvas/network-view.js").Look, describe: (v: number) => string, legend: (import("../../ui/legend.js").LegendItem | undefined)[] }}
 */
export function viewOf({ network, frame, period, revealed }) {
  const [influential, next] = [period?.influential ?? [], period?.next.slice(0, 1) ?? []].map(network.findAll);
  /** @param {number} e */
  const edge = (e) => {
    if (!frame) return undefined;
    if (revealed) return e >= frame.returned ? MISSED : frame.true?.[e] ? CORRECT : WRONG;
    return LINKS[Math.min(LINKS.length - 1, Math.floor(frame.chance[e] * LINKS.length))];
  };
  /** @param {number} v */
  const groupOf = (v) => period?.group[v] ?? -1;
  const links = revealed
    ? [
        { label: "Found", edge: CORRECT },
        { label: "Wrong", edge: WRONG },
        { label: "Missed", edge: MISSED },
      ]
    : [{ label: "Inferred link: wider passes more on", edge: LINKS[2] }];
  return {
    look: {
      edge,
      node: (v) => (groupOf(v) < 0 ? undefined : (influential.includes(v) ? INFLUENTIAL : GROUPS)[groupOf(v) % GROUPS.length]),
      over(scene) {
        for (const v of next) scene.halo(v, "active", [4, 3]);
      },
    },
    describe: (v) =>
      [
        groupOf(v) >= 0 && `In group ${groupOf(v) + 1}.`,
        influential.includes(v) && "Among the most influential.",
        next.includes(v) && "The likeliest to fall next.",
      ]
        .filter(Boolean)
        .join(" "),
    legend: [
      ...links,
      period && { label: "Colour and shape: group", node: GROUPS[0] },
      period && { label: "Most influential", node: INFLUENTIAL[0] },
      period && { label: "Likely next", node: { ...NODE.plain, ring: "active" } },
    ],
  };
}
