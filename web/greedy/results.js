// The results of a contest: who is ahead, what is proved, and the gains.
import { useNetwork } from "../state/scenario.js";
import { Chart } from "../ui/chart.js";
import { Section } from "../ui/controls.js";
import { downloadCSV, useExport } from "../ui/files.js";
import { count, number, percent } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Bars, Facts, Notes, Outcome, Stat } from "../ui/results.js";

/** @import { MaximisedStep } from "../generated/operations.js" */
/** @import { Result } from "../engine/client.js" */
/** @import { Children } from "../ui/html.js" */
/** @import { Contest, Maximiser } from "./contest.js" */

/**
 * How a lab speaks of its objective.
 * @typedef {object} Measure
 * @property {string} title of the section
 * @property {string} what follows the headline figure
 * @property {string} axis names a gain
 * @property {(value: number) => string} format
 * @property {(result: any) => [number | undefined, number]} [scores] the user's and the method's, if they are not the values
 * @property {string} [scope] says what the certificate holds for, if that is only a sample
 * @property {boolean} [lower] a lower score is better
 * @property {boolean} [inflated] the first gain holds a large constant, so it is left out of the chart
 */

/** A share rounded down, so that it never claims more than is proved. @param {number} share */
export const atLeast = (share) => percent(Math.floor(1000 * share + 1e-9) / 1000, 1);

/** Says who is ahead. @param {number} lead the user's @param {string} rival @param {(value: number) => string} format */
export function verdictOf(lead, rival, format) {
  const name = rival.replace(/^(The|Greedy|Stochastic)\b/, (word) => word.toLowerCase());
  if (lead === 0) return `You match ${name}.`;
  return lead > 0 ? `You beat ${name} by ${format(lead)}!` : `${rival} is ahead by ${format(-lead)}.`;
}

/** The gains of several choices side by side. @param {{ sides: { label: string, color: string, steps: MaximisedStep[] }[], axis: string, inflated?: boolean, format?: (value: number) => string }} props */
export function GainChart({ sides, axis, inflated, format }) {
  const skip = inflated ? 1 : 0;
  const shown = sides.filter(({ steps }) => steps.length > skip);
  if (shown.length === 0) return null;
  const width = 0.8 / shown.length;
  const series = shown.map(({ label, color, steps }, side) => ({
    label,
    color,
    kind: "bars",
    width,
    x: steps.slice(skip).map((_, i) => i + skip + 0.6 + (side + 0.5) * width),
    y: steps.slice(skip).map(({ gain }) => gain),
  }));
  return html`<${Chart} title=${`What each pick adds${inflated ? ", after the first" : ""}`} height=${150}
    x=${{ label: "Pick", whole: true }} y=${{ label: axis, format }} series=${series} />`;
}

/** @param {{ answer: Result<Maximiser>, contest: Contest, measure: Measure }} props */
function Certificate({ answer, contest: { rival, k, noun }, measure }) {
  const { certified, guarantee, optimal, upperBound, evaluations, items, method, budget } = answer;
  const allowed = budget ? "choice within the budget" : k === 1 ? `single ${noun}` : count(k, noun);
  const promise =
    guarantee > 0 ? `On any problem it would reach ${atLeast(guarantee)}.` : "This method promises nothing in advance.";
  return html`<div class="callout" data-testid="certificate">
      ${
        optimal
          ? html`<p><b>Optimal:</b> no ${allowed} can do better${measure.scope}.</p>`
          : html`<p><b>Certified:</b> ${rival.toLowerCase()} reaches at least <b>${atLeast(certified)}</b> of the best possible${measure.scope}.</p>
              <small>${measure.inflated ? "That is a share of the fall in loss from a very poor start, which flatters it: judge by the loss." : `No ${allowed} can pass ${measure.format(upperBound)}.`} ${promise}</small>`
      }
    </div>
    <${Facts} rows=${[
      ["Gains evaluated", number(evaluations)],
      !budget && method !== "greedy" && ["Plain greedy would need", number(items * k - (k * (k - 1)) / 2)],
    ]} />`;
}

