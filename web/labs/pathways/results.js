// The right-hand panel: the groups, their bits against the naive code, and the methods compared.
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
import { Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { METHODS } from "./tasks.js";

/** @import { PathCostsResult, PathwaysResult } from "../../generated/operations.js" */
/** @import { Tasks } from "./tasks.js" */

const TABS = [
  { value: "bits", label: "Bits" },
  { value: "methods", label: "Methods" },
  { value: "scatter", label: "Scatter", title: "Each method's cost as the marks get more scattered" },
];

const COSTS = [
  { value: "bits", label: "Bits (L)" },
  { value: "weight", label: "Weight (W)" },
];

const ITEMS = /** @type {const} */ ([
  ["parts", "How many groups"],
  ["roots", "Which roots"],
  ["branches", "How many branches"],
  ["choices", "Which neighbours"],
  ["marks", "Which are marked"],
]);

/** @param {PathwaysResult} result */
function itemised({ items, naive, bits, weight }) {
  const rows = [
    ...ITEMS.map(([item, label]) => [label, number(items[item], 1), number(naive.items[item], 1)]),
    ["Description length (L)", number(bits, 1), number(naive.bits, 1)].map((cell) => html`<b>${cell}</b>`),
    ["Search weight (W)", number(weight, 1), number(naive.weight, 1)],
  ];
  return html`<${Table} label="The bits, item by item" header=${["Bits to say", "Trees", "Naive"]} rows=${rows} />
    <p class="note">The naive code names every mark from among all nodes. The methods minimise W, a simpler cost than L, so L can come out above the naive code's.</p>`;
}

/** @param {PathwaysResult} result */
function compared({ tried = [], naive }) {
  const rows = [naive, ...tried].map((cost) => [
    METHODS[cost.method].label,
    cost.parts,
    number(cost.bits, 1),
    number(cost.weight, 1),
  ]);
  return html`<${Table} label="The methods on these marks" header=${["Method", "Groups", "L", "W"]} rows=${rows} />
    <p class="note">A method that would be slow on this many marks is left out.</p>`;
}

/** @param {{ tasks: Tasks }} props */
function Scatter({ tasks: { network, settings } }) {
  const { rng } = useScenario();
  const [cost, setCost] = useState(/** @type {"bits" | "weight"} */ ("bits"));
  const request = { depth: settings.depth, rng };
  const costs = useOp("pathcosts", request, { network });
  useExport(
    "Cost against scatter (CSV)",
    costs.result &&
      (() => {
        const rows = costs.result?.costs.map((row) => [row.chance, row.method, row.bits.mean, row.weight.mean]) ?? [];
        return downloadCSV("scatter.csv", ["chance", "method", "bits", "weight"], rows, request);
      }),
  );
  /** @param {PathCostsResult} result */
  const chart = (result) => {
    const series = [...Map.groupBy(result.costs, (row) => row.method)].map(([method, rows]) => ({
      ...METHODS[method],
      dashed: method === "naive",
      x: rows.map(({ chance }) => 1 - chance),
      ...estimateSeries(rows.map((row) => row[cost])),
    }));
    return html`<${Chart} title="Cost against scatter" height=${200} series=${series}
        x=${{ label: "Share of the walk unnoticed", format: percent }} y=${{ label: "Bits", tight: true }} />
      <p class="note">${count(result.count, "mark")} from one walk. Means of ${count(result.draws, "draw")}, with 95% intervals.</p>`;
  };
  return html`<${Outcome} of=${costs}>${chart}<//><${Segmented} label="Cost" value=${cost} options=${COSTS} onChange=${setCost} />`;
}

/** @param {{ tasks: Tasks }} props */
function Truth({ tasks: { made, answer, truth, set } }) {
  if (!made.result || !answer.result) return null;
  if (!truth) return html`<${Button} icon=${Eye} onClick=${() => set({ revealed: true })}>Reveal the truth<//>`;
  /** @param {string[]} arc */
  const edge = (arc) => JSON.stringify(arc.toSorted());
  const real = new Set(truth.map(edge));
  const drawn = answer.result.parts.flatMap(({ arcs }) => arcs.map(edge));
  return html`<div class="callout" role="status">
    <p><b>${number(drawn.filter((each) => real.has(each)).length)} of the ${count(drawn.length, "link")} drawn</b> lie on the true routes to the marks, which have ${count(real.size, "link")}.</p>
  </div>`;
}

/** @param {{ tasks: Tasks }} props */
export function Results({ tasks }) {
  const { made, marked, network, settings } = tasks;
  const [tab, setTab] = useState("bits");
  const answer = made.error || made.cancelled ? made : { ...tasks.answer, running: tasks.answer.running || made.running };
  const request = tab === "methods" && marked.length > 0 && { marked, depth: settings.depth };
  const all = useOp("pathways", request, { network });
  useExport(
    "Pathways (CSV)",
    tasks.answer.result &&
      (() => {
        const { parts, method, bits, weight } = /** @type {PathwaysResult} */ (tasks.answer.result);
        const rows = parts.flatMap((part, i) =>
          [["", part.root], ...part.arcs].map(([parent, id]) => [i + 1, id, parent, part.marked.includes(id)]),
        );
        return downloadCSV("pathways.csv", ["group", "node", "parent", "marked"], rows, { method, bits, weight });
      }),
  );

  /** @param {PathwaysResult} result */
  const summary = ({ parts, bits, naive, method, optimal, notes }) => {
    const connectors = parts.reduce((sum, part) => sum + part.connectors.length, 0);
    const saved = naive.bits - bits;
    const worth = Math.abs(saved) < 0.05 ? "the same as" : `${number(Math.abs(saved), 1)} ${saved > 0 ? "fewer" : "more"} than`;
    const news = new Set([...notes, ...(made.result?.notes ?? [])].filter((note) => !network?.info.notes.includes(note)));
    return html`<${Stat} value=${count(parts.length, "group")}>with ${connectors > 0 ? count(connectors, "connector") : "no connector"}<//>
      <p>The ${count(naive.parts, "mark takes", "marks take")} <b>${number(bits, 1)} bits</b> to describe, ${worth} naming them one by one.</p>
      <p class="note">Found by: ${METHODS[method].label}.${optimal ? " No answer has a lower search weight." : ""}</p>
      <${Notes} notes=${[...news]} />`;
  };
  return html`<${Section} title="The shortest story">
      ${settings.source === "own" && marked.length === 0 && html`<p class="note">Tap some nodes, or paste a list under More in Marks.</p>`}
      <${Outcome} of=${answer}>${summary}<//>
      <${Truth} tasks=${tasks} />
    <//>
    <${Section}>
      <${Segmented} label="Detail" value=${tab} options=${TABS} onChange=${setTab} />
      ${tab === "bits" && !answer.error && html`<${Outcome} of=${answer}>${itemised}<//>`}
      ${tab === "methods" && html`<${Outcome} of=${all}>${compared}<//>`}
      ${tab === "scatter" && network && html`<${Scatter} tasks=${tasks} />`}
    <//>`;
}
