// The three ways of looking at the network: one run, many runs, and what each node would add.
import { cascadeLook, explain } from "../../canvas/cascade.js";
import { NODE } from "../../canvas/scene.js";
import { manyRuns, runLegend, shadedLook, useChoices } from "../../network/runs.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { number } from "../../ui/format.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { SpreadTrace } from "../../generated/operations.js" */
/** @import { Shown } from "../../network/runs.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Clock } from "../../ui/playback.js" */

/** @param {Network} network @param {Look} base @param {SpreadTrace | undefined} trace @param {Clock} clock @returns {Shown} */
const oneRun = (network, base, trace, clock) => ({
  look: trace ? cascadeLook(network, trace, clock, base) : base,
  describe: (v) => (trace ? explain(network, trace, v, clock.step) : ""),
  legend: runLegend(network, trace),
});

/** @param {Network} network @param {Look} base @param {Float32Array | undefined} gains @returns {Shown} */
function nextSeed(network, base, gains) {
  const top = gains?.reduce((a, b) => Math.max(a, b), 0) ?? 0;
  return {
    look: shadedLook(network, base, gains, top),
    describe: (v) => (gains ? `As the next seed it would add about ${number(gains[v], 1)}.` : ""),
    legend: [{ label: "Would add", ramp: ["0", number(top, 1)] }],
  };
}

/** @param {string} view @param {import("./tasks.js").Tasks} tasks @param {Clock} clock @returns {Shown} */
export function useView(view, { trace, spread, gains }, clock) {
  const network = useNetwork();
  const { look: base, legend } = useChoices(useScenario().seeds);
  const shown =
    view === "one"
      ? oneRun(network, base, trace.result?.trace, clock)
      : view === "many"
        ? manyRuns(network, base, spread)
        : nextSeed(network, base, gains.result?.gains.values);
  /** @param {number} v */
  const role = (v) =>
    base.node(v) && (base.node(v) === NODE.seed ? "A seed: active from the start." : "Immunized: it cannot be reached.");
  return { look: shown.look, describe: (v) => role(v) ?? shown.describe(v), legend: [...legend, ...shown.legend] };
}
