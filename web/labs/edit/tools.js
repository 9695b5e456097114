// What taps and drags do under each tool.
import { Eraser, Lasso, Move, Pencil } from "lucide-static";
import { edgeAt, nodeAt } from "../../canvas/picking.js";
import { unitOf } from "../../canvas/scene.js";
import { addNode, link, move, remove } from "../../editing/actions.js";
import { draftNetwork } from "../../editing/draft.js";
import { select, selectionOn, selectNothing, toggled } from "../../editing/selection.js";

/** @import { Point } from "../../canvas/surface.js" */
/** @import { Network } from "../../state/network.js" */
/** @typedef {import("../../canvas/gestures.js").Drag<Point>} Drag */
/** @typedef {{ x: number, y: number }} Place */
/**
 * What a drag shows while it lasts.
 * @typedef {object} Gesture
 * @property {{ from: string, to?: string } & Place} [edge] an edge being drawn, to a node or a place
 * @property {Place[]} [lasso]
 * @property {({ id: string } & Place)[]} [moves]
 */
/** @typedef {(gesture: Gesture) => void} Show */

export const TOOLS = [
  {
    value: "draw",
    label: "Draw",
    icon: Pencil,
    cursor: "crosshair",
    hint: "Tap empty space to add a node. Drag from one node to another to link them.",
  },
  {
    value: "move",
    label: "Move",
    icon: Move,
    cursor: "grab",
    hint: "Drag a node to move it, with any others that are selected. Tap it to rename it.",
  },
  {
    value: "select",
    label: "Select",
    icon: Lasso,
    cursor: "crosshair",
    hint: "Draw a loop round nodes, or drag across them, or tap them one by one.",
  },
  {
    value: "erase",
    label: "Erase",
    icon: Eraser,
    cursor: "grab",
    hint: "Tap a node or an edge to delete it. Undo brings it back.",
  },
];

/** A hand in a hurry slides as it taps. A drag shorter than this, in pixels, is a tap. */
const SLIP = 14;
/** Under this radius nodes are specks: there is always one under the pointer, and a drag must pan. */
const SPECK = 2.7;

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);

/** Rounds to a few pixels, which keeps links short. @param {number} value @param {Point} point */
function rounded(value, { view }) {
  const step = 2 ** Math.floor(Math.log2(6 / view.scale));
  return Math.round(value / step) * step;
}

/** @param {Point} point */
const placeOf = (point) => ({ x: rounded(point.x, point), y: rounded(point.y, point) });

/** A tap on a node, or Enter. @param {string} tool @param {number} v */
export function onNode(tool, v, adding = tool === "select") {
  const network = draftNetwork();
  const { nodes, edges } = selectionOn(network);
  if (adding) return select(network, { nodes: toggled(nodes, v), edges });
  if (tool === "erase") return remove(network, { nodes: new Set([v]) });
  const [only] = nodes.size === 1 ? nodes : [];
  const links = tool === "draw" && only !== undefined && only !== v;
  if (only === v || (links && link(network.ids[only], network.ids[v]))) selectNothing();
  else select(network, { nodes: [v] });
}

/** A tap on an edge, or Enter. @param {string} tool @param {number} e */
export function onEdge(tool, e, adding = tool === "select") {
  const network = draftNetwork();
  const { nodes, edges } = selectionOn(network);
  if (adding) select(network, { nodes, edges: toggled(edges, e) });
  else if (tool === "erase") remove(network, { edges: [e] });
  else select(network, { edges: [e] });
}

/** @param {string} tool @param {Point} point */
export function onTap(tool, point) {
  const network = draftNetwork();
  const v = nodeAt(network, point);
  // While drawing, a finger's wide reach would leave no room for a node near an edge.
  const e = v < 0 ? edgeAt(network, { ...point, touch: point.touch && tool !== "draw" }) : -1;
  if (v >= 0) return onNode(tool, v, point.shift || undefined);
  if (e >= 0) return onEdge(tool, e, point.shift || undefined);
  if (point.shift) return;
  selectNothing();
  if (tool === "draw") addNode(placeOf(point));
}

