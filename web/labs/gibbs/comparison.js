// Belief propagation and Glauber dynamics against the exact marginals.
import { useOp } from "../../engine/hooks.js";
import { awaiting, useRested } from "../../messages/parts.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Notes, Outcome } from "../../ui/results.js";

/** @import { MarginalsResult } from "../../generated/operations.js" */

/** Each chain makes about this many draws. */
const DRAWS = 50_000;
const MOST_DOTS = 500;

/** A difference between two chances. @param {number} error */
export const points = (error) => (error < 1e-6 ? "0 points" : `${number(100 * error)} points`);

/** @param {{ model: import("./model.js").Model }} props */
export function Comparison({ model }) {
  const { request, on, variables, settings } = model;
  const rested = useRested({ ...request, file: undefined });
  const exact = useOp("marginals", rested && request && { ...request, method: "exact" }, on);
  const comparing = exact.result && { ...request, compare: true };
  const sweeps = Math.max(20, Math.min(1000, Math.round(DRAWS / (variables || 1))));
  const bp = useOp("marginals", comparing && { ...comparing, method: "bp", damping: settings.damping }, on);
  const glauber = useOp("marginals", comparing && { ...comparing, method: "glauber", sweeps }, on);
  const [truth, passed, sampled] = [exact.result, bp.result, glauber.result];

  /** @param {MarginalsResult} result */
  const rowsOf = ({ ids, marginals }) =>
    marginals.flatMap((law, v) => law.map((chance, s) => [ids[v], s, chance, passed?.marginals[v][s], sampled?.marginals[v][s]]));
  useExport(
    "Marginals (CSV)",
    truth &&
      (() =>
        downloadCSV("marginals.csv", ["variable", "state", "exact", "bp", "glauber"], rowsOf(truth), {
          ...request,
          file: model.file?.name,
          sweeps,
        })),
  );

  /** @param {MarginalsResult} result */
  const lastChances = ({ marginals }) =>
    marginals.filter((_, v) => v % Math.ceil(variables / MOST_DOTS) === 0).map((law) => law[law.length - 1]);
  /** @param {MarginalsResult} result */
  function scatter(result) {
    const x = lastChances(result);
    const all = [result, passed, sampled].flatMap((each) => (each ? lastChances(each) : []));
    const ends = [Math.floor(10 * Math.min(1, ...all)) / 10, Math.ceil(10 * Math.max(0, ...all)) / 10];
    const series = [
      { x: ends, y: ends, color: "series6", dashed: true },
      passed && { x, y: lastChances(passed), kind: "dots", label: "Beliefs", color: "series1" },
      sampled && { x, y: lastChances(sampled), kind: "dots", label: "Glauber", color: "series2" },
    ];
    const axis = { min: ends[0], max: ends[1], tight: true, format: percent };
    return html`<${Outcome} of=${bp}>${(/** @type {MarginalsResult} */ { largestError = 0, converged }) => html`<p>Belief propagation ${converged ? "settles" : "does not settle"}, and is off by up to <b>${points(largestError)}</b>.</p>`}<//>
      <${Outcome} of=${glauber}>${(/** @type {MarginalsResult} */ { largestError = 0, notes }) => html`<p>Glauber dynamics, in 16 chains of ${count(sweeps, "sweep")}, is off by up to <b>${points(largestError)}</b>.</p><${Notes} notes=${notes.filter((note) => !result.notes.includes(note))} />`}<//>
      <${Chart} title=${`Each variable's chance of ${model.ising ? "being up" : "its last state"}`} height=${200} x=${{ ...axis, label: "Exact" }} y=${{ ...axis, label: "Estimated" }} series=${series} />`;
  }
  return html`<${Section} title="The estimates against the truth"><${Outcome} of=${awaiting(exact, rested)}>${scatter}<//><//>`;
}
