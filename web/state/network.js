// A graph as the page holds it: the engine's drawing, with the lookups that pointing and painting need.

/** @import { Drawing, ScenarioMove } from "../generated/operations.js" */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */
/** @typedef {ReturnType<typeof networkOf>} Network */

/** @template T @param {() => T} make */
function once(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make());
}

/** @param {ArrayLike<number>} x @param {ArrayLike<number>} y @returns {Bounds} */
export function boundsOf(x, y) {
  if (x.length === 0) return { left: 0, top: 0, right: 100, bottom: 100 };
  const b = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let v = 0; v < x.length; v++) {
    b.left = Math.min(b.left, x[v]);
    b.right = Math.max(b.right, x[v]);
    b.top = Math.min(b.top, y[v]);
    b.bottom = Math.max(b.bottom, y[v]);
  }
  return b;
}

/** The usual distance between a node and its nearest, from a sample. @param {Pick<Drawing, "x" | "y">} drawing */
function spacingOf({ x, y }) {
  const nearest = [];
  for (let v = 0; v < x.length; v += Math.ceil(x.length / 64)) {
    let best = Infinity;
    for (let u = 0; u < x.length; u++) best = Math.min(best, (x[u] - x[v]) ** 2 + (y[u] - y[v]) ** 2 || Infinity);
    if (best < Infinity) nearest.push(Math.sqrt(best));
  }
  return nearest.sort((a, b) => a - b)[Math.floor(nearest.length * 0.4)] ?? 10;
}

/**
 * @param {Drawing} drawing the result of `open`. To draw what is no stored graph, `sketch` makes one.
 * @param {string} [frame] views keep their camera while this stays the same, as it does through an edit
 */
export function networkOf(drawing, frame = drawing.hash) {
  const { ids, labels, from, to } = drawing;
  const degree = new Int32Array(ids.length);
  for (let e = 0; e < from.length; e++) {
    degree[from[e]]++;
    degree[to[e]]++;
  }
  const index = once(() => new Map(ids.map((id, v) => [id, v])));
  const incidence = once(() => {
    const start = new Int32Array(ids.length + 1);
    for (let v = 0; v < ids.length; v++) start[v + 1] = start[v] + degree[v];
    const next = start.slice();
    const edges = new Int32Array(2 * from.length);
    for (let e = 0; e < from.length; e++) edges[next[from[e]]++] = edges[next[to[e]]++] = e;
    return { start, edges };
  });
  /** The node with an id, or -1. @param {string} id */
  const find = (id) => index().get(id) ?? -1;
  /** The edges that touch a node, in either direction. @param {number} v */
  const edgesAt = (v) => incidence().edges.subarray(incidence().start[v], incidence().start[v + 1]);
  const directed = drawing.info.directed;
  return {
    ...drawing,
    frame,
    nodes: ids.length,
    edges: from.length,
    directed,
    degree,
    maxDegree: degree.reduce((a, b) => Math.max(a, b), 1),
    spacing: spacingOf(drawing),
    /** Nodes from the best connected down. */
    byDegree: once(() => Int32Array.from(ids.keys()).sort((u, v) => degree[v] - degree[u] || u - v)),
    /** A node's label, or else its id. @param {number} v */
    name: (v) => labels?.[v] || ids[v],
    find,
    /** The nodes with these ids, leaving out any that are not there. @param {readonly string[]} list */
    findAll: (list) => list.map(find).filter((v) => v >= 0),
    edgesAt,
    /** The edge from u to v (or back, if undirected), or -1. @param {number} u @param {number} v */
    findEdge(u, v) {
      if (u < 0 || v < 0) return -1;
      return edgesAt(u).find((e) => (from[e] === u && to[e] === v) || (!directed && from[e] === v && to[e] === u)) ?? -1;
    },
  };
}

let sketches = 0;

/**
 * A network for drawing only, from columns that an operation returned. Make it inside `useMemo`.
 * @param {{ x: ArrayLike<number>, y: ArrayLike<number>, from: ArrayLike<number>, to: ArrayLike<number>, ids?: string[], labels?: string[], directed?: boolean }} columns
 * @param {string} [frame]
 */
export function sketch({ x, y, from, to, ids, labels, directed = false }, frame) {
  const drawing = {
    hash: `sketch ${sketches++}`,
    data: new Uint8Array(),
    info: /** @type {Drawing["info"]} */ ({ directed }),
    ids: ids ?? Array.from(x, (_, v) => String(v)),
    labels,
    x: Float32Array.from(x),
    y: Float32Array.from(y),
    from: Int32Array.from(from),
    to: Int32Array.from(to),
  };
  return networkOf(/** @type {Drawing} */ (drawing), frame);
}

/** The network with some nodes elsewhere. @param {Network} network @param {ScenarioMove[]} moves @returns {Network} */
export function withMoves(network, moves) {
  if (moves.length === 0) return network;
  const [x, y] = [network.x.slice(), network.y.slice()];
  for (const move of moves) {
    const v = network.find(move.id);
    if (v >= 0) [x[v], y[v]] = [move.x, move.y];
  }
  return { ...network, x, y };
}
