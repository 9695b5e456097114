// A network on a surface: pointing, dragging, the keyboard and the card that tells about a node. A lab gives the look.
import { useMemo, useRef, useState } from "preact/hooks";
import { boundsOf, withMoves } from "../state/network.js";
import { change, useNetwork, work } from "../state/scenario.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Backdrop } from "./backdrop.js";
import { useCamera } from "./camera.js";
import { paintLabels } from "./labels.js";
import { Layer, NodeLayer } from "./layers.js";
import { ARROWS, edgeAt, nodeAt, nodeToward } from "./picking.js";
import { addTo, EDGE, NODE, Scene, unitOf } from "./scene.js";
import { NodeSearch } from "./search.js";
import { Surface } from "./surface.js";

/** @import { Network } from "../state/network.js" */
/** @import { EdgeStyle, NodeStyle } from "./scene.js" */
/** @import { Point, View } from "./surface.js" */

/**
 * @typedef {object} Look
 * @property {(v: number) => NodeStyle | undefined} [node] undefined is plain
 * @property {(e: number) => EdgeStyle | undefined} [edge] undefined is plain; in a large network, plain edges stay under all others
 * @property {(scene: Scene) => void} [under] painted over the edges and under the nodes
 * @property {(scene: Scene) => void} [over] painted over the nodes
 * @property {((v: number) => string) | false} [label] by default a node's name
 */
/** What is at a point: -1 for nothing. `edge()` looks even where there is a node. @typedef {Point & { node: number, edge: () => number }} Hit */
/**
 * @typedef {object} NetworkViewProps
 * @property {Network} [network] by default the open one
 * @property {Look} [look]
 * @property {(v: number) => void} [onNode] a tap on a node, or Enter
 * @property {(e: number) => void} [onEdge] a tap on an edge, or Shift and arrows and then Enter
 * @property {(hit: Hit) => void} [onBlank] a tap on nothing
 * @property {(hit: Hit) => void} [onTap] takes every tap from the three above, which are left the keyboard
 * @property {string} [cursor] where there is nothing to act on
 * @property {(start: Hit) => import("./gestures.js").Drag<Hit> | undefined} [onDrag] if it returns nothing, the drag moves a node or pans
 * @property {(v: number) => string} [describe] a sentence for the node's card
 * @property {import("../ui/playback.js").Clock} [clock]
 * @property {import("./camera.js").Camera} [camera]
 * @property {string} [label] what it shows
 * @property {boolean} [bare] no search or zoom buttons, as for one of several small views
 * @property {import("preact").ComponentChildren} [children]
 */

/** Past this many nodes and edges, an SVG holds the plain ones as a bitmap. */
const MOST_VECTORS = 30_000;

/** Such a network is drawn from a bitmap, and without pulses. @param {Network} network */
export const isLarge = (network) => network.edges > 4000 || network.nodes > 1500;

const KEYS = "Arrow keys visit nodes, Shift and arrows their edges, and Enter applies the tool. M moves a node.";
const CARRY_PIXELS = 12;
const NOWHERE = { node: -1, edge: -1 };

