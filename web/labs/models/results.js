// The spread of the seeds, and one node's rule told both as a threshold and as tries.

import { Sigma } from "lucide-static";
import { useState } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { Chosen } from "../../network/models.js";
import { OverTime, Sizes, useChancesExport } from "../../network/runs.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Segmented } from "../../ui/controls.js";
import { count, margin, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome, OwnNotes, Stat } from "../../ui/results.js";

/** @import { ModelResult, SpreadResult, SpreadTrace } from "../../generated/operations.js" */
/** @import { Task } from "../../engine/hooks.js" */
/** @import { Clock } from "../../ui/playback.js" */

const CHARTS = [
  { value: "time", label: "Over time" },
  { value: "sizes", label: "Sizes" },
];

/** How many are infectious after each round. @param {SpreadTrace} run */
function infectious({ active, recovered }) {
  const ended = new Array(active.length).fill(0);
  for (const round of recovered ?? []) if (round >= 0) ended[round]++;
  for (let round = 1; round < ended.length; round++) ended[round] += ended[round - 1];
  return active.map((reached, round) => reached - ended[round]);
}

/**
 * @param {{ spread: Task<SpreadResult>, request: import("../../engine/client.js").Request<"spread">, run?: SpreadTrace, clock: Clock,
 *   optimiser: import("../../network/optimiser.js").Optimiser }} props
 */
export function Reach({ spread, request, run, clock, optimiser }) {
  const { nodes, hash } = useNetwork();
  const [chart, setChart] = useState("time");
  const [asked, setAsked] = useState("");
  const question = JSON.stringify([hash, request]);
  const exact = useOp("spread", asked === question && { ...request, exact: true });
  useChancesExport(spread.result, request);
  const law = exact.result?.sizes;
  const exactSizes = law && { label: "Exact", kind: "dots", x: law.size, y: law.chance, color: "best" };
  const ill = run?.recovered && { label: "Infectious", y: infectious(run), color: "series4" };

  /** @param {SpreadResult} result */
  const told = (result) => {
    const usually = result.exact ? "" : " on average";
    const what =
      result.reached === undefined
        ? `of ${number(nodes)} reached${usually}`
        : `is the worth${usually}, with ${number(result.reached)} reached`;
    return html`<${Stat} value=${number(result.mean, result.mean < 100 && !result.exact ? 1 : undefined)}>${what}<//>
      <p class="note">${result.exact ? "Exactly: this model leaves nothing to chance." : `${margin(result)} (95% interval), over ${count(result.runs, "run")}.`}</p>
      ${!result.exact && asked !== question && html`<div><${Button} icon=${Sigma} onClick=${() => setAsked(question)}>Compute exactly<//></div>`}
      <${Outcome} of=${{ ...exact, last: undefined }}>${(/** @type {SpreadResult} */ { mean }) => html`<p>Over every possible outcome: <b>${number(mean, 6)}</b>.</p>`}<//>
      <${OwnNotes} of=${result} />
      <${Chosen} optimiser=${optimiser} />
      ${!result.exact && html`<${Segmented} label="Chart" value=${chart} options=${CHARTS} onChange=${setChart} />`}
      ${chart === "time" || result.exact ? html`<${OverTime} result=${result} run=${run} clock=${clock} more=${ill} />` : html`<${Sizes} result=${result} run=${run} more=${exactSizes} />`}`;
  };
  return html`<${Section} title="Your reach"><${Outcome} of=${spread}>${told}<//><//>`;
}

/** @param {{ model: Task<ModelResult> }} props */
export function Conversion({ model }) {
  const network = useNetwork();
  /** @param {ModelResult} result */
  const told = ({ node, conversion: { active, try: tries } }) => {
    if (active.length === 0) return html`<p class="note">Nobody can pass it to this node. Use Explain to pick another.</p>`;
    const x = active.map((_, i) => i + 1);
    const series = [
      { label: "Try, p", kind: "both", x, y: tries, color: "you" },
      { label: "Joined, f", kind: "both", x: [0, ...x], y: [0, ...active], color: "best" },
    ];
    return html`<p>As a threshold, ${network.name(network.find(node))} has joined with chance <i>f</i>. As a cascade, each new neighbour's try has the chance <i>p</i>${" "}
        = (rise in <i>f</i>) ÷ (1 − <i>f</i> before).</p>
      <${Chart} title="One rule, told two ways" height=${150} x=${{ label: "Active neighbours", whole: true }} y=${{ label: "Chance", max: 1, format: percent }} series=${series} />
      <p class="note">Use Explain to pick another node.</p>`;
  };
  return html`<${Section} title="Thresholds and cascades"><${Outcome} of=${model}>${told}<//><//>`;
}
