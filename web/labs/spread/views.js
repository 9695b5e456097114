// The three ways of looking at the network: one run, many runs, and what each node would add.
import { useMemo } from "preact/hooks";
import { cascadeLook, choicesLook, explain } from "../../canvas/cascade.js";
import { isLarge } from "../../canvas/network-view.js";
import { EDGE, NODE, shade } from "../../canvas/scene.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { number, percent } from "../../ui/format.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { LegendItem } from "../../ui/legend.js" */

/**
 * @param {string} view
 * @param {import("./tasks.js").Tasks} tasks
 * @param {import("../../ui/playback.js").Clock} clock
 * @returns {{ look: Look, describe: (v: number) => string, legend: (LegendItem | false | undefined)[] }}
 */
export function useView(view, { trace, spread, gains }, clock) {
  const network = useNetwork();
  const { seeds, immunized, cut } = useScenario();
  const choices = useMemo(() => choicesLook(network, { seeds, immunized, cut }), [network, seeds, immunized, cut]);
  const chosen = [
    { label: "Seed", node: NODE.seed },
    immunized.length > 0 && { label: "Immunized", node: NODE.immune },
    cut.length > 0 && { label: "Cut", edge: EDGE.cut },
  ];
  /** @param {number} v */
  const role = (v) =>
    choices.node(v) === NODE.seed ? "A seed: active from the start." : choices.node(v) && "Immunized: it cannot be reached.";

  if (view === "one") {
    const run = trace.result?.trace;
    return {
      look: run ? cascadeLook(network, run, clock, choices) : choices,
      describe: (v) => role(v) ?? (run ? explain(network, run, v, clock.step) : ""),
      legend: [
        ...chosen,
        { label: "Reached", node: NODE.active },
        { label: "Not reached", node: NODE.plain },
        {
          label: isLarge(network) ? "Passed on (a large network has no pulses; zoom in for detail)" : "Passed on",
          edge: EDGE.carried,
        },
        run?.threshold &&
          !isLarge(network) && { label: "Ring: pressure, with a tick at the threshold", node: { ...NODE.plain, ring: "active" } },
      ],
    };
  }

  const many = view === "many";
  const values = many ? (spread.result ?? spread.partial)?.chances?.values : gains.result?.gains.values;
  const top = many ? 1 : (values?.reduce((a, b) => Math.max(a, b), 0) ?? 0);
  // In a large network, faint shades would cover the picture and say nothing.
  const least = isLarge(network) ? top / 32 : 0;
  /** @param {number} value */
  const say = (value) =>
    many ? `Reached in ${percent(value)} of the runs.` : `As the next seed it would add about ${number(value, 1)}.`;
  return {
    look: { ...choices, node: (v) => choices.node(v) ?? (values && values[v] > least ? shade(values[v] / top) : undefined) },
    describe: (v) => role(v) ?? (values ? say(values[v]) : ""),
    legend: [
      ...chosen,
      many ? { label: "Chance of being reached", ramp: ["0", "100%"] } : { label: "Would add", ramp: ["0", number(top)] },
    ],
  };
}
