// The right-hand panel: the phase, the invariants on this frame, and the totals of many runs.
import { Search } from "lucide-static";
import { Button } from "../../ui/buttons.js";
import { Section } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, margin, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Outcome, Stat } from "../../ui/results.js";

/** @import { Task } from "../../engine/hooks.js" */
/** @import { CouplingResult } from "../../generated/operations.js" */

/** The phases in which each of the engine's invariants says something. */
const APPLIES = [[1, 2, 3], [1, 2, 3], [1, 2], [3], [3], [1, 2, 3]];

/** @param {number} phase @param {string} rule */
function storyOf(phase, rule) {
  if (phase === 1) return "Phase 1. The seeds that both sets share spread in all four panels.";
  if (phase === 2) return "Phase 2. The rest of A₀ joins A and D, and spreads there. B and C wait.";
  return rule === "antisense"
    ? "Phase 3. The rest of B₀ joins B and D. New pressure now fills each bar from the top, so B is tested where D is."
    : "Phase 3. The rest of B₀ joins B and D. Bars still fill from the bottom, where D has a head start.";
}

/** @param {{ one: Task<CouplingResult>, many: Task<CouplingResult>, step: number, run: number, onRun: (run: number) => void }} props */
export function Results({ one, many, step, run, onRun }) {
  const shown = one.result;
  useExport(
    "The frames (CSV)",
    shown &&
      (() => {
        const rows = shown.frames.map(({ phase, round, a, b, c, d, broken }, i) => [
          i,
          phase,
          round,
          a,
          b,
          c,
          d,
          broken.join("; "),
        ]);
        const { model, activation, weights, a, b, rule, rng } = shown;
        return downloadCSV("coupling.csv", ["frame", "phase", "round", "A", "B", "C", "D", "broken"], rows, {
          model,
          activation,
          weights,
          a,
          b,
          rule,
          run,
          rng,
        });
      }),
  );

  /** @param {CouplingResult} result */
  function frameOf({ frames, invariants, rule }) {
    const { phase, a, b, c, d, broken } = frames[Math.min(step, frames.length - 1)];
    const checks = invariants.map((name, i) => {
      const [kind, mark] = broken.includes(name)
        ? ["broken", "✗ broken"]
        : APPLIES[i].includes(phase)
          ? ["holds", "✓ holds"]
          : ["idle", "not now"];
      return html`<li class=${kind}><span>${name}</span><b>${mark}</b></li>`;
    });
    return html`<${Stat} value=${`${number(a)} + ${number(b)} ${a + b >= c + d ? "≥" : "<"} ${number(c)} + ${number(d)}`}>in A, B, C and D<//>
      <p>${storyOf(phase, rule)}</p>
      <ul class="coupling-checks" aria-label="Invariants">${checks}</ul>
      <p class="note">A star marks a panel as phase 2 left it, and f is a node's chance of being active.</p>`;
  }

  /** @param {CouplingResult} result */
  function totalsOf({ many: totals, rule, submodular }) {
    if (!totals) return null;
    const { runs, broken, deficits, escapes, surplus } = totals;
    const bars = /** @type {const} */ (["a", "b", "c", "d"]).map((panel) => {
      const { mean, interval } = totals[panel];
      return { label: panel.toUpperCase(), value: mean, interval, color: panel < "c" ? "active" : "other" };
    });
    let why = "With diminishing activation functions it never can, and averaging proves that spread is submodular.";
    if (!submodular) why = "This model's activation is not submodular, so the theorem does not cover it.";
    else if (rule === "ordinary" && broken > 0) why = "The averages still obey the theorem, but these runs cannot prove it.";
    else if (rule === "ordinary") why = "To see this rule fail, choose seeds of A and of B that press on the same nodes.";
    return html`<p data-testid="totals"><b>${broken === 0 ? `No invariant failed in ${count(runs, "run")}.` : `An invariant failed in ${number(broken)} of ${count(runs, "run")}.`}</b> ${why}</p>
      ${escapes.length > 0 && html`<${Button} icon=${Search} onClick=${() => onRun(escapes.find((other) => other > run) ?? escapes[0])}>Find a run that breaks<//>`}
      <${Bars} bars=${bars} />
      <p class="note">Mean final sizes, with 95% intervals. A and B together ${surplus.mean < 0 ? "trail" : "lead"} C and D by ${number(Math.abs(surplus.mean))} ${margin(surplus)} on average. They trail in ${count(deficits, "run")}.</p>`;
  }
  return html`<${Section} title="This frame"><${Outcome} of=${one}>${frameOf}<//><//>
    ${!one.error && html`<${Section} title="Many runs"><${Outcome} of=${many}>${totalsOf}<//><//>`}`;
}
