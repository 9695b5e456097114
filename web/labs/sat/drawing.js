// A formula as a network of variables and clauses, and the marks for their states.
import { sketch } from "../../state/network.js";

/** @import { NodeStyle } from "../../canvas/scene.js" */
/** @typedef {NonNullable<ReturnType<typeof drawingOf>>} Drawing */

/** The engine's states of a variable and of a clause. */
export const [OPEN, HOLDS, FAILS] = [0, 1, 2];
/** By state. @type {{ label: string, node: NodeStyle }[]} */
export const CLAUSES = [
  { label: "Open clause", node: { shape: "square", fill: "node", stroke: "outline", size: 0.8 } },
  { label: "Satisfied", node: { shape: "square", fill: "other", size: 0.55, alpha: 0.5 } },
  { label: "Violated", node: { shape: "diamond", fill: "bad", size: 1.3, least: 5, layer: 3 } },
  { label: "One literal left", node: { shape: "square", fill: "ink", least: 3, layer: 2 } },
];
/** @type {NodeStyle[]} */
export const VALUES = [
  {},
  { fill: "active", ring: true, least: 3, layer: 1 },
  { fill: "immune", ring: true, least: 3, layer: 1 },
];
export const PLAIN = { color: "outline", width: 1, alpha: 0.5 };
export const NEGATED = { ...PLAIN, dash: [3, 3] };

/** Up to this many variables lie on a ring. */
const RING_VARIABLES = 60;

/** The variables on a ring, and each clause inside it, amid its own. @param {import("../../state/network.js").Network} network @param {number} variables */
function onRing(network, variables) {
  const [x, y] = [Math.sin, (/** @type {number} */ angle) => -Math.cos(angle)].map((across) => {
    /** @param {number} v */
    const at = (v) => across((2 * Math.PI * v) / variables);
    return Float32Array.from(network.ids, (_, v) =>
      v < variables ? at(v) : network.edgesAt(v).reduce((sum, e) => sum + (0.85 * at(network.from[e])) / network.degree[v], 0),
    );
  });
  return { ...network, x, y, spacing: Math.min(0.16, 4.6 / variables) };
}

/** Variables and then clauses, if they are few enough to draw. @param {import("../../generated/operations.js").CNFResult} result */
export function drawingOf({ diagram, literals = new Int32Array(), variables }) {
  if (!diagram) return undefined;
  const laidOut = sketch({ ...diagram, labels: diagram.ids.map((id, v) => (v < variables ? `x${id}` : id)) });
  const network = variables <= RING_VARIABLES ? onRing(laidOut, variables) : laidOut;
  /** A clause's node in words. @param {number} v */
  const clauseText = (v) =>
    Array.from(network.edgesAt(v), (e) => `${literals[e] < 0 ? "not " : ""}x${Math.abs(literals[e])}`).join(" or ");
  return { network, literals, variables, clauseText };
}

/** A variable's chances in words. @param {Float32Array} biases @param {number} v */
export function biasText(biases, v) {
  const [yes, no, free] = Array.from(biases.subarray(3 * v, 3 * v + 3), (chance) => Math.round(100 * chance));
  return `${yes}% true, ${no}% false${free > 0 ? `, ${free}% free` : ""}.`;
}

/** From 0 for surely false to 1 for surely true. @param {Float32Array} biases @param {number} v */
export const biasLeaning = (biases, v) => (1 + biases[3 * v] - biases[3 * v + 1]) / 2;
