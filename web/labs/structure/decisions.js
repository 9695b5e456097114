// Replays how a graph is learned: some of the samples, and then the method's decisions one by one.
import { EDGE, NODE } from "../../canvas/scene.js";
import { number } from "../../ui/format.js";
import { groupStyle } from "./common.js";

/** @import { EdgeStyle } from "../../canvas/scene.js" */
/** @import { Result } from "../../engine/client.js" */
/** @import { Network } from "../../state/network.js" */

export const LINK = {
  unfound: { color: "outline", width: 1.4, dash: [2, 4] },
  found: { color: "good", width: 3.4 },
  wrong: { color: "bad", width: 3, dash: [8, 4] },
  oneSided: { color: "accent", width: 1.6, arrow: true },
};

/** The steps that show a sample each. @param {Result<"learn">} result */
export const sampleSteps = ({ preview }) => Math.min(8, preview.length);

/** @param {Result<"learn">} result @param {number} step */
const moveAt = (result, step) => result.moves[step - sampleSteps(result)];

/** The links after some moves, as flat pairs for each style. @param {Result<"learn">} result @param {Network} network @param {number} moves */
function linksAfter(result, network, moves) {
  const n = network.nodes;
  /** u·n + v where u has chosen v. @type {Set<number>} */
  const chosen = new Set();
  for (const { kind, node, other } of result.moves.slice(0, moves)) {
    if (kind === "add" || kind === "join") chosen.add(node * n + other);
    if (kind === "join") chosen.add(other * n + node);
    if (kind === "drop") chosen.delete(node * n + other);
  }
  // Drawn samples come with their true network as the picture; a table's edges are marked one by one.
  const marked = new Set(
    result.edges
      .filter(({ correct }) => correct === false)
      .map(({ from, to }) => network.findEdge(network.find(from), network.find(to))),
  );
  /** @type {Map<EdgeStyle, number[]>} */
  const links = new Map([LINK.oneSided, LINK.wrong, LINK.found].map((style) => [style, []]));
  for (const key of chosen) {
    const [u, v] = [Math.floor(key / n), key % n];
    const edge = network.findEdge(u, v);
    const wrong = edge < 0 ? result.coupling !== undefined : marked.has(edge);
    if (!chosen.has(v * n + u)) links.get(LINK.oneSided)?.push(u, v);
    else if (u < v) links.get(wrong ? LINK.wrong : LINK.found)?.push(u, v);
  }
  return links;
}

/** @param {Result<"learn">} result @param {Network} network @param {number} step @returns {import("../../canvas/network-view.js").Look} */
export function lookAt(result, network, step) {
  const [sample, move] = [step < sampleSteps(result) ? result.preview[step] : undefined, moveAt(result, step)];
  const links = linksAfter(result, network, Math.max(0, step + 1 - sampleSteps(result)));
  return {
    node: (v) => (sample ? groupStyle(sample[v]) : v === move?.node ? NODE.active : undefined),
    edge: () => (result.coupling === undefined ? EDGE.hidden : LINK.unfound),
    under(scene) {
      for (const [style, pairs] of links) scene.links(pairs, style);
    },
    over(scene) {
      if (move) scene.halo(move.other, "active", move.kind === "add" || move.kind === "join" ? [] : [3, 3]);
    },
  };
}

/** @param {Result<"learn">} result @param {number} step */
export function tell(result, step) {
  const move = moveAt(result, step);
  if (step < sampleSteps(result))
    return `Sample ${step + 1} of ${number(result.samples)}. The method sees states like these, and no edges.`;
  if (!move)
    return result.method === "chowliu"
      ? "Every node is joined, and the result is always a tree."
      : "An edge is kept where both of its ends chose each other.";
  const [node, other, nats, penalty] = [
    result.names[move.node],
    result.names[move.other],
    number(move.information),
    number(move.threshold),
  ];
  return {
    join: `Join ${node} and ${other}: no pair that is left tells more about each other (${nats} nats).`,
    skip: `Skip ${node} and ${other} (${nats} nats): that edge would close a cycle.`,
    add: `${node} chooses ${other}: beyond those chosen so far it tells ${nats} nats, which beats the penalty of ${penalty}.`,
    stop: `${node} stops: the best one left, ${other}, would add only ${nats} nats against a penalty of ${penalty}.`,
    drop: `${node} drops ${other}: given its other choices, it tells only ${nats} nats.`,
  }[move.kind];
}
