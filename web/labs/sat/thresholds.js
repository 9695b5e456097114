// Each method's success against density, with the known thresholds.
import { useOp } from "../../engine/hooks.js";
import { awaiting, useRested } from "../../messages/parts.js";
import { RandomSeed } from "../../network/sections.js";
import { estimateSeries } from "../../ui/chart.js";
import { Section, Slider, Toggle } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { Board } from "./board.js";
import { METHODS } from "./formula.js";

/** @import { SatCurveResult } from "../../generated/operations.js" */

/** Coarser than a single search's defaults, so that a curve takes seconds. */
const DECIMATION = { sweeps: 200, fraction: 0.04 };
/** These are quick enough to try ten times as many formulas. */
const QUICK = ["pure", "unit"];
const DENSITIES = [1, 1.4, 1.6, 1.8, 2.2, 2.6, 3, 3.4, 3.7, 3.9, 4.05, 4.2, 4.35, 4.6];

/** @param {import("./formula.js").TopicProps} props */
export function Thresholds({ formula: { settings, set, bind, rng }, topics }) {
  const { compared, curveVariables: variables, curvePatience, trials, noise } = settings;
  const common = { variables, trials, noise, rng, flips: Math.min(2e9, curvePatience * variables), ...DECIMATION };
  const curves = METHODS.map((method) => {
    const request = {
      ...common,
      densities: DENSITIES,
      trials: trials * (QUICK.includes(method.value) ? 10 : 1),
      method: method.value,
      rho: method.value === "sp" ? settings.rho : undefined,
    };
    // The list of methods is fixed, so the hooks run in the same order every time.
    const rested = useRested(request);
    const task = useOp("satcurve", rested && compared.includes(method.value) && request, { network: null });
    return { ...method, task: awaiting(task, rested), curve: task.result ?? task.partial };
  }).filter(({ value }) => compared.includes(value));
  const landmarks = curves.map(({ task }) => task.last).find(Boolean)?.landmarks ?? [];

  const rows = curves.flatMap(
    ({ value, curve }) => curve?.points.map((p) => [value, p.density, p.success.mean, ...p.success.interval, p.fixed]) ?? [],
  );
  useExport(
    "Success against density (CSV)",
    rows.length > 0 &&
      (() =>
        downloadCSV("success.csv", ["method", "density", "success", "low", "high", "fixed"], rows, {
          ...common,
          rho: settings.rho,
        })),
  );

  const chart = {
    title: `Formulas of ${count(variables, "variable")} that each method solves`,
    x: { label: "Clauses per variable (α)", min: DENSITIES[0], max: DENSITIES.at(-1) },
    y: { label: "Solved", max: 1, format: percent },
    series: curves.map(
      ({ curve, short, color }) =>
        curve && {
          x: curve.points.map((p) => p.density),
          ...estimateSeries(curve.points.map((p) => p.success)),
          ...(!settings.bands && { low: undefined, high: undefined }),
          label: short,
          color,
          kind: "both",
          strong: true,
        },
    ),
    marks: landmarks.map(({ density, method }) => ({
      x: density,
      label: densityText(density),
      color: METHODS.find(({ value }) => value === method)?.color ?? "ink",
    })),
  };
  /** @param {string} method @param {boolean} on */
  const include = (method, on) => set({ compared: on ? [...compared, method] : compared.filter((other) => other !== method) });
  const more = html`<${Slider} label="WalkSAT's flips per variable" min=${10} max=${100000} log ...${bind("curvePatience")} /><${RandomSeed} />`;
  const controls = html`<${Section} title="Methods">
      ${METHODS.map(({ value, label }) => html`<${Toggle} label=${label} value=${compared.includes(value)} onChange=${(/** @type {boolean} */ on) => include(value, on)} />`)}
      ${compared.includes("sp") && html`<${Slider} label="Beliefs to surveys (ρ)" min=${0} max=${1} step=${0.01} ...${bind("rho")} />`}
    <//>
    <${Section} title="Formulas" more=${more}>
      <${Slider} label="Variables" min=${20} max=${20000} log ...${bind("curveVariables")} />
      <${Slider} label="Formulas per density" min=${1} max=${100} limit=${10000} ...${bind("trials")} />
      <${Toggle} label="Show 95% intervals" ...${bind("bands")} />
    <//>`;
  const results = html`<${Section} title="Where they give up">
      ${curves.length === 0 && html`<p>Choose a method to measure.</p>`}
      ${curves.map(({ value, label, task }) => html`<${Outcome} key=${value} of=${task} waiting=${`${label}…`}>${(/** @type {SatCurveResult} */ curve) => html`<p><b>${label}</b> ${reachText(curve)}</p>`}<//>`)}
      <p class="note">All methods meet the same ${count(trials, "formula")} at each density, and the two quickest go on to ten times as many. Ranges are 95% intervals.</p>
    <//>
    ${
      landmarks.length > 0 &&
      html`<${Section} title="Known for endless formulas">
        <dl class="sat-landmarks">${landmarks.map(({ density, meaning, status }) => html`<dt>${densityText(density)}</dt><dd>${meaning} <span class="note">(${status})</span></dd>`)}</dl>
        <p class="note">Small formulas blur these, and surveys overtake WalkSAT only at thousands of variables.</p>
      <//>`
    }`;

  return html`<${Workspace} question="How many clauses are too many?" hint="Each method gives up at a density of its own. Past 4.267 there is thought to be nothing left to find."
      tools=${topics} controls=${controls} results=${results}>
    <${Board} charts=${[chart]} />
  <//>`;
}

/** @param {number} density */
const densityText = (density) => String(Number(density.toFixed(3)));

/** @param {SatCurveResult} curve */
function reachText({ points, rho, partial, trials }) {
  const failing = points.findIndex(({ success }) => success.mean < 0.5);
  const last = points.at(failing < 0 ? -1 : failing - 1);
  if (failing === 0 || !last) return `solves under half even at ${number(points[0].density)}.`;
  const reach = `solves half or more up to ${densityText(last.density)}${partial && failing < 0 ? " so far" : ""}: ${last.solved} of ${trials} (${last.success.interval.map((end) => percent(end)).join(" to ")}).`;
  return rho === undefined
    ? reach
    : `${reach} There its messages set ${percent(last.fixed)} of the variables; any search that is left is WalkSAT's.`;
}
