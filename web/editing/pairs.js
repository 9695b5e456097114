// Edges by number, and as the pairs of ids that scenarios and requests hold.

/** @import { Network } from "../state/network.js" */

/** The edge between two ids, or -1. @param {Network} network @param {string} from @param {string} to */
export const edgeBetween = (network, from, to) => network.findEdge(network.find(from), network.find(to));

/** @param {Network} network @param {Iterable<number>} edges @returns {[string, string][]} */
export const pairsOf = ({ ids, from, to }, edges) => Array.from(edges, (e) => [ids[from[e]], ids[to[e]]]);

/** The edges between pairs of ids, leaving out any that are not there, in one pass. @param {Network} network @param {string[][]} pairs */
export function edgesOf({ from, to, find, nodes, directed }, pairs) {
  /** @param {number} u @param {number} v */
  const key = (u, v) => (directed || u < v ? u * nodes + v : v * nodes + u);
  const keys = new Set(pairs.map(([a, b]) => (find(a) < 0 || find(b) < 0 ? -1 : key(find(a), find(b)))));
  /** @type {Set<number>} */
  const edges = new Set();
  for (let e = 0; e < from.length && keys.size > 0; e++) if (keys.delete(key(from[e], to[e]))) edges.add(e);
  return edges;
}
