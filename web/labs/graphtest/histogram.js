// The draws under the null, piling up into a histogram with its rejection region.
import { Chart } from "../../ui/chart.js";
import { html } from "../../ui/html.js";
import { DRAWS, STATISTICS } from "./tasks.js";

/** @import { GraphTestResult } from "../../generated/operations.js" */

export const STEPS = 25;
const ONE_BY_ONE = 10;
const MOST_BARS = 40;

/** How many draws have landed at a step: one at a time, then ever faster. @param {GraphTestResult} result @param {number} step */
export function drawsAt({ runs, trace }, step) {
  if (step >= STEPS || !trace) return runs;
  const known = trace.values.length;
  const rush = ONE_BY_ONE * (known / ONE_BY_ONE) ** ((step - ONE_BY_ONE) / (STEPS - ONE_BY_ONE));
  return Math.min(known, Math.max(step, step > ONE_BY_ONE ? Math.round(rush) : 0));
}

/** @param {{ result: GraphTestResult, step: number }} props */
export function Histogram({ result, step }) {
  const { histogram, statistic, critical, trace } = result;
  const { label, large } = STATISTICS[result.measure];
  // The first value above the border of the rejection region. Bars are aligned to it, so that none straddles it.
  const border = critical === undefined ? undefined : critical + (large ? 0 : 1);
  const all = [...histogram.values, statistic, border ?? statistic];
  const [least, most] = [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))];
  const width = Math.ceil((most - least + 1) / MOST_BARS);
  /** @type {Map<number, number>} */
  const bars = new Map();
  /** @param {number} value @param {number} times */
  const add = (value, times) => {
    const start = (border ?? 0) + width * Math.floor((value - (border ?? 0)) / width);
    bars.set(start, (bars.get(start) ?? 0) + times);
  };
  if (step >= STEPS || !trace) for (const [i, value] of histogram.values.entries()) add(value, histogram.counts[i]);
  else for (const value of trace.values.slice(0, drawsAt(result, step))) add(value, 1);

  const starts = [...bars.keys()];
  const [min, max, top] = [least - width, most + width, 1.3 * Math.max(4, ...bars.values())];
  const region = border !== undefined && {
    kind: /** @type {const} */ ("band"),
    color: "bad",
    x: [border - 0.5, large ? max : min],
    y: [0, 0],
    low: [0, 0],
    high: [top, top],
  };
  const counts = {
    kind: /** @type {const} */ ("bars"),
    width,
    x: starts.map((start) => start + (width - 1) / 2),
    y: [...bars.values()],
    colorOf: (/** @type {number} */ i) => (border !== undefined && starts[i] >= border === large ? "bad" : "other"),
  };
  return html`<${Chart} title="If A were true" x=${{ label: `${label} on B`, whole: true, min, max }}
    y=${{ label: `Number of ${DRAWS[result.method].one}s`, whole: true, max: top }} series=${[region, counts]}
    marks=${[{ x: statistic, label: "Seen", color: "you" }]} />`;
}
