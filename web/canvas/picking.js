// Finding the node or edge that a pointer or an arrow key means.
import { radiusOf, unitOf } from "./scene.js";

/** @import { Network } from "../state/network.js" */
/** @import { Point } from "./surface.js" */

/** How far outside a node or an edge a pointer still means it. A finger gets a target of at least 44 pixels. */
const REACH = { touch: 20, mouse: 6 };

/** The node at a point, or -1. @param {Network} network @param {Point} point @param {number} [reach] */
export function nodeAt(network, point, reach = point.touch ? REACH.touch : REACH.mouse) {
  const { x, y } = network;
  const unit = unitOf(network, point.view);
  const far = (reach + 2 * unit + 3) / point.view.scale;
  let [best, nearest] = [-1, reach];
  for (let v = 0; v < x.length; v++) {
    if (Math.abs(x[v] - point.x) > far || Math.abs(y[v] - point.y) > far) continue;
    const gap = Math.hypot(x[v] - point.x, y[v] - point.y) * point.view.scale - radiusOf(network, unit, v);
    if (gap < nearest) [best, nearest] = [v, gap];
  }
  return best;
}

/** The edge at a point, or -1. @param {Network} network @param {Point} point */
export function edgeAt({ x, y, from, to }, point) {
  let best = -1;
  let nearest = ((point.touch ? REACH.touch : REACH.mouse + 2) / point.view.scale) ** 2;
  for (let e = 0; e < from.length; e++) {
    const dx = x[to[e]] - x[from[e]];
    const dy = y[to[e]] - y[from[e]];
    const px = point.x - x[from[e]];
    const py = point.y - y[from[e]];
    const t = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
    const gap = (px - t * dx) ** 2 + (py - t * dy) ** 2;
    if (gap < nearest) [best, nearest] = [e, gap];
  }
  return best;
}

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The node that an arrow key leads to from v: a neighbour in that direction, or else the nearest node there.
 * @param {Network} network @param {number} v @param {[number, number]} direction
 */
export function nodeToward({ x, y, from, to, edgesAt, ids }, v, [ax, ay]) {
  /** @param {Iterable<number>} candidates */
  const nearestOf = (candidates) => {
    let [best, least] = [-1, Infinity];
    for (const u of candidates) {
      const ahead = (x[u] - x[v]) * ax + (y[u] - y[v]) * ay;
      const aside = Math.abs((x[u] - x[v]) * ay - (y[u] - y[v]) * ax);
      if (ahead > 0 && aside <= 1.2 * ahead && ahead + 2 * aside < least) [best, least] = [u, ahead + 2 * aside];
    }
    return best;
  };
  const neighbour = nearestOf(edgesAt(v).map((e) => from[e] + to[e] - v));
  const found = neighbour >= 0 ? neighbour : nearestOf(ids.keys());
  return found >= 0 ? found : v;
}
