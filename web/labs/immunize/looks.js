// How a plan, and the attack on it, are painted.
import { cascadeLook } from "../../canvas/cascade.js";
import { isLarge } from "../../canvas/network-view.js";
import { EDGE, NODE } from "../../canvas/scene.js";
import { color } from "../../state/theme.js";
import { endsOf } from "./settings.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { NodeStyle, Scene } from "../../canvas/scene.js" */
/** @import { SpreadTrace } from "../../generated/operations.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Unit } from "./settings.js" */

const LEVELS = 10;
/** @type {NodeStyle} */
const VACCINATED = { ...NODE.immune, least: 2.6 };
/** @type {NodeStyle[]} */
const DOSES = Array.from({ length: LEVELS + 1 }, (_, i) => ({ ...VACCINATED, least: (2.6 * i) / LEVELS, part: i / LEVELS }));
/** @type {NodeStyle} */
export const GLOW = { fill: "active", alpha: 0.3 };

/** @type {Record<Unit, import("../../ui/legend.js").LegendItem>} */
export const PROTECTION = {
  nodes: { label: "Vaccinated", node: VACCINATED },
  doses: { label: "Dose", node: DOSES[LEVELS / 2] },
  arcs: { label: "Weakened, at the end that it leaves; bolder is more", edge: EDGE.cut },
};

/** Paints the half of each weakened arc that is next to its tail. @param {Scene} scene @param {ArrayLike<number>} shares */
function paintArcs(scene, shares) {
  const { context, network } = scene;
  const reach = network.directed ? 1 : 0.5;
  const thin = Math.min(1, 0.35 + scene.unit / 10);
  context.save();
  context.strokeStyle = color("immune");
  context.setLineDash([4, 2]);
  for (let arc = 0; arc < shares.length; arc++) {
    if (shares[arc] < 0.02) continue;
    const [u, v] = endsOf(network, arc);
    if (!scene.visible(u, isLarge(network) ? 24 : Infinity)) continue;
    context.lineWidth = (1.1 + 2.5 * shares[arc]) * thin * scene.view.weight;
    context.globalAlpha = 0.5 + 0.5 * shares[arc];
    context.beginPath();
    context.moveTo(scene.x(u), scene.y(u));
    context.lineTo(scene.x(u) + reach * (scene.x(v) - scene.x(u)), scene.y(u) + reach * (scene.y(v) - scene.y(u)));
    context.stroke();
  }
  context.restore();
}

/** From afar, thousands of arcs are one blot. So each tail gets a square, as large as the number cut there. @param {Scene} scene @param {ArrayLike<number>} shares */
function paintTails(scene, shares) {
  const { context, network } = scene;
  const cut = new Float32Array(network.nodes);
  for (let arc = 0; arc < shares.length; arc++) if (shares[arc] > 0) cut[endsOf(network, arc)[0]] += shares[arc];
  context.save();
  context.fillStyle = color("immune");
  context.globalAlpha = 0.7;
  cut.forEach((sum, v) => {
    const side = Math.min(12, (0.5 + 0.6 * scene.unit) * Math.sqrt(sum));
    if (side > 0.6 && scene.visible(v)) context.fillRect(scene.x(v) - side / 2, scene.y(v) - side / 2, side, side);
  });
  context.restore();
}

/** A glow around each node, as strong as its chance of being reached. @param {Scene} scene @param {Float32Array} chances */
function paintGlow(scene, chances) {
  const { context } = scene;
  context.save();
  context.fillStyle = color("active");
  chances.forEach((chance, v) => {
    if (chance < 0.02 || !scene.visible(v)) return;
    context.globalAlpha = 0.08 + 0.32 * chance;
    context.beginPath();
    context.arc(scene.x(v), scene.y(v), scene.radius(v) + (3 + 1.1 * scene.unit) * Math.sqrt(chance), 0, 2 * Math.PI);
    context.fill();
  });
  context.restore();
}

/**
 * @param {Network} network
 * @param {Unit} unit
 * @param {ArrayLike<number> | undefined} shares
 * @param {{ attack?: string[], chances?: Float32Array }} [threat]
 * @returns {Look & { node: NonNullable<Look["node"]> }}
 */
export function planLook(network, unit, shares, { attack = [], chances } = {}) {
  const seeds = new Set(network.findAll(attack));
  /** @param {number} v */
  const protection = (v) => {
    const share = (unit !== "arcs" && shares?.[v]) || 0;
    return share < 0.02 ? undefined : unit === "nodes" ? VACCINATED : DOSES[Math.ceil(LEVELS * share - 1e-3)];
  };
  return {
    node: (v) => protection(v) ?? (seeds.has(v) ? NODE.seed : undefined),
    under(scene) {
      if (unit === "arcs" && shares) (isLarge(network) && scene.unit < 3 ? paintTails : paintArcs)(scene, shares);
      if (chances) paintGlow(scene, chances);
    },
    over(scene) {
      for (const v of seeds) if (unit === "doses" && protection(v)) scene.halo(v, "active");
    },
  };
}

/** A run over a plan, in which a dosed node can still fall. @param {Network} network @param {SpreadTrace} trace @param {{ time: number }} clock @param {Look} plan @returns {Look} */
export function runLook(network, trace, clock, plan) {
  const look = cascadeLook(network, trace, clock, { ...plan, node: (v) => (trace.round[v] < 0 ? plan.node?.(v) : undefined) });
  return { ...look, node: (v) => look.node?.(v) ?? plan.node?.(v) };
}

/** How many a run has reached by a round. @param {SpreadTrace} trace @param {number} round */
export const reachedBy = ({ active }, round) => active[Math.min(round, active.length - 1)];