/** @param {NetworkViewProps} props */
export function NetworkView(props) {
  const [open, own] = [useNetwork(), useCamera()];
  const { network: given = open, look = {}, onNode, onEdge, describe, clock, bare, camera = own } = props;
  const [dragged, setDragged] = useState(/** @type {{ id: string, x: number, y: number } | null} */ (null));
  const [pointed, setPointed] = useState({ ...NOWHERE, on: "" });
  const [focused, setFocused] = useState({ ...NOWHERE, on: "" });
  const network = useMemo(() => withMoves(given, dragged ? [dragged] : []), [given, dragged]);
  const bounds = useMemo(() => boundsOf(given.x, given.y), [given]);
  const [backdrop, exportBackdrop] = useMemo(() => [new Backdrop(), new Backdrop()], []);
  const [plainEdges, keptNodes] = useMemo(() => /** @type {const} */ ([new Layer(), new NodeLayer()]), []);
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const lastView = useRef(/** @type {View | null} */ (null));
  const [hover, focus] = [pointed, focused].map((mark) => (mark.on === given.hash ? mark : NOWHERE));
  const marked = hover.node >= 0 || hover.edge >= 0 ? hover : focus;

  /** @param {number} node */
  const focusOn = (node, edge = -1) => setFocused({ node, edge, on: given.hash });
  /** @param {Point} point @returns {Hit} */
  const hitAt = (point) => ({ ...point, node: nodeAt(network, point), edge: () => edgeAt(network, point) });
  /** What a tap would act on. With only edges to act on, a node is in the way only right under the pointer. @param {Point} point */
  const targetAt = (point) => {
    const node = onEdge && !onNode ? nodeAt(network, point, 0) : nodeAt(network, point);
    return { node, edge: node < 0 && onEdge ? edgeAt(network, point) : -1 };
  };

  /** @param {Point} point */
  function onTap(point) {
    const { node, edge } = targetAt(point);
    drop(dragged); // a node that the keys were carrying
    // After a tap that acts, the card would hide what happens next.
    focusOn(onNode ? -1 : node);
    setPointed({ node, edge, on: onNode ? "" : given.hash });
    if (props.onTap) props.onTap(hitAt(point));
    else if (node >= 0) onNode?.(node);
    else if (edge >= 0) onEdge?.(edge);
    else props.onBlank?.(hitAt(point));
  }

  /** @param {Point | null} point */
  function onHover(point) {
    const target = point && !point.touch ? targetAt(point) : NOWHERE;
    if (target.node !== pointed.node || target.edge !== pointed.edge) setPointed({ ...target, on: given.hash });
  }

  /** @param {Point} start @returns {import("./gestures.js").Drag<Point> | undefined} */
  function onDrag(start) {
    onHover(null);
    const drag = props.onDrag?.(hitAt(start));
    if (drag)
      return { move: (point) => drag.move?.(hitAt(point)), end: (point) => drag.end?.(hitAt(point)), cancel: drag.cancel };
    // Where nodes are specks there is always one under the pointer, and the drag must pan.
    const v = given === open && unitOf(network, start.view) >= 2.7 ? nodeAt(network, start, start.touch ? 6 : 2) : -1;
    if (v < 0) return undefined;
    /** @param {Point} point */
    const moveAt = (point) => moveOf(given.ids[v], given.x[v] + point.x - start.x, given.y[v] + point.y - start.y, start.view);
    return { move: (point) => setDragged(moveAt(point)), cancel: () => drop(null), end: (point) => drop(moveAt(point)) };
  }

  /** Ends a drag, with the node in a new place or else in its old one. @param {typeof dragged} move */
  function drop(move) {
    if (move) change({ moved: [...work.get().scenario.moved.filter(({ id }) => id !== move.id), move] });
    setDragged(null);
  }

  /** Focuses a node, and brings it into view. @param {number} v @param {View | null} view */
  function visit(v, view) {
    setPointed({ ...NOWHERE, on: "" });
    focusOn(v);
    if (!view) return;
    const [x, y] = [view.x(network.x[v]), view.y(network.y[v])];
    const closer = 5 / (0.27 * network.spacing * view.scale);
    if (closer > 2) camera.moveTo({ x: network.x[v], y: network.y[v], zoom: camera.pose.get().zoom * closer });
    else if (x < 10 || y < 10 || x > view.width - 10 || y > view.height - 10) camera.moveTo({ x: network.x[v], y: network.y[v] });
  }

  /** M picks the focused node up, arrows carry it, and any other key puts it down, or back if that is Escape. @param {string} key @param {View} view */
  function carry(key, view) {
    const v = focus.node;
    if (v < 0 || given !== open || key === "Shift" || (!dragged && key.toLowerCase() !== "m")) return false;
    const [right, down] = (ARROWS[key] ?? [0, 0]).map((way) => (way * CARRY_PIXELS) / view.scale);
    if (!dragged || ARROWS[key]) setDragged(moveOf(given.ids[v], network.x[v] + right, network.y[v] + down, view));
    else drop(key === "Escape" ? null : dragged);
    return key !== "Tab";
  }

  /** @param {KeyboardEvent} event @param {View} view */
  function onKey({ key, shiftKey }, view) {
    const { node, edge } = focus;
    if (network.nodes === 0) return false;
    if (carry(key, view)) return true;
    if (ARROWS[key] && node < 0) visit(network.byDegree()[0], view);
    else if (ARROWS[key] && !shiftKey) visit(nodeToward(network, node, ARROWS[key]), view);
    else if (ARROWS[key]) {
      const edges = network.edgesAt(node);
      focusOn(node, edges.at((edges.indexOf(edge) + ARROWS[key][0] + ARROWS[key][1]) % edges.length) ?? -1);
    } else if (key === "Enter" && edge >= 0) onEdge?.(edge);
    else if (key === "Enter" && node >= 0) onNode?.(node);
    else if (key === "Escape" && node >= 0) focusOn(-1);
    else return false;
    return true;
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  function draw(context, view) {
    const scene = new Scene(context, view, network);
    const cached = isLarge(network) && !(view.vectors && network.nodes + network.edges <= MOST_VECTORS);
    if (cached) (view.exporting ? exportBackdrop : backdrop).paint(new Scene(context, view, given));
    if (cached || look.edge || view.exporting || network.edges < 500) paintEdges(scene, look, cached);
    else plainEdges.paint(scene, (own) => paintEdges(own, look, false));
    if (!view.exporting) paintMarkedEdges(scene, dragged ? { node: given.find(dragged.id), edge: -1 } : marked);
    look.under?.(scene);
    const styles = network.ids.map((_, v) => look.node?.(v) ?? NODE.plain);
    if (cached) scene.styled(styles, (v) => styles[v] !== NODE.plain);
    else if (view.exporting || view.moving || network.nodes < 400) scene.styled(styles);
    else keptNodes.paint(scene, styles);
    look.over?.(scene);
    if (look.label !== false) paintLabels(scene, look.label ?? network.name);
    if (view.exporting) return;
    lastView.current = view;
    Object.assign(context.canvas, { locate: (/** @type {string} */ id) => locate(scene, id) });
    if (focus.node >= 0) scene.halo(focus.node, "accent");
    if (card.current && marked.node >= 0) placeCard(card.current, scene, marked.node);
  }

  /** @param {number} v */
  function onFind(v) {
    visit(v, lastView.current);
    card.current?.parentElement?.querySelector("canvas")?.focus();
  }

  const acts = (hover.node >= 0 && onNode) || hover.edge >= 0;
  const label = `${props.label ?? "The network"}: ${count(network.nodes, "node")}, ${count(network.edges, "edge")}. ${KEYS}`;
  return html`<${Surface} bounds=${bounds} frame=${given.frame} camera=${camera} clock=${clock} draw=${draw} label=${label} bare=${bare}
      cursor=${acts ? "pointer" : (props.cursor ?? "grab")} onTap=${onTap} onHover=${onHover} onDrag=${onDrag} onKey=${onKey}>
    <div ref=${card} class=${marked.node >= 0 && !dragged ? "card" : "card empty"} aria-live="polite">
      ${marked.node >= 0 && html`<${CardText} network=${network} mark=${marked} describe=${describe} />`}
    </div>
    <p class="key-hint" aria-hidden="true">${dragged ? "Arrows move it. Enter puts it down." : `Arrows visit nodes.${onNode || onEdge ? " Enter taps." : ""} Press ? for more.`}</p>
    ${!bare && html`<${NodeSearch} network=${network} onFind=${onFind} />`}
    ${props.children}
  <//>`;
}

/** A node's new place, rounded to a pixel or finer, which keeps links short. @param {string} id @param {number} x @param {number} y @param {View} view */
function moveOf(id, x, y, view) {
  const step = 10 ** Math.floor(Math.log10(1 / view.scale));
  /** @param {number} value */
  const round = (value) => Number((Math.round(value / step) * step).toPrecision(7));
  return { id, x: round(x), y: round(y) };
}

/** @param {{ network: Network, mark: typeof NOWHERE, describe?: (v: number) => string }} props */
function CardText({ network, mark: { node, edge }, describe }) {
  if (edge >= 0)
    return html`<b>${network.name(network.from[edge])} ${network.directed ? "→" : "–"} ${network.name(network.to[edge])}</b>`;
  const sentence = describe?.(node);
  return html`<b>${network.name(node)}</b> <small>${count(network.degree[node], "link")}</small>${sentence && html`<p>${sentence}</p>`}`;
}

/** Where a node is in the window, for scripts and tests that point at it. @param {Scene} scene @param {string} id */
function locate(scene, id) {
  const [v, box] = [scene.network.find(id), scene.context.canvas.getBoundingClientRect()];
  return v < 0 ? undefined : { x: box.left + scene.x(v), y: box.top + scene.y(v) };
}

/** @param {HTMLElement} card @param {Scene} scene @param {number} v */
function placeCard(card, scene, v) {
  const gap = scene.radius(v) + 14;
  const above = scene.y(v) - gap - card.offsetHeight;
  const left = Math.max(4, Math.min(scene.view.width - card.offsetWidth - 4, scene.x(v) - card.offsetWidth / 2));
  card.style.translate = `${Math.round(left)}px ${Math.round(above > 4 ? above : scene.y(v) + gap)}px`;
}

/** @param {Scene} scene @param {Look} look @param {boolean} cached */
function paintEdges(scene, { edge }, cached) {
  if (cached && !edge) return;
  const { from, to, directed, edges, nodes } = scene.network;
  const plain = { ...EDGE.plain, alpha: Math.max(0.25, Math.min(1, 4.5 / (edges / nodes), Math.sqrt(6000 / edges))) };
  /** @type {Map<EdgeStyle, number[]>} */
  const groups = new Map([[plain, []]]);
  for (let e = 0; e < edges; e++) {
    const style = edge?.(e) ?? plain;
    if (style === plain && cached) continue;
    addTo(groups, style, from[e]);
    addTo(groups, style, to[e]);
  }
  for (const [style, pairs] of groups) scene.links(pairs, { arrow: directed, ...style });
}

/** @param {Scene} scene @param {typeof NOWHERE} mark */
function paintMarkedEdges(scene, { node, edge }) {
  const { from, to, directed, edgesAt } = scene.network;
  const edges = edge >= 0 ? [edge] : node >= 0 ? Array.from(edgesAt(node)) : [];
  const style = edge >= 0 ? { color: "accent", width: 4 } : { color: "accent", width: 1.6, alpha: 0.7 };
  scene.links(
    edges.flatMap((e) => [from[e], to[e]]),
    { ...style, arrow: directed },
  );
}
