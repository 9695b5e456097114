// How one run looks while it plays, and the sentence that says why a node fell. All that is shown comes from the trace.
import { color, reducedMotion } from "../state/theme.js";
import { count, list, percent } from "../ui/format.js";
import { isLarge } from "./network-view.js";
import { EDGE, NODE } from "./scene.js";

/** @import { SpreadTrace } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */
/** @import { Look } from "./network-view.js" */
/** @import { Scene } from "./scene.js" */

/** The outcomes of a try, as engine/spread numbers them. */
const [FAILED, BLOCKED] = [0, 3];
/** The part of a round that pulses take to arrive. */
const FLIGHT = 0.62;

/**
 * The look of a scenario's choices: seeds, immunized nodes and cut edges.
 * @param {Network} network
 * @param {{ seeds?: string[], immunized?: string[], cut?: [string, string][] }} choices
 * @returns {Look & { node: NonNullable<Look["node"]> }}
 */
export function choicesLook(network, { seeds = [], immunized = [], cut = [] }) {
  /** @type {(import("./scene.js").NodeStyle | undefined)[]} */
  const styles = new Array(network.nodes).fill(undefined);
  for (const v of network.findAll(immunized)) styles[v] = NODE.immune;
  for (const v of network.findAll(seeds)) styles[v] = NODE.seed;
  const edges = new Set(cut.map(([from, to]) => network.findEdge(network.find(from), network.find(to))));
  return { node: (v) => styles[v], edge: cut.length > 0 ? (e) => (edges.has(e) ? EDGE.cut : undefined) : undefined };
}

/**
 * The look of a run at the clock's time, where time r is the end of round r. The styles of `base` come first.
 * @param {Network} network @param {SpreadTrace} trace @param {{ time: number }} clock @param {Look} [base]
 * @returns {Look}
 */
export function cascadeLook(network, trace, clock, base = {}) {
  const { round, cause } = trace;
  const pulses = !isLarge(network) && !reducedMotion.matches;
  /** The last round whose tries have arrived. */
  const arrived = () => Math.floor(clock.time + 1 - FLIGHT);
  return {
    ...base,
    node: (v) => base.node?.(v) ?? (round[v] === 0 ? NODE.seed : round[v] > 0 && round[v] <= arrived() ? NODE.active : undefined),
    under(scene) {
      base.under?.(scene);
      const [pairs, upTo] = [/** @type {number[]} */ ([]), arrived()];
      // In a large network the whole tree would bury the nodes, so only the latest round's edges show until the user zooms in.
      const since = isLarge(network) && scene.unit < 3 ? upTo : 1;
      for (let v = 0; v < round.length; v++) if (cause[v] >= 0 && round[v] >= since && round[v] <= upTo) pairs.push(cause[v], v);
      if (pairs.length < 12000) scene.links(pairs, { ...EDGE.carried, alpha: isLarge(network) ? 0.55 : 1, arrow: true });
      if (pulses) paintPulses(scene, trace, clock.time);
    },
    over(scene) {
      if (trace.threshold && scene.unit >= 5) paintMeters(scene, trace, arrived(), base);
      if (pulses) paintBursts(scene, trace, clock.time);
      base.over?.(scene);
    },
  };
}

/** @param {Scene} scene @param {SpreadTrace} trace @param {number} time */
function paintPulses(scene, { tries }, time) {
  const { context } = scene;
  const now = Math.ceil(time);
  const phase = time - now + 1;
  if (phase >= 1) return;
  const flown = Math.min(1, phase / FLIGHT);
  const eased = flown * flown * (3 - 2 * flown);
  context.save();
  context.fillStyle = context.strokeStyle = color("active");
  context.lineWidth = 1.6 * scene.view.weight;
  for (let i = tries.round.indexOf(now); i >= 0 && tries.round[i] === now; i++) {
    const [u, v] = [tries.from[i], tries.to[i]];
    const fails = tries.outcome[i] === FAILED || tries.outcome[i] === BLOCKED;
    const span = Math.hypot(scene.x(v) - scene.x(u), scene.y(v) - scene.y(u)) || 1;
    const t = eased * Math.max(0, 1 - (fails ? scene.radius(v) + 4 : 0) / span);
    const [x, y] = [scene.x(u) + (scene.x(v) - scene.x(u)) * t, scene.y(u) + (scene.y(v) - scene.y(u)) * t];
    const left = flown < 1 ? 1 : 1 - (phase - FLIGHT) / (1 - FLIGHT);
    context.globalAlpha = 0.45 * left;
    context.beginPath();
    context.moveTo(scene.x(u), scene.y(u));
    context.lineTo(x, y);
    context.stroke();
    context.globalAlpha = left;
    context.beginPath();
    context.arc(x, y, 1.2 + 0.25 * scene.unit, 0, 2 * Math.PI);
    context.fill();
  }
  context.restore();
}

