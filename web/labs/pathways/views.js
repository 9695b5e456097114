// How an answer looks: in the network, where all else fades, and as trees alone.
import { isLarge } from "../../canvas/network-view.js";
import { EDGE, NODE } from "../../canvas/scene.js";
import { sketch } from "../../state/network.js";
import { color } from "../../state/theme.js";
import { count } from "../../ui/format.js";

/** @import { NodeStyle } from "../../canvas/scene.js" */
/** @import { PathwayPart } from "../../generated/operations.js" */
/** @import { Network } from "../../state/network.js" */

/** @satisfies {Record<string, NodeStyle>} */
export const ROLES = {
  mark: { ...NODE.active, least: 3, layer: 2 },
  root: NODE.seed,
  connector: { fill: "best", shape: "diamond", size: 0.8, least: 2.7, layer: 1 },
  rootConnector: { fill: "best", shape: "diamond", size: 0.8, ring: true, least: 2.7, layer: 1 },
  idle: { fill: "node", stroke: "best", shape: "diamond", least: 2.7, layer: 1 },
  open: { ...NODE.plain, size: 0.6 },
  rest: { ...NODE.faded, size: 0.6 },
};
const PATH = { color: "best", width: 2.6, arrow: true };
const TRUE_PATH = { color: "good", width: 9, alpha: 0.35 };

/** @param {boolean} withTruth @param {boolean} connecting */
export const legendOf = (withTruth, connecting) => [
  { label: "Marked", node: ROLES.mark },
  { label: "Root of a group", node: ROLES.root },
  { label: "Connector", node: ROLES.connector },
  connecting && { label: "Joins nothing yet", node: ROLES.idle },
  { label: "Pathway", edge: PATH },
  withTruth && { label: "How it really went", edge: { ...TRUE_PATH, width: 5 } },
];

/**
 * @param {Network} network @param {string[]} marked @param {PathwayPart[]} parts @param {[string, string][]} [truth]
 * @param {string[]} [own] the user's connectors, while they are being chosen
 * @returns {import("../../canvas/network-view.js").Look}
 */
export function lookOf(network, marked, parts, truth = [], own = undefined) {
  /** @type {Map<number, NodeStyle>} */
  const styles = new Map(network.findAll(marked).map((v) => [v, ROLES.mark]));
  for (const v of network.findAll(own ?? [])) styles.set(v, ROLES.idle);
  for (const { root, connectors, arcs } of parts) {
    for (const v of network.findAll(connectors)) styles.set(v, ROLES.connector);
    if (arcs.length > 0) styles.set(network.find(root), connectors.includes(root) ? ROLES.rootConnector : ROLES.root);
  }
  const [paths, real] = [parts.flatMap(({ arcs }) => arcs), truth].map((arcs) => network.findAll(arcs.flat()));
  const settled = parts.length > 0 && !own;
  const fades = settled && !isLarge(network);
  return {
    node: (v) => styles.get(v) ?? (isLarge(network) ? undefined : settled ? ROLES.rest : own && ROLES.open),
    edge: fades ? () => EDGE.faded : undefined,
    label: (v) => (styles.has(v) || parts.length === 0 ? network.name(v) : ""),
    under(scene) {
      if (settled && !fades) veil(scene);
      scene.links(real, TRUE_PATH);
      scene.links(paths, PATH);
    },
  };
}

/** Fades a large network, which is painted from a bitmap, all at once. @param {import("../../canvas/scene.js").Scene} scene */
function veil({ context, view }) {
  context.save();
  Object.assign(context, { globalAlpha: 0.65, fillStyle: color("ground") });
  context.fillRect(0, 0, view.width, view.height);
  context.restore();
}

/** @param {string} id @param {PathwayPart[]} parts */
export function roleOf(id, parts) {
  const part = parts.find(({ marked, connectors }) => marked.includes(id) || connectors.includes(id));
  if (!part) return "";
  if (part.arcs.length === 0) return "Marked, and joined to no other.";
  const role = part.root === id ? "The root of" : part.marked.includes(id) ? "Marked, in" : "A connector in";
  return `${role} a group of ${count(part.marked.length, "mark")}.`;
}

/** Each tree grows to the right, with a row for each leaf. Trees are packed like words on a page. @param {Network} network @param {PathwayPart[]} parts */
export function treesAlone(network, parts) {
  const trees = parts.map(({ root, arcs }) => {
    const children = Map.groupBy(arcs, ([from]) => from);
    /** @type {{ id: string, x: number, y: number }[]} */
    const nodes = [];
    let leaves = 0;
    /** @param {string} id @param {number} x @returns {number} */
    const place = (id, x) => {
      const below = children.get(id)?.map(([, child]) => place(child, x + 1.3));
      const y = below ? (below[0] + below[below.length - 1]) / 2 : leaves++;
      nodes.push({ id, x, y });
      return y;
    };
    place(root, 0);
    return { nodes, width: Math.max(...nodes.map(({ x }) => x)) + 1.8, height: leaves + 0.6 };
  });
  const rowWidth = 1.4 * Math.sqrt(trees.reduce((area, { width, height }) => area + width * height, 0));
  let [left, top, bottom] = [0, 0, 0];
  const nodes = trees.flatMap((tree) => {
    if (left > 0 && left + tree.width > rowWidth) [left, top] = [0, bottom];
    const moved = tree.nodes.map(({ id, x, y }) => ({ id, x: x + left, y: y + top }));
    [left, bottom] = [left + tree.width, Math.max(bottom, top + tree.height)];
    return moved;
  });
  const ids = nodes.map(({ id }) => id);
  const index = new Map(ids.map((id, v) => [id, v]));
  /** @param {number} end */
  const ends = (end) => parts.flatMap(({ arcs }) => arcs.map((arc) => index.get(arc[end]) ?? 0));
  const labels = network.findAll(ids).map(network.name);
  return sketch({ ids, labels, x: nodes.map(({ x }) => x), y: nodes.map(({ y }) => y), from: ends(0), to: ends(1) });
}