/** @param {{ contest: Contest, measure: Measure, parameters: Record<string, unknown>, children?: Children }} props `parameters` go into the CSV; `children` are more sections */
export function ContestResults({ contest, measure, parameters, children }) {
  const { solved, scored, settings, rival, k, noun } = contest;
  const { format, lower, scores = (result) => [result.yours?.value, result.value] } = measure;
  const { info } = useNetwork();
  const attempt = scored.last?.yours;
  const yours = attempt?.steps.length ? scores(scored.last)[0] : undefined;
  const left = settings.budget ? 0 : k - settings.mine.length;

  useExport(
    "The picks (CSV)",
    solved.result &&
      (() => {
        /** @param {string} by @param {MaximisedStep[]} [steps] */
        const rowsOf = (by, steps = []) => steps.map(({ item, gain, value, spent }, i) => [by, i + 1, item, gain, value, spent]);
        const { steps, upperBound, certified, budget, epsilon } = /** @type {Result<Maximiser>} */ (solved.result);
        const rows = [...rowsOf(contest.method, steps), ...rowsOf("you", scored.result?.yours?.steps)];
        const facts = { ...parameters, k: budget ? undefined : k, budget, epsilon, upperBound, certified };
        return downloadCSV(`${noun}s.csv`, ["by", "pick", "item", "gain", "value", "spent"], rows, facts);
      }),
  );

  /** @param {Result<Maximiser>} answer */
  function against(answer) {
    const theirs = scores(answer)[1];
    const lead = yours === undefined ? -Infinity : lower ? theirs - yours : yours - theirs;
    let verdict = verdictOf(lead, rival, format);
    if (attempt && !attempt.allowed) verdict = "You are over the budget, so this does not count.";
    else if (yours === undefined)
      verdict = `${rival} gets ${format(theirs)}.${answer.optimal ? " Can you match it?" : " Can you beat it?"}`;
    else if (left > 0 && lead < 0) verdict = `${rival} gets ${format(theirs)}. You have ${count(left, noun)} left.`;
    const bars = [
      yours !== undefined && { label: "You", value: yours, text: format(yours), color: "you", strong: true },
      { label: rival, value: theirs, text: format(theirs), color: "best" },
      !lower && !answer.optimal && { label: "Upper bound", value: answer.upperBound, text: format(answer.upperBound) },
    ];
    const sides = [
      { label: "You", color: "you", steps: attempt?.steps ?? [] },
      { label: rival.replace("The o", "O").replace(" greedy", ""), color: "best", steps: answer.steps },
    ];
    return html`<p data-testid="verdict" aria-busy=${scored.running}><b>${verdict}</b></p>
      <${Bars} bars=${bars.filter(Boolean)} />
      <${GainChart} sides=${sides} axis=${measure.axis} inflated=${measure.inflated} format=${format === percentage ? percent : undefined} />
      <${Certificate} answer=${answer} contest=${contest} measure=${measure} />`;
  }

  /** @param {Result<Maximiser>} result */
  const headline = (result) =>
    html`${yours === undefined && lower ? html`<p class="note">You have no ${noun} yet.</p>` : html`<${Stat} value=${format(yours ?? 0)}>${measure.what}<//>`}
      <${Notes} notes=${result.notes.filter((note) => !info.notes.includes(note))} />`;
  return html`<${Section} title=${measure.title}><${Outcome} of=${scored}>${headline}<//><//>
    ${!scored.error && html`<${Section} title="Against the algorithm"><${Outcome} of=${solved} waiting="Choosing…">${against}<//><//>`}
    ${children}`;
}

/** The format of an objective that is a share. @param {number} share */
export const percentage = (share) => percent(share, share > 0 && share < 0.0005 ? 3 : 1);