/** @param {string} tool @param {Point} start @param {Show} show @param {import("../../canvas/camera.js").Camera} camera @returns {Drag} */
export function onDrag(tool, start, show, camera) {
  const network = draftNetwork();
  const v = unitOf(network, start.view) >= SPECK ? nodeAt(network, start) : -1;
  const begin = () => {
    if (start.shift || (tool === "select" && !selectionOn(network).nodes.has(v))) return lassoing(start, show);
    if (v < 0 || tool === "erase") return panning(start, camera);
    return tool === "draw" ? linking(network.ids[v], show) : moving(network, v, start, show);
  };
  let drag = tool === "move" && v >= 0 ? begin() : undefined;
  return {
    move(point) {
      if (apart(start, point) > SLIP) drag ??= begin();
      drag?.move?.(point);
    },
    end(point) {
      if (drag) drag.end?.(point);
      else onTap(tool, start);
      show({});
    },
    cancel: () => show({}),
  };
}

/** @param {Point} last @param {import("../../canvas/camera.js").Camera} camera @returns {Drag} */
const panning = (last, camera) => ({
  move(point) {
    camera.pan(point.view, point.left - last.left, point.top - last.top);
    last = point;
  },
});

/** Draws an edge. Let go on empty space, it ends in a new node. @param {string} from @param {Show} show @returns {Drag} */
function linking(from, show) {
  /** @param {Point} point @returns {string | undefined} */
  const targetAt = (point) => draftNetwork().ids[nodeAt(draftNetwork(), point, point.touch ? 26 : 16)];
  return {
    move: (point) => show({ edge: { from, to: targetAt(point), x: point.x, y: point.y } }),
    end(point) {
      const [to, { left, top, view }] = [targetAt(point), point];
      if (to === from || left < 0 || top < 0 || left > view.width || top > view.height) return;
      selectNothing();
      if (to === undefined) addNode(placeOf(point), from);
      else link(from, to);
    },
  };
}

/** @param {Network} network @param {number} v @param {Point} start @param {Show} show @returns {Drag} */
function moving(network, v, start, show) {
  const { nodes } = selectionOn(network);
  /** @param {Point} point */
  const movesTo = (point) => {
    const [right, down] = [rounded(point.x - start.x, point), rounded(point.y - start.y, point)];
    return Array.from(nodes.has(v) ? nodes : [v], (u) => ({
      id: network.ids[u],
      x: network.x[u] + right,
      y: network.y[u] + down,
    }));
  };
  return { move: (point) => show({ moves: movesTo(point) }), end: (point) => move(movesTo(point)) };
}

/** A path that keeps heading one way means the box that it crosses; any other is closed into a loop. @param {Point[]} path @returns {Place[]} */
function outlineOf(path) {
  const [a, b] = [path[0], path[path.length - 1]];
  const length = path.slice(1).reduce((sum, point, i) => sum + apart(path[i], point), 0);
  return length > 1.3 * apart(a, b) ? path : [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];
}

/** By the even-odd rule. @param {Place[]} outline @param {number} x @param {number} y */
function encloses(outline, x, y) {
  let inside = false;
  for (let i = 0, a = outline[outline.length - 1]; i < outline.length; a = outline[i++]) {
    const b = outline[i];
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) inside = !inside;
  }
  return inside;
}

/** Selects the nodes in an outline, and the edges among them. @param {Point} start @param {Show} show @returns {Drag} */
function lassoing(start, show) {
  const path = [start];
  return {
    move(point) {
      if (apart(point, path[path.length - 1]) > 5) path.push(point);
      show({ lasso: outlineOf([...path, point]) });
    },
    end(point) {
      const [network, outline] = [draftNetwork(), outlineOf([...path, point])];
      const { x, y, from, to } = network;
      const old = start.shift ? selectionOn(network) : { nodes: [], edges: [] };
      const inside = network.ids.map((_, v) => encloses(outline, x[v], y[v]));
      select(network, {
        nodes: [...old.nodes, ...[...x.keys()].filter((v) => inside[v])],
        edges: [...old.edges, ...[...from.keys()].filter((e) => inside[from[e]] && inside[to[e]])],
      });
    },
  };
}
