// The four panels: a frame of the trace, and the bar beside each node.
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useCamera } from "../../canvas/camera.js";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { color, reducedMotion } from "../../state/theme.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Pane, Panes } from "../../ui/workspace.js";

/** @import { Scene } from "../../canvas/scene.js" */
/** @import { CouplingResult } from "../../generated/operations.js" */
/** @typedef {ReturnType<typeof panelsAt>[number]} Panel */

const PANELS = [
  { name: "A", from: "A₀", phases: [1, 2] },
  { name: "B", from: "B₀", phases: [1, 3] },
  { name: "C", from: "A₀ ∩ B₀", phases: [1] },
  { name: "D", from: "A₀ ∪ B₀", phases: [1, 2, 3] },
];

/** Up to this many nodes have large bars, which show while empty. */
const FEW = 12;
const MOST_NAMED = 16;

/** @param {import("../../state/network.js").Network} network @param {number} v */
const listens = ({ directed, to }, v) => !directed || to.includes(v);

/** A seed that its phase has not added yet. */
export const WAITING = { fill: "node", stroke: "active", ring: "active", least: 3, layer: 2 };

/** Replays the changes up to a frame. @param {CouplingResult | undefined} result @param {number} nodes @param {number} frame */
function panelsAt(result, nodes, frame) {
  const panels = PANELS.map(() => ({
    active: new Uint8Array(nodes),
    culprit: new Uint8Array(nodes),
    below: new Float32Array(nodes),
    above: new Float32Array(nodes),
  }));
  const changes = result?.changes;
  for (let i = 0; changes && changes.frame[i] <= frame; i++) {
    for (const field of /** @type {const} */ (["active", "culprit", "below", "above"])) {
      panels[changes.panel[i]][field][changes.node[i]] = changes[field][i];
    }
  }
  return panels;
}

/** @param {Scene} scene @param {Panel} now @param {Panel} next @param {number} share of the way between them @param {(v: number) => number | undefined} thresholdOf @param {(v: number) => boolean} isSeed */
function paintBars(scene, now, next, share, thresholdOf, isSeed) {
  const { context, network } = scene;
  const tall = Math.min(network.nodes <= FEW ? 54 : 22, 0.62 * network.spacing * scene.view.scale) * scene.view.weight;
  if (tall < 8) return;
  const wide = Math.max(3.5, tall / 5);
  for (let v = 0; v < network.nodes; v++) {
    const [below, above] = [
      now.below[v] + share * (next.below[v] - now.below[v]),
      now.above[v] + share * (next.above[v] - now.above[v]),
    ];
    if (isSeed(v) || !scene.visible(v) || (below + above === 0 && !(network.nodes <= FEW && listens(network, v)))) continue;
    const [x, top] = [scene.x(v) + scene.radius(v) + 0.4 * wide + 1, scene.y(v) - tall / 2];
    /** @param {string} name @param {number} from @param {number} length both as shares of the bar, from its top */
    const fill = (name, from, length) => {
      context.fillStyle = color(name);
      context.fillRect(x, top + from * tall, wide, length * tall);
    };
    fill("line", 0, 1);
    fill("active", 1 - below, below);
    fill("accent", 0, above);
    const theta = thresholdOf(v);
    if (theta === undefined) continue;
    context.fillStyle = color("ink");
    context.fillRect(x - 0.25 * wide, top + (1 - theta) * tall - 1, 1.5 * wide, 2);
  }
}

/**
 * @param {object} props
 * @param {import("../../state/network.js").Network} props.network
 * @param {CouplingResult | undefined} props.result
 * @param {import("../../ui/playback.js").Clock} props.clock
 * @param {string[][]} props.seeds of A and of B
 * @param {boolean} props.revealed all thresholds show
 * @param {number[]} [props.weights] to write on the edges
 * @param {(set: "a" | "b", id: string) => void} props.onSeed
 */
export function Panels({ network, result, clock, seeds, revealed, weights, onSeed }) {
  const camera = useCamera();
  // The views fit the nodes alone; a little more room keeps their bars in sight.
  useLayoutEffect(() => camera.moveTo({ zoom: network.nodes <= FEW ? 0.8 : 1 }), [network.frame]);
  const { step } = clock;
  const [now, next] = useMemo(
    () => [step, step + 1].map((frame) => panelsAt(result, network.nodes, frame)),
    [result, network.nodes, step],
  );
  const [a, b] = seeds.map((ids) => new Set(network.findAll(ids)));
  const seeded = [a, b, new Set([...a].filter((v) => b.has(v))), new Set([...a, ...b])];
  const frame = result?.frames[step];

  /** @param {number} i */
  function pane(i) {
    const { name, from, phases } = PANELS[i];
    const panel = now[i];
    /** @param {number} v */
    const thresholdOf = (v) => (revealed || panel.active[v] ? result?.theta[v] : undefined);
    const look = {
      node: (/** @type {number} */ v) =>
        seeded[i].has(v) ? (panel.active[v] ? NODE.seed : WAITING) : panel.active[v] ? NODE.active : undefined,
      label: network.nodes > MOST_NAMED ? /** @type {const} */ (false) : undefined,
      /** @param {Scene} scene */
      over(scene) {
        for (const [e, weight] of weights?.entries() ?? []) {
          const [u, v] = [network.from[e], network.to[e]];
          const along = listens(network, u) ? 0.62 : 0.5; // clear of the bar beside u
          scene.text(number(weight), scene.x(u) + along * (scene.x(v) - scene.x(u)), (scene.y(u) + scene.y(v)) / 2);
        }
        const share = reducedMotion.matches ? 0 : Math.max(0, clock.time - step) ** 2;
        paintBars(scene, panel, next[i], Math.min(1, share), thresholdOf, (v) => seeded[i].has(v));
        for (let v = 0; v < network.nodes; v++) if (panel.culprit[v]) scene.halo(v, "bad", [4, 3]);
      },
    };
    /** @param {number} v */
    function describe(v) {
      if (seeded[i].has(v)) return panel.active[v] ? "A seed." : "A seed that is added in a later phase.";
      const theta = thresholdOf(v);
      const fills = `Filled to ${number(panel.below[v])} from below${panel.above[v] > 0 ? `, and by ${number(panel.above[v])} from above` : ""}.`;
      return `${fills} Its threshold is ${theta === undefined ? "hidden" : number(theta)}.${panel.culprit[v] ? " It breaks an invariant." : ""}`;
    }
    const size = frame && [frame.a, frame.b, frame.c, frame.d][i];
    const title = html`${name}, from ${from}${frame && html`<span class="coupling-size">${!phases.includes(frame.phase) && "waits at "}${number(size ?? 0)}</span>`}`;
    return html`<${Pane} title=${title}>
      <${NetworkView} bare network=${network} camera=${camera} clock=${clock} look=${look} describe=${describe} label=${`Panel ${name}`}
        onNode=${i < 2 ? (/** @type {number} */ v) => onSeed(i === 0 ? "a" : "b", network.ids[v]) : undefined} />
    <//>`;
  }
  return html`<${Panes}>${PANELS.map((_, i) => pane(i))}<//>`;
}
