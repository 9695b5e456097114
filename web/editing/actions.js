// What the drawing, the panel and the table can do. Nodes and edges are numbers in the network that is passed with them.
import { boundsOf } from "../state/network.js";
import { change, work } from "../state/scenario.js";
import { complain } from "../ui/notices.js";
import { draftNetwork } from "./draft.js";
import { numberIn } from "./numbers.js";
import { edgeBetween, edgesOf, pairsOf } from "./pairs.js";
import { edit } from "./queue.js";
import { selectionOn, selectNothing } from "./selection.js";

/** @import { EditEdit as Edit } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */
/** @typedef {{ x: number, y: number }} Place */

/** @param {Network} network @param {Iterable<number>} nodes */
const idsOf = (network, nodes) => Array.from(nodes, (v) => network.ids[v]);

/** The first place, on a spiral from the middle of the drawing, with no node near. @param {Network} network @returns {Place} */
function freePlace({ x, y, nodes, spacing }) {
  const { left, right, top, bottom } = boundsOf(x, y);
  const gap = nodes < 3 ? Math.max(16, spacing) : spacing;
  for (let i = 0; ; i += 1 + Math.floor(i / 20)) {
    const [radius, angle] = [gap * Math.sqrt(i), 2.4 * i];
    const [atX, atY] = [(left + right) / 2 + radius * Math.cos(angle), (top + bottom) / 2 + radius * Math.sin(angle)];
    if (!x.some((_, v) => Math.abs(x[v] - atX) < gap && Math.abs(y[v] - atY) < gap && Math.hypot(x[v] - atX, y[v] - atY) < gap))
      return { x: atX, y: atY };
  }
}

/** Adds a node, and returns its id: a number that is free. @param {Place} [place] @param {string} [from] a node to link to it */
export function addNode(place, from) {
  const network = draftNetwork();
  let number = network.nodes + (network.find("0") < 0 ? 1 : 0);
  while (network.find(String(number)) >= 0) number++;
  const [id, { x, y }] = [String(number), place ?? freePlace(network)];
  /** @type {Edit[]} */
  const links = from === undefined ? [] : [{ do: "link", edges: [[from, id]] }];
  edit({ do: "add", nodes: [id], x: [x], y: [y] }, ...links);
  return id;
}

/** Links each node to the next, and returns false if they all were. @param {string[]} ids */
export function link(...ids) {
  const network = draftNetwork();
  const pairs = ids.slice(1).map((to, i) => /** @type {[string, string]} */ ([ids[i], to]));
  const edges = pairs.filter(([from, to]) => edgeBetween(network, from, to) < 0);
  if (edges.length > 0) edit({ do: "link", edges });
  return edges.length > 0;
}

/** @param {Network} network @param {{ nodes?: Set<number>, edges?: Iterable<number> }} parts */
export function remove(network, { nodes = new Set(), edges = [] }) {
  const alone = [...edges].filter((e) => !nodes.has(network.from[e]) && !nodes.has(network.to[e]));
  /** @type {Edit[]} */
  const edits = [];
  if (alone.length > 0) edits.push({ do: "unlink", edges: pairsOf(network, alone) });
  if (nodes.size > 0) edits.push({ do: "delete", nodes: idsOf(network, nodes) });
  selectNothing();
  edit(...edits);
}

export const removeSelected = () => remove(draftNetwork(), selectionOn(draftNetwork()));

/** @param {{ id: string, x: number, y: number }[]} moves */
export const move = (moves) =>
  edit({ do: "move", nodes: moves.map(({ id }) => id), x: moves.map(({ x }) => x), y: moves.map(({ y }) => y) });

/** @param {Network} network @param {number} v @param {string} text */
export const setName = ({ ids }, v, text) => edit({ do: "label", nodes: [ids[v]], text: text.trim() === ids[v] ? "" : text });

/** @param {Network} network @param {number} v @param {string} text */
export const setId = ({ ids }, v, text) => edit({ do: "rename", nodes: [ids[v]], text });

/** Passes on the number in a text, or says that there is none. @param {string} what @param {string} text @param {(value: number) => void} use */
function withNumber(what, text, use) {
  const value = numberIn(text);
  if (Number.isNaN(value)) complain(`${what} must be a number${text.trim() && `, not “${text.trim()}”`}.`);
  else use(value);
}

/** @param {Network} network @param {number} v @param {"x" | "y"} axis @param {string} text */
export const setPosition = ({ ids, x, y }, v, axis, text) =>
  withNumber("A position", text, (value) => move([{ id: ids[v], x: x[v], y: y[v], [axis]: value }]));

/** An empty text removes the nodes' values. @param {Network} network @param {Iterable<number>} nodes @param {string} name @param {string} text */
export function setAttribute(network, nodes, name, text) {
  /** @param {number} [value] */
  const set = (value) => edit({ do: "set", nodes: idsOf(network, nodes), text: name, value });
  if (text.trim()) withNumber(`The ${name}`, text, set);
  else set();
}

/** @param {Network} network @param {Iterable<number>} edges @param {string} text */
export const setWeight = (network, edges, text) =>
  withNumber("A weight", text, (value) => edit({ do: "weigh", edges: pairsOf(network, edges), value }));

/** @param {Network} network @param {Iterable<number>} edges */
export const reverse = (network, edges) => edit({ do: "reverse", edges: pairsOf(network, edges) });

/** Adds the opposite of each arrow. @param {Network} network @param {Iterable<number>} edges */
export const linkBack = (network, edges) => edit({ do: "link", edges: pairsOf(network, edges).map(([from, to]) => [to, from]) });

/** Puts nodes in a list, which takes them out of the other, or takes them out. @param {Network} network @param {Iterable<number>} nodes @param {"seeds" | "immunized"} list @param {boolean} on */
export function setRole(network, nodes, list, on) {
  const [{ scenario }, ids] = [work.get(), new Set(idsOf(network, nodes))];
  /** @param {"seeds" | "immunized"} key */
  const without = (key) => scenario[key].filter((id) => !ids.has(id));
  const both = { seeds: without("seeds"), immunized: without("immunized") };
  change(on ? { ...both, [list]: [...both[list], ...ids] } : { [list]: both[list] });
}

/** @param {Network} network @param {Iterable<number>} edges @param {boolean} on */
export function setCut(network, edges, on) {
  const cut = edgesOf(network, work.get().scenario.cut);
  for (const e of edges) cut[on ? "add" : "delete"](e);
  change({ cut: pairsOf(network, cut) });
}
