// The band under the network, and the panel that lists each bound.

import { Chosen } from "../../network/models.js";
import { useNetwork } from "../../state/scenario.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { count, margin, number, tenths } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Outcome, OwnNotes, Stat } from "../../ui/results.js";

/** @import { BoundsResult, CompareResult, SpreadResult } from "../../generated/operations.js" */
/** @import { Task } from "../../engine/hooks.js" */

const LOWER = /** @type {const} */ ([
  ["paths", "Heaviest paths"],
  ["lb1", "LB1: one step"],
  ["lb2", "LB2: two steps"],
  ["lb3", "LB3: three steps"],
]);
const UPPER = /** @type {const} */ ([
  ["product", "Product"],
  ["ub", "UB: all walks"],
  ["ratio", "Ratio"],
  ["spectral", "Spectral"],
]);

/** A bound is rounded away from the spread, so that what is shown still holds. @param {number} value @param {(x: number) => number} round */
function outward(value, round, digits = value < 100 ? 1 : 0) {
  return number(round(Number((10 ** digits * value).toFixed(6))) / 10 ** digits, digits);
}

/** @param {{ bounds: Task<BoundsResult>, spread: Task<SpreadResult> }} props */
export function Band({ bounds, spread }) {
  const { nodes } = useNetwork();
  const [range, fresh] = [bounds.result ?? bounds.last, spread.result ?? spread.partial];
  if (!range) return html`<div class="transport bounds-band" />`;
  const mean = (fresh ?? spread.last)?.mean;
  // The scale moves in powers of two, so that most taps move the band and not the ruler.
  const end = Math.min(nodes, 2 ** Math.ceil(Math.log2(Math.max(32, 1.5 * range.upper)))) || 1;
  /** @param {number} value */
  const at = (value) => `${Math.min(100, (100 * value) / end)}%`;
  const [lower, upper] = [outward(range.lower, Math.floor), outward(range.upper, Math.ceil)];
  return html`<div class=${bounds.result ? "transport bounds-band" : "transport bounds-band stale"} role="img" aria-label=${`The spread is between ${lower} and ${upper}`}>
    <span>0</span>
    <div class="ruler">
      <div class="between" style=${{ left: at(range.lower), width: at(range.gap) }}><b>${lower}</b><b>${upper}</b></div>
      ${mean !== undefined && html`<div class=${fresh ? "mean" : "mean stale"} style=${{ left: at(mean) }}><span>simulated ${number(mean)}</span></div>`}
    </div>
    <span style=${{ visibility: range.upper > 0.9 * end ? "hidden" : undefined }}>${number(end)}</span>
  </div>`;
}

/**
 * @param {{ bounds: Task<BoundsResult>, spread: Task<SpreadResult>, steps: Task<BoundsResult>, simulated: Task<CompareResult>,
 *   optimiser: import("../../network/optimiser.js").Optimiser }} props
 */
export function Results({ bounds, spread, steps, simulated, optimiser }) {
  const network = useNetwork();
  // Until the new bounds come, the dimmed panel stays whole, which spares the tap's frame a layout.
  const estimate = bounds.result ? (spread.result ?? spread.partial) : spread.last;
  /** @param {BoundsResult} result */
  const told = (result) => {
    const digits = result.lower < 10 ? 2 : result.lower < 100 ? 1 : 0;
    /** @param {typeof LOWER | typeof UPPER} names @param {string} color @param {(x: number) => number} round */
    const bars = (names, color, round) =>
      names.flatMap(([field, label]) => {
        const value = result[field];
        return value === undefined || value > network.nodes + 1e-6
          ? []
          : [{ label, value, color, text: outward(value, round, digits) }];
      });
    const middle = {
      label: "Simulated",
      color: "you",
      strong: true,
      value: estimate?.mean ?? 0,
      interval: estimate?.interval,
      text: estimate ? number(estimate.mean, digits) : "…",
    };
    return html`<${Stat} value=${`${outward(result.lower, Math.floor)} to ${outward(result.upper, Math.ceil)}`}>reached on average, for certain<//>
      <p class="note">${!estimate ? "Simulating…" : !estimate.exact && `${count(estimate.runs, "run")} give ${number(estimate.mean)} ${margin(estimate)}.`}</p>
      <${Bars} bars=${[...bars(LOWER, "series3", Math.floor), middle, ...bars(UPPER, "best", Math.ceil)]} />
      <${OwnNotes} of=${result} />`;
  };
  /** @param {BoundsResult} result */
  const growth = ({ byBudget }) => {
    const { k = [], lower = [], upper = [] } = byBudget ?? {};
    const means = (steps.result ? simulated.result : bounds.result ? undefined : simulated.last)?.strategies[0].byBudget;
    const series = [
      { kind: "band", x: k, y: lower, low: lower, high: upper, color: "best" },
      { label: "Upper", x: k, y: upper, color: "best" },
      { label: "Lower", x: k, y: lower, color: "series3" },
      means && {
        label: "Simulated",
        ...estimateSeries(means),
        x: means.map((_, i) => i + 1),
        kind: means.length > 20 ? "line" : "both",
        color: "you",
        strong: true,
      },
    ];
    return html`<${Chart} title="As your seeds are added" x=${{ label: "Seeds", whole: true }} y=${{ label: "Reached" }} series=${series} />`;
  };
  const { choice } = optimiser;
  const gains = choice?.gains?.map((value, i) => ({
    label: network.name(network.find(choice.seeds[i])),
    value,
    text: `+${tenths(value)}`,
    color: "best",
  }));
  return html`<${Section} title="The bounds"><${Outcome} of=${bounds}>${told}<//><//>
    ${
      (choice || optimiser.task.error || optimiser.task.cancelled) &&
      html`<${Section} title="Greedy on the bound">
        <${Chosen} optimiser=${optimiser} />
        ${choice && gains && html`<${Bars} bars=${gains} /><p class="note">What ${gains.length < choice.seeds.length ? "the first seeds" : "each seed"} added to the bound, from ${count(choice.evaluations ?? 0, "evaluation")} and no simulation.</p>`}
      <//>`
    }
    ${
      Boolean((bounds.result ?? bounds.last)?.seeds.length) &&
      !spread.error &&
      html`<${Section}><${Outcome} of=${{ ...steps, running: !bounds.error && !spread.cancelled && !steps.result }}>${growth}<//><//>`
    }`;
}
