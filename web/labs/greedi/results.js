// The right-hand panel: GreeDi against greedy on one machine, and its quality against the number of machines.
import { lossText } from "../../greedy/cloud.js";
import { atLeast, GainChart, verdictOf } from "../../greedy/results.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Notes, Outcome, Problem, Stat } from "../../ui/results.js";

/** @import { Task } from "../../engine/hooks.js" */
/** @import { ExemplarsResult, GreediResult } from "../../generated/operations.js" */

/** @param {GreediResult} result */
function sentenceOf({ loss, central, winner, machines }) {
  const change = loss / central.loss - 1;
  const against = loss === central.loss ? "the same as" : `${percent(Math.abs(change), 1)} ${change > 0 ? "more" : "less"} than`;
  const kept = winner > 0 ? `Machine ${winner}'s own answer was the best.` : "The pooled answer was the best.";
  return `On ${count(machines, "machine")}, the loss is ${against} greedy's on one. ${kept}`;
}

/** @param {GreediResult} result */
function sweepOf({ sweep, central }) {
  const x = { label: "Machines", log: true, whole: true };
  /** @param {"loss" | "aloneLoss" | "wait"} field */
  const line = (field) => ({ kind: "both", x: sweep.map(({ machines }) => machines), y: sweep.map((trial) => trial[field]) });
  return html`<${Chart} title="Quality: lower is better" x=${x} y=${{ label: "Loss", log: sweep.every(({ loss }) => loss > 0) }} marks=${[{ y: central.loss, label: "Plain greedy" }]}
      series=${[{ ...line("aloneLoss"), label: "Best machine", color: "series3" }, { ...line("loss"), label: "GreeDi", color: "best", strong: true }]} />
    <${Chart} title="Gains evaluated one after another" height=${130} x=${x} y=${{ label: "Gains" }} series=${[{ ...line("wait"), color: "best" }]} />
    <p class="note">One split for each number of machines. More machines shorten round one, and lengthen round two.</p>`;
}

/** @param {{ both: Task<GreediResult>, sweep: Task<GreediResult>, scored: Task<ExemplarsResult>, placed: number, parameters: object }} props */
export function Results({ both, sweep, scored, placed, parameters }) {
  const [answer, swept] = [both.result, sweep.result];
  useExport(
    "The exemplars (CSV)",
    answer &&
      (() =>
        downloadCSV(
          "exemplars.csv",
          ["pick", "point"],
          answer.chosen.map((id, i) => [i + 1, id]),
          { ...parameters, machines: answer.machines, loss: answer.loss },
        )),
  );
  useExport(
    "Quality against machines (CSV)",
    swept &&
      (() => {
        const fields = /** @type {const} */ (["machines", "loss", "aloneLoss", "ratio", "wait"]);
        return downloadCSV(
          "greedi.csv",
          [...fields],
          swept.sweep.map((trial) => fields.map((field) => trial[field])),
          { ...parameters },
        );
      }),
  );

  /** @param {GreediResult} result */
  function outcome(result) {
    const { loss, aloneLoss, central, pooled, guarantee, k, wait, phantom } = result;
    const yours = placed > 0 ? scored.last?.yourLoss : undefined;
    const bars = [
      yours !== undefined && { label: "You", value: yours, color: "you", strong: true },
      { label: "GreeDi", value: loss, color: "best" },
      { label: "Plain greedy", value: central.loss, color: "series6" },
      { label: "Best machine", value: aloneLoss, color: "series3" },
    ];
    const sides = [
      { label: "Round two", color: "best", steps: pooled.steps },
      { label: "Plain greedy", color: "series6", steps: central.steps },
    ];
    const verdict =
      yours !== undefined &&
      (placed < k && yours > loss
        ? `You have ${count(k - placed, "exemplar")} left.`
        : verdictOf(loss - yours, "GreeDi", lossText));
    return html`<${Stat} value=${lossText(loss)}>mean squared distance to the nearest exemplar<//>
      <p>${sentenceOf(result)}</p>
      <${Bars} bars=${bars.flatMap((bar) => (bar ? [{ ...bar, text: lossText(bar.value) }] : []))} />
      ${verdict && html`<p data-testid="verdict" aria-busy=${scored.running}><b>${verdict}</b></p>`}
      <div class="callout">
        <p>${guarantee > 0 ? html`<b>Guaranteed:</b> any split reaches ${atLeast(guarantee)} of the best possible fall in loss.` : html`<b>No guarantee:</b> each machine judged by its own points alone.`}</p>
        <small>The wait was ${number(wait)} gains, against ${number(central.evaluations)} on one machine.</small>
      </div>
      <${GainChart} sides=${sides} axis="Fall in loss" inflated=${phantom === "far"} />
      <${Notes} notes=${result.notes} />`;
  }
  return html`<${Section} title="GreeDi's loss">
      <${Outcome} of=${both} waiting="The machines are choosing…">${outcome}<//>
      ${!both.error && html`<${Problem} of=${scored} />`}
    <//>
    ${!both.error && html`<${Section} title="More machines"><${Outcome} of=${{ ...sweep, running: sweep.running || both.running }}>${sweepOf}<//><//>`}`;
}
