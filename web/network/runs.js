// What the labs that play runs from seeds share: how one run and many look, and their charts.
import { useMemo } from "preact/hooks";
import { choicesLook } from "../canvas/cascade.js";
import { isLarge } from "../canvas/network-view.js";
import { EDGE, NODE, shade } from "../canvas/scene.js";
import { useNetwork, useScenario } from "../state/scenario.js";
import { Chart, histogramSeries } from "../ui/chart.js";
import { downloadCSV, useExport } from "../ui/files.js";
import { percent } from "../ui/format.js";
import { html } from "../ui/html.js";

/** @import { Look } from "../canvas/network-view.js" */
/** @import { SpreadResult, SpreadTrace } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */
/** @import { Series } from "../ui/chart.js" */
/** @typedef {{ look: Look, describe: (v: number) => string, legend: (import("../ui/legend.js").LegendItem | false | undefined)[] }} Shown */

const CHART_HEIGHT = 150;

export const RUN_VIEWS = [
  { value: "one", label: "One run" },
  { value: "many", label: "Many runs", title: "Shade each node by its chance of being reached" },
];

export const CHANCE_RAMP = { label: "Chance of being reached", ramp: /** @type {[string, string]} */ (["0", "100%"]) };

/** A round number of runs that takes about the same time on any network. @param {number} edges @param {number} work */
export const runsOn = (edges, work, least = 50) => Math.max(least, Math.min(10_000, Number((work / (edges + 1)).toPrecision(1))));

/** The look and legend of some seeds, with the scenario's immunized nodes and cut edges. @param {string[]} seeds */
export function useChoices(seeds) {
  const [network, { immunized, cut }] = [useNetwork(), useScenario()];
  const look = useMemo(() => choicesLook(network, { seeds, immunized, cut }), [network, seeds, immunized, cut]);
  const legend = [
    { label: "Seed", node: NODE.seed },
    immunized.length > 0 && { label: "Immunized", node: NODE.immune },
    cut.length > 0 && { label: "Cut", edge: EDGE.cut },
  ];
  return { look, legend };
}

/** @param {Network} network @param {SpreadTrace | undefined} trace @param {Shown["legend"]} [reached] the states of those who caught it */
export const runLegend = (network, trace, reached = [{ label: "Reached", node: NODE.active }]) => [
  ...reached,
  { label: "Not reached", node: NODE.plain },
  { label: isLarge(network) ? "Passed on (a large network has no pulses; zoom in for detail)" : "Passed on", edge: EDGE.carried },
  trace?.threshold &&
    !isLarge(network) && { label: "Ring: pressure, with a tick at the threshold", node: { ...NODE.plain, ring: "active" } },
];

/** Shades the nodes that `base` leaves plain, by their values from 0 to `top`. @param {Network} network @param {Look} base @param {ArrayLike<number>} [values] @returns {Look} */
export function shadedLook(network, base, values, top = 1) {
  // In a large network, faint shades would cover the picture and say nothing.
  const least = top / (isLarge(network) ? 32 : 200);
  return { ...base, node: (v) => base.node?.(v) ?? (values && values[v] > least ? shade(values[v] / top) : undefined) };
}

/** @param {Network} network @param {Look} base @param {import("../engine/hooks.js").Task<SpreadResult>} spread @returns {Shown} */
export function manyRuns(network, base, spread) {
  const chances = (spread.result ?? spread.partial)?.chances?.values;
  return {
    look: shadedLook(network, base, chances),
    describe: (v) => (chances ? `Reached in ${percent(chances[v])} of the runs.` : ""),
    legend: [CHANCE_RAMP],
  };
}

/** @param {{ result: SpreadResult, run?: SpreadTrace, clock: import("../ui/playback.js").Clock, more?: Series }} props */
export function OverTime({ result: { curve, exact }, run, clock, more }) {
  const settled = curve.findIndex((mean) => mean >= 0.995 * curve[curve.length - 1]);
  const mean = Array.from(
    { length: Math.max(run?.active.length ?? 0, settled + 1) },
    (_, round) => curve[Math.min(round, curve.length - 1)],
  );
  const series = [
    !exact && { label: "Mean", y: mean, color: "muted", dashed: true },
    more,
    run && { label: "This run", y: run.active, color: "you", strong: true },
  ];
  return html`<${Chart} title="Reach after each round" height=${CHART_HEIGHT} x=${{ label: "Round", whole: true }} y=${{ label: "Nodes", whole: true }}
    series=${series} cursor=${run && clock.step} onCursor=${(/** @type {number} */ round) => clock.seek(round)} />`;
}

/** @param {{ result: SpreadResult, run?: SpreadTrace, more?: Series }} props */
export function Sizes({ result: { histogram, mean, reached = mean }, run, more }) {
  return html`<${Chart} title="How the runs ended" height=${CHART_HEIGHT} x=${{ label: "Reached in the end", whole: true }} y=${{ label: "Share of runs", format: percent }}
    series=${[histogramSeries(histogram), more]} marks=${[{ x: reached, label: "Mean" }, run && { x: run.active.at(-1), label: "This run", color: "you" }]} />`;
}

/** @param {SpreadResult | undefined} result @param {Record<string, unknown>} parameters */
export function useChancesExport(result, parameters) {
  const { ids } = useNetwork();
  /** @param {SpreadResult} result */
  const save = ({ chances, runs, mean, stderr }) => {
    const rows = ids.map((id, v) => [id, chances?.values[v].toPrecision(4)]);
    return downloadCSV("chances.csv", ["id", "chance"], rows, { ...parameters, runs, mean, stderr });
  };
  useExport("Each node's chance (CSV)", result && (() => save(result)));
}