/** A ripple around each node as it falls. @param {Scene} scene @param {SpreadTrace} trace @param {number} time */
function paintBursts(scene, { round }, time) {
  const { context } = scene;
  const grown = (time - Math.ceil(time) + 1 - FLIGHT) / (1 - FLIGHT);
  if (grown <= 0 || grown >= 1) return;
  context.save();
  context.strokeStyle = color("active");
  context.globalAlpha = 0.6 * (1 - grown);
  context.lineWidth = 2.5;
  for (let v = 0; v < round.length; v++) {
    if (round[v] !== Math.ceil(time)) continue;
    context.beginPath();
    context.arc(scene.x(v), scene.y(v), scene.radius(v) * (1 + 1.1 * grown), 0, 2 * Math.PI);
    context.stroke();
  }
  context.restore();
}

/** Rings each waiting node with its pressure, and a tick at its threshold. @param {Scene} scene @param {SpreadTrace} trace @param {number} upTo @param {Look} base */
function paintMeters(scene, { round, threshold, tries }, upTo, base) {
  const { context } = scene;
  const pressure = new Float32Array(round.length);
  for (let i = 0; i < tries.to.length && tries.round[i] <= upTo; i++) pressure[tries.to[i]] = tries.pressure?.[i] ?? 0;
  /** @param {number} share */
  const angle = (share) => (Math.min(1, share) - 0.25) * 2 * Math.PI;
  const width = 1.2 + scene.unit / 7;
  context.save();
  for (let v = 0; v < round.length; v++) {
    if ((round[v] >= 0 && round[v] <= upTo) || !scene.visible(v) || base.node?.(v)) continue;
    const [x, y, r, tick] = [scene.x(v), scene.y(v), scene.radius(v) + 1.5 + width / 2, angle(threshold?.[v] ?? 1)];
    context.lineWidth = width;
    for (const [name, share] of /** @type {const} */ ([
      ["line", 1],
      ["active", pressure[v]],
    ])) {
      context.strokeStyle = color(name);
      context.beginPath();
      context.arc(x, y, r, angle(0), angle(share));
      context.stroke();
    }
    context.strokeStyle = color("ink");
    context.lineWidth = 1.5;
    context.beginPath();
    context.moveTo(x + (r - width) * Math.cos(tick), y + (r - width) * Math.sin(tick));
    context.lineTo(x + (r + width) * Math.cos(tick), y + (r + width) * Math.sin(tick));
    context.stroke();
  }
  context.restore();
}

/** Says what has happened to a node by the end of a round. @param {Network} network @param {SpreadTrace} trace @param {number} v @param {number} step */
export function explain(network, { round, cause, threshold, tries }, v, step) {
  if (round[v] === 0) return "A seed: active from the start.";
  const fell = round[v] > 0 && round[v] <= step;
  const mine = [];
  for (let i = 0; i < tries.to.length && tries.round[i] <= step; i++) if (tries.to[i] === v) mine.push(i);
  const names = (/** @type {number[]} */ rows) => list(rows.map((i) => network.name(tries.from[i])));
  if (mine.some((i) => tries.outcome[i] === BLOCKED)) return `Immunized: ${names(mine)} tried in vain.`;
  if (threshold) {
    const sources = network.directed ? network.edgesAt(v).filter((e) => network.to[e] === v).length : network.degree[v];
    const pressure = tries.pressure?.[mine.at(-1) ?? -1] ?? 0;
    const digits = percent(pressure) === percent(threshold[v]) ? 2 : undefined;
    const state = `${mine.length} of ${count(sources, "neighbour")} active, a pressure of ${percent(pressure, digits)}`;
    return fell
      ? `Round ${round[v]}: ${state}; needed ${percent(threshold[v], digits)}.`
      : `${state}; needs ${percent(threshold[v], digits)}.`;
  }
  const failed = mine.filter((i) => tries.outcome[i] === FAILED);
  if (!fell)
    return failed.length > 0
      ? `${names(failed)} tried and failed. Each gets only one try.`
      : "Nobody has tried to pass it on here.";
  const chance = tries.weight[mine.find((i) => tries.from[i] === cause[v] && tries.outcome[i] !== FAILED) ?? -1];
  const others = failed.length > 0 ? ` ${names(failed)} tried and failed.` : "";
  return `Round ${round[v]}: ${network.name(cause[v])} passed it on, with a chance of ${percent(chance)}.${others}`;
}
