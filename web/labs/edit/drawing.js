// The network on its canvas, with the selection, the numbers and the drag that is under way.
import { useMemo, useRef, useState } from "preact/hooks";
import { useCamera } from "../../canvas/camera.js";
import { choicesLook } from "../../canvas/cascade.js";
import { NetworkView } from "../../canvas/network-view.js";
import { useDraft } from "../../editing/draft.js";
import { textOf } from "../../editing/numbers.js";
import { useSelection } from "../../editing/selection.js";
import { withMoves } from "../../state/network.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { color } from "../../state/theme.js";
import { html } from "../../ui/html.js";
import { onDrag, onEdge, onNode, onTap, TOOLS } from "./tools.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { Scene } from "../../canvas/scene.js" */
/** @import { Point } from "../../canvas/surface.js" */
/** @import { Numbers } from "../../editing/numbers.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Gesture } from "./tools.js" */

export const SELECTED = { fill: "accent", least: 2, layer: 1 };
const SELECTED_EDGE = { color: "accent", width: 2.6 };
/** Stronger than elsewhere, so that arrowheads read. */
const DRAWN_EDGE = { color: "haze", width: 1.5 };
const MOST_DRAWN_EDGES = 150;
const NEW_NODE_RADIUS = 7;
/** More weights, or more selected edges, than these would only hide the drawing and slow it. */
const MOST_WEIGHTS = 150;
const MOST_SELECTED_EDGES = 4000;

/** A view forgets its keyboard focus when the hash changes, so this keeps one hash for as long as nodes and edges are only added. @param {Network} network */
function useSteadyHash(network) {
  const last = useRef({ network, hash: network.hash });
  return useMemo(() => {
    const { network: before, hash } = last.current;
    const grown = network.edges >= before.edges && before.ids.every((id, v) => network.ids[v] === id);
    last.current = { network, hash: grown ? hash : `${hash.slice(0, 8)} ${performance.now()}` };
    return { ...network, hash: last.current.hash };
  }, [network]);
}

/** @param {Scene} scene @param {Gesture} gesture */
function paintGesture(scene, { edge, lasso }) {
  const { context, view, network } = scene;
  const [u, v] = [edge?.from, edge?.to].map((id) => (id === undefined ? -1 : network.find(id)));
  if (u >= 0) scene.halo(u, "accent");
  if (u >= 0 && v >= 0) {
    scene.halo(v, "accent");
    scene.links([u, v], { ...SELECTED_EDGE, arrow: network.directed });
  }
  const path = lasso ?? (edge && u >= 0 && v < 0 ? [{ x: network.x[u], y: network.y[u] }, edge] : []);
  context.save();
  context.strokeStyle = context.fillStyle = color("accent");
  context.lineWidth = 1.6;
  context.setLineDash([5, 4]);
  context.beginPath();
  for (const { x, y } of path) context.lineTo(view.x(x), view.y(y));
  if (lasso) context.closePath();
  context.stroke();
  if (edge && v < 0) {
    context.beginPath();
    context.arc(view.x(edge.x), view.y(edge.y), NEW_NODE_RADIUS, 0, 2 * Math.PI);
    context.stroke();
  }
  context.globalAlpha = 0.1;
  context.fill("evenodd");
  context.restore();
}

/** Writes the weights on the edges in view, if they are few. @param {Scene} scene @param {Network} stored @param {ArrayLike<number>} weight */
function paintWeights(scene, { ids, from, to, directed, edges }, weight) {
  if (scene.unit < 5) return;
  const shown = [];
  for (let e = 0; e < edges && shown.length <= MOST_WEIGHTS; e++) {
    const [u, v] = [scene.network.find(ids[from[e]]), scene.network.find(ids[to[e]])];
    if (scene.visible(u) && scene.visible(v)) shown.push([e, u, v]);
  }
  const along = directed ? 0.66 : 0.5; // nearer the head, so that opposite arrows keep theirs apart
  for (const [e, u, v] of shown.length > MOST_WEIGHTS ? [] : shown) {
    const [dx, dy] = [scene.x(v) - scene.x(u), scene.y(v) - scene.y(u)];
    if (Math.hypot(dx, dy) > 50) scene.text(textOf(weight[e], 3), scene.x(u) + along * dx, scene.y(u) + along * dy, { size: 10 });
  }
}

/** @param {{ tool: string, numbers: Numbers }} props */
export function Drawing({ tool, numbers: { attributes, weight } }) {
  const [stored, draft, camera] = [useNetwork(), useSteadyHash(useDraft()), useCamera()];
  const { seeds, immunized, cut } = useScenario();
  const [gesture, setGesture] = useState(/** @type {Gesture} */ ({}));
  const network = useMemo(() => withMoves(draft, gesture.moves ?? []), [draft, gesture.moves]);
  const { nodes, edges } = useSelection(draft);
  const choices = useMemo(() => choicesLook(draft, { seeds, immunized, cut }), [draft, seeds, immunized, cut]);
  const marked = useMemo(() => draft.findAll([...seeds, ...immunized]).filter((v) => nodes.has(v)), [choices, nodes]);
  /** @param {number} v @param {number} i the attribute */
  const numberOf = (v, i) => textOf(attributes[i].values?.[stored.find(draft.ids[v])], 4);

  /** @type {Look} */
  const look = {
    node: (v) => choices.node(v) ?? (nodes.has(v) ? SELECTED : undefined),
    edge: draft.edges > MOST_DRAWN_EDGES ? choices.edge : (e) => choices.edge?.(e) ?? DRAWN_EDGE,
    label: (v) => (numberOf(v, 0) ? `${draft.name(v)} (θ ${numberOf(v, 0)})` : draft.name(v)),
    under(scene) {
      const pairs = edges.size > MOST_SELECTED_EDGES ? [] : [...edges].flatMap((e) => [draft.from[e], draft.to[e]]);
      scene.links(pairs, { ...SELECTED_EDGE, alpha: 0.75, arrow: draft.directed });
      paintGesture(scene, gesture);
      if (weight) paintWeights(scene, stored, weight);
    },
    over(scene) {
      for (const v of marked) scene.halo(v, "accent");
    },
  };
  /** @param {number} v */
  const describe = (v) =>
    attributes
      .flatMap(({ name }, i) => (numberOf(v, i) ? [`${name} ${numberOf(v, i)}`] : []))
      .slice(0, 6)
      .join(", ");
  return html`<${NetworkView} network=${network} look=${look} camera=${camera} describe=${describe} cursor=${TOOLS.find((each) => each.value === tool)?.cursor}
      onNode=${(/** @type {number} */ v) => onNode(tool, v)} onEdge=${(/** @type {number} */ e) => onEdge(tool, e)}
      onTap=${(/** @type {Point} */ point) => onTap(tool, point)} onDrag=${(/** @type {Point} */ start) => onDrag(tool, start, setGesture, camera)}>
    ${draft.nodes === 0 && html`<p class="edit-invitation">${tool === "draw" ? "Tap anywhere to add the first node" : "Choose Draw to add a node"}</p>`}
  <//>`;
}
