// The right-hand panel: the verdict, why the test is valid, and its calibration.

import { Eye } from "lucide-static";
import { useState } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section, Segmented } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome, OwnNotes, Stat } from "../../ui/results.js";
import { Histogram } from "./histogram.js";
import { DRAWS, STATISTICS } from "./tasks.js";

/** @import { GraphPowerResult, GraphTestResult } from "../../generated/operations.js" */
/** @import { Tasks } from "./tasks.js" */

const CHARTS = [
  { value: "draws", label: "This test" },
  { value: "calibration", label: "Calibration", title: "False alarms and power against the rate" },
];

/** @param {{ tasks: Tasks }} props */
function Truth({ tasks: { settings, set, truth, test } }) {
  if (settings.own || !test.result) return null;
  if (!truth) return html`<${Button} icon=${Eye} onClick=${() => set({ revealed: true })}>Reveal the truth<//>`;
  const { rejected, alpha } = test.result;
  const [onA, onB] = rejected
    ? [`A false alarm, as happens at most ${percent(alpha)} of the time.`, "The test found it."]
    : ["The test was right to keep it.", "The test missed it."];
  return html`<div class="callout" role="status">
    <p><b>It spread on ${truth.on === "null" ? "A" : "B"}.</b> ${truth.on === "null" ? onA : onB}</p>
  </div>`;
}

/** @param {GraphTestResult} result */
function validity({ condition, reason, beta, rates = 0, runs, method, worstBeta = 0 }) {
  const verdict = { holds: "The symmetry condition holds.", fails: "Shuffling could mislead here." }[condition];
  const how = beta
    ? `So A is simulated at ${count(rates, "rate")}, ${number(runs)} times each. The p-value is the largest of theirs, raised to hold for every β from ${number(beta[0])} to ${number(beta[1])}. The histogram is that of β = ${number(worstBeta)}.`
    : `The p-value is ${method === "exact" ? "exact, over all" : "from"} ${count(runs, DRAWS[method].one)}, and holds at every rate.`;
  return html`<p><b>${verdict ?? "Shuffling could not be proved valid."}</b> ${reason}</p><p class="note">${how}</p>`;
}

/** @param {GraphPowerResult} result */
function calibration({ rates, alpha, trials, method }) {
  /** @param {string} label @param {string} color @param {"power" | "falseAlarms" | "shuffleAlarms"} column */
  const line = (label, color, column) => ({
    label,
    color,
    x: rates.map(({ beta }) => beta),
    ...estimateSeries(rates.map((rate) => rate[column])),
  });
  const shuffles = method === "simulation" && { ...line("If shuffled", "muted", "shuffleAlarms"), dashed: true };
  return html`<${Chart} title="How often A is rejected" height=${190} x=${{ label: "Pull of a link (β)", log: true }}
      y=${{ label: "Share of outbreaks", format: percent, max: 1 }} marks=${[{ y: alpha, label: "α" }]}
      series=${[line("Power", "good", "power"), line("False alarms", "bad", "falseAlarms"), shuffles]} />
    <p class="note">${count(trials, "outbreak")} of this size at each rate, with 95% intervals: on B for the power, and on A for false alarms.${shuffles ? " The dashed line is the false alarms that plain shuffling would raise." : ""}</p>`;
}

/** @param {{ tasks: Tasks, clock: import("../../ui/playback.js").Clock }} props */
export function Results({ tasks, clock }) {
  const { network } = useScenario();
  const { request, snapshot, rival, settings } = tasks;
  const [chart, setChart] = useState("draws");
  const power = useOp("graphpower", chart === "calibration" && request);
  const test = [rival, snapshot].find((task) => task.error || task.cancelled) ?? {
    ...tasks.test,
    running: tasks.test.running || snapshot.running,
  };
  const parameters = { network: network.title, ...request, null: tasks.file?.name };
  useExport(
    "Histogram (CSV)",
    tasks.test.result &&
      (() => {
        const { histogram, statistic, p, method, worstBeta } = /** @type {GraphTestResult} */ (tasks.test.result);
        const rows = histogram.values.map((value, i) => [value, histogram.counts[i]]);
        return downloadCSV("graph-test.csv", ["value", "count"], rows, { ...parameters, seen: statistic, p, method, worstBeta });
      }),
  );
  useExport(
    "Calibration (CSV)",
    power.result &&
      (() => {
        const rows = power.result?.rates.map((r) => [r.beta, r.power.mean, r.falseAlarms.mean, r.shuffleAlarms.mean]) ?? [];
        const header = ["beta", "power", "falseAlarms", "shuffleAlarms"];
        return downloadCSV("calibration.csv", header, rows, { ...parameters, trials: power.result?.trials });
      }),
  );

  const onNull = tasks.contrast.result?.null;
  /** @param {GraphTestResult} result */
  const verdict = ({ p, rejected, statistic, measure, notes }) =>
    html`<${Stat} value=${`p = ${number(p)}`}>${rejected ? "A is rejected" : "A stands"}<//>
      <p>${count(statistic, ...STATISTICS[measure].means)}${onNull !== undefined && `, against ${number(onNull)} of A`}. ${rejected ? "That is too close-knit to come from A, which points to B but does not prove it." : "An outbreak on A could well look like that."}</p>
      <${OwnNotes} of=${{ notes }} />`;
  /** @param {GraphTestResult} result */
  const draws = (result) =>
    html`<${Histogram} result=${result} step=${tasks.test.result ? clock.step : Infinity} />
      ${result.critical !== undefined && html`<p class="note">In the shaded region, ${number(result.critical)} or ${STATISTICS[result.measure].large ? "more" : "less"}, A is rejected at the ${percent(result.alpha)} level.</p>`}`;
  const shown = !test.error && !test.cancelled && (request || test.running);
  return html`<${Section} title="Verdict">
      ${settings.own && !request && html`<p class="note">Tap the infected, or paste them under More in Outbreak.</p>`}
      <${Outcome} of=${test}>${verdict}<//>
      <${Truth} tasks=${tasks} />
    <//>
    ${
      shown &&
      html`<${Section}>
          <${Segmented} label="Chart" value=${chart} options=${CHARTS} onChange=${setChart} />
          ${chart === "draws" ? html`<${Outcome} of=${test}>${draws}<//>` : html`<${Outcome} of=${power}>${calibration}<//>`}
        <//>
        <${Section} title="Why this test"><${Outcome} of=${test}>${validity}<//><//>`
    }`;
}
