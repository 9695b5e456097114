// The argument in words, and the gap that it is about.
import { verdictOf } from "../../greedy/results.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { count, list, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Outcome, Stat } from "../../ui/results.js";
import "../../greedy/greedy.css";

/** @import { GreedyProofResult, GreedyProofStep } from "../../generated/operations.js" */

/** @param {number} whole */
const superscript = (whole) => [...String(whole)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");

/** One turn of the proof. @param {{ step: GreedyProofStep, k: number, yours: boolean }} props */
function Argument({ step: { gap, offered, needed, item, gain, left }, k, yours }) {
  if (gap === 0) return html`<p>There is no gap left to close.</p>`;
  return html`<ol class="proof-argument">
    <li>The gap to the optimum is <b>${number(gap)}</b>.</li>
    <li>Gains diminish, so the optimum's ${count(k, "choice")}, one by one, offer at least that: <b>${number(offered)}</b>.</li>
    <li>So one of them offers 1/${k} of the gap: <b>${number(needed)}</b>.</li>
    <li>${yours ? "You take" : "Greedy takes the largest gain,"} ${item}, for <b>${number(gain)}</b>${gain < needed ? ", which is less" : ""}. That leaves <b>${number(left)}</b>.</li>
  </ol>`;
}

/** The gap after each step, under the curve that the proof promises. @param {{ result: GreedyProofResult, steps: GreedyProofStep[], tint: string, yours: boolean }} props */
export function Gap({ result: { optimum, k, steps: all }, steps, tint, yours }) {
  const series = [
    { kind: "bars", width: 0.6, color: tint, y: [optimum, ...steps.map(({ left }) => left)] },
    { label: "1/e", color: "muted", x: [0, k], y: [optimum / Math.E, optimum / Math.E] },
    { kind: "both", label: "Promised", color: "ink", dashed: true, y: [optimum, ...all.map(({ promised }) => promised)] },
  ];
  const latest = steps.at(-1);
  return html`<div class="greedy-sheet proof-gap" tabindex="0" role="region" aria-label="The argument">
    <${Chart} title=${`It shrinks to at most ${k - 1}/${k} of itself at each step`} height=${210} series=${series}
      x=${{ label: "Step", whole: true, min: -0.5, max: k + 0.5 }} y=${{ label: "Gap" }} />
    ${latest ? html`<${Argument} step=${latest} k=${k} yours=${yours} />` : html`<p>Nothing is chosen yet, so the gap is the whole optimum: <b>${number(optimum)}</b>.</p>`}
  </div>`;
}

/** @param {GreedyProofResult} result */
function lessonOf({ instance, k, target = 0, covered, optimum, guarantee }) {
  if (instance === "tight")
    return `Greedy meets its guarantee exactly, leaving (${k - 1}/${k})${superscript(k)} of the optimum. At each step a column ties with the rows, and the tie goes to the column. As k grows its share falls to 1 − 1/e = 63.2%.`;
  if (instance !== "cover")
    return `The proof promises ${percent(guarantee, 1)} for k = ${k}, and never less than 1 − 1/e = 63.2%.`;
  const answer = covered ? "They can, so there is a cover" : `The best reach ${number(optimum)}, so there is no cover`;
  return `${count(k, "seed")} can reach ${k} + ${target - k} nodes exactly when ${count(k, "set")} can cover all ${count(target - k, "element")}. ${answer}. Whoever finds the best seeds solves set cover, which is NP-hard.`;
}

/** @param {{ task: import("../../engine/hooks.js").Task<GreedyProofResult>, taken: number[], gains?: number[], tint: string, onItem: (item: number) => void }} props */
export function Results({ task, taken, gains, tint, onItem }) {
  /** @param {GreedyProofResult} result */
  function outcome(result) {
    const { greedy, optimum, ratio, best, yours, yourValue: value = 0, k } = result;
    const verdict =
      yours.length < k && value < greedy
        ? `Choose ${k - yours.length} ${yours.length > 0 ? "more" : "of your own"} to try to ${greedy < optimum ? "beat" : "match"} greedy.`
        : verdictOf(value - greedy, "Greedy", number);
    const bars = [
      ...(yours.length > 0 ? [{ label: "You", value, color: "you", strong: true }] : []),
      { label: "Greedy", value: greedy, color: "best" },
      { label: "Optimum", value: optimum },
    ];
    return html`<${Stat} value=${percent(ratio, 1)}>of the optimum<//>
      <p>${lessonOf(result)}</p>
      <${Bars} bars=${bars} />
      <p data-testid="verdict"><b>${verdict}</b></p>
      <details><summary>The optimum</summary><p class="note">Trying every set shows that ${list(best, 20)} ${best.length > 1 ? "are" : "is"} best.</p></details>`;
  }
  /** @param {GreedyProofResult} result */
  function choices({ items, system }) {
    // Elements can be seeds too, but they are many and poor ones, and the stage offers them.
    const bars = [...items.keys()]
      .filter((x) => x < (system?.sets.length ?? 0) || taken.includes(x))
      .map((x) => ({
        label: items[x],
        value: gains?.[x] ?? 0,
        text: taken.includes(x) ? "✓" : gains ? `+${number(gains[x])}` : "",
        color: tint,
        strong: taken.includes(x),
        title: "Choose it, or take it back",
        onClick: () => onItem(x),
      }));
    return html`<${Bars} bars=${bars} />`;
  }
  return html`<${Section} title="Greedy reaches"><${Outcome} of=${task}>${outcome}<//><//>
    ${task.last && !task.cancelled && html`<${Section} title="What each would add next">${choices(task.last)}<//>`}`;
}
