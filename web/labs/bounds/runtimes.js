// Khim, Jog and Loh's table of run times, measured on this device.

import { Timer } from "lucide-static";
import { useOp } from "../../engine/hooks.js";
import { METHODS } from "../../network/models.js";
import { RandomSeed } from "../../network/sections.js";
import { useScenario } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Slider } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, margin, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome, Stat, Table } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";

/** @import { RuntimesResult } from "../../generated/operations.js" */

const NETWORKS = { "erdos-renyi": "Erdős–Rényi", preferential: "Preferential attachment", grid: "Grid" };
const K = 10;

/** @param {string} method */
const nameOf = (method) => (method === "greedy" ? "Simulation" : METHODS[method]);

/** @param {RuntimesResult} result */
const tables = ({ rows }) =>
  Object.entries(NETWORKS).map(([network, title]) => {
    const cells = rows
      .filter((row) => row.network === network)
      .map((row) => [
        nameOf(row.method),
        row.milliseconds,
        html`<b>${number(row.relative ?? 0)}×</b>`,
        `${number(row.published)}×`,
        `${number(row.mean, 1)} ${margin(row)}`,
      ]);
    return html`<h2>${title}</h2><${Table} label=${title} header=${["Greedy on", "Time (ms)", "Here", "Published", "Spread"]} rows=${cells} />`;
  });

/** @param {RuntimesResult} result */
function summary({ rows, runs }) {
  /** @param {string} method @param {"milliseconds" | "mean"} column */
  const total = (method, column) => rows.reduce((sum, row) => sum + (row.method === method ? (row[column] ?? 0) : 0), 0);
  const series = [...new Set(rows.map((row) => row.method))].map((method) => {
    const own = rows.filter((row) => row.method === method);
    return { label: nameOf(method), kind: "dots", x: own.map((row) => row.published), y: own.map((row) => row.relative ?? 0) };
  });
  const equal = [1, Math.max(...rows.map((row) => row.published))];
  return html`<${Stat} value=${`${number(total("greedy", "milliseconds") / total("lb2", "milliseconds"))}×`}>faster on LB2 than by simulation<//>
    <p>LB2's seeds reach ${percent(total("lb2", "mean") / total("greedy", "mean"))} of what the simulation's do, over ${count(runs, "fresh run")} on each network.</p>
    <${Chart} title="Time, as a multiple of LB1's" height=${210} x=${{ label: "Published", log: true }} y=${{ label: "Here", log: true }}
      series=${[...series, { x: equal, y: equal, color: "muted", dashed: true }]} />
    <p class="note">The published times are Khim, Jog and Loh's, from Po-Ling Loh's talk “Data science for networked data” (2019). Ratios depend on the
      implementation and the set-up, so compare their order.</p>`;
}

/** @param {import("./lab.js").PageProps} props */
export function Runtimes({ lab: { settings, set }, pages }) {
  const request = { nodes: settings.nodes, runs: settings.runs, k: K, rng: useScenario().rng };
  const task = useOp("runtimes", request, { network: null });
  const rows = task.result?.rows.map((row) => [
    row.network,
    row.method,
    row.milliseconds,
    row.relative,
    row.published,
    row.mean,
    ...row.interval,
  ]);
  useExport(
    "Run times (CSV)",
    rows &&
      (() =>
        downloadCSV(
          "runtimes.csv",
          ["network", "method", "milliseconds", "relative", "published", "mean", "low", "high"],
          rows,
          request,
        )),
  );
  const bind = binder(settings, set);
  const controls = html`<${Section} title="Experiment" more=${html`<${RandomSeed} />`}>
    <${Slider} label="Nodes" min=${25} max=${400} limit=${900} ...${bind("nodes")} />
    <${Slider} label="Runs for each evaluation" min=${1} max=${500} limit=${10000} ...${bind("runs")} />
    <${Button} kind="primary" icon=${Timer} disabled=${task.running} onClick=${task.retry}>Time it again<//>
  <//>`;
  return html`<${Workspace} question="How much time does a bound save?" hint=${`Greedy picks ${K} seeds under linear threshold, timed on this device just now.`}
      controls=${controls} tools=${pages} results=${html`<${Section} title="The saving"><${Outcome} of=${task} waiting="Timing…">${summary}<//><//>`}>
    <div class="bounds-runtimes" tabindex="0" role="region" aria-label="Run times"><${Outcome} of=${task} waiting="Timing…">${tables}<//></div>
  <//>`;
}
