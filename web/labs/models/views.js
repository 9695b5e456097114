// How a run of each model looks, and what a node's card says of it. All of it comes from the trace.

import { cascadeLook, explain } from "../../canvas/cascade.js";
import { NODE } from "../../canvas/scene.js";
import { MODELS } from "../../network/models.js";
import { runLegend } from "../../network/runs.js";
import { count, list } from "../../ui/format.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { SpreadTrace } from "../../generated/operations.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Shown } from "../../network/runs.js" */

const EPIDEMIC = [
  { label: "Infectious", node: NODE.active },
  { label: "Recovered", node: NODE.recovered },
];
const RECOVERED_SEED = { ...NODE.recovered, ring: "active", least: 3.5, layer: 3 };

/** @param {Network} network @param {string} model @param {SpreadTrace | undefined} trace @param {import("../../ui/playback.js").Clock} clock @param {Look} choices @returns {Shown} */
export function oneRun(network, model, trace, clock, choices) {
  const legend = runLegend(network, trace, model === "sir" ? EPIDEMIC : undefined);
  if (!trace) return { look: choices, describe: () => "", legend };
  const { recovered, round } = trace;
  /** @param {number} v */
  const node = (v) =>
    recovered && recovered[v] >= 0 && recovered[v] <= clock.step
      ? round[v] === 0
        ? RECOVERED_SEED
        : NODE.recovered
      : choices.node?.(v);
  /** @param {number} v */
  const describe = (v) =>
    choices.node?.(v) === NODE.immune ? "Immunized: it cannot be reached." : story(network, model, trace, v, clock.step);
  return { look: cascadeLook(network, trace, clock, { ...choices, node }), describe, legend };
}

/** @param {Network} network @param {string} model @param {SpreadTrace} trace @param {number} v @param {number} step */
function story(network, model, trace, v, step) {
  const { round, cause, recovered, tries } = trace;
  const fell = round[v] >= 0 && round[v] <= step;
  const triers = () => Array.from(tries.from.filter((_, i) => tries.to[i] === v && tries.round[i] <= step));
  const by = cause[v] >= 0 ? network.name(cause[v]) : "";
  if (recovered) {
    if (!fell) return `Not infected, after ${count(triers().length, "try", "tries")}.`;
    const start = by ? `Infected by ${by} in round ${round[v]}` : "A seed, infectious from the start";
    return `${start}; ${recovered[v] <= step ? `recovered after round ${recovered[v]}` : "still infectious"}.`;
  }
  if (MODELS[model].fixed && fell && round[v] > 0 && !by) return `Round ${round[v]}: joined unprompted, with a threshold of 0.`;
  if (model !== "triggering" || round[v] === 0) return explain(network, trace, v, step);
  if (fell) return `Round ${round[v]}: it was listening to ${by}.`;
  const ignored = triers().map((u) => network.name(u));
  return ignored.length > 0 ? `It is not listening to ${list(ignored)}.` : "None of its neighbours has joined.";
}
