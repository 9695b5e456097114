// The left-hand panel: the problem, the budget, and what can go wrong.
import { Eraser, Sparkles } from "lucide-static";
import { NetworkSection, RandomSeed, SpreadingSection } from "../../network/sections.js";
import { binder } from "../../ui/bind.js";
import { Button, IconButton } from "../../ui/buttons.js";
import { NumberField, Section, Select, Slider } from "../../ui/controls.js";
import { FileButton } from "../../ui/files.js";
import { count } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { isGenerated } from "./settings.js";

/** @import { Settings, Setup } from "./settings.js" */
/** @typedef {{ setup: Setup, tasks: import("./tasks.js").Tasks }} Props */

/** Each problem, with the settings that make its point. @type {{ value: string, label: string, start?: Partial<Settings> }[]} */
const PROBLEMS = [
  { value: "campaign", label: "Advertising campaign", start: { budget: 5 } },
  { value: "trap", label: "A trap for greedy", start: { budget: 2, robust: "none" } },
  { value: "coin", label: "Sun or rain", start: { budget: 1, robust: "scenarios" } },
  { value: "local", label: "Generated, local" },
  { value: "random", label: "Generated, random" },
  { value: "network", label: "The open network" },
];

const RISKS = [
  { value: "none", label: "Nothing", about: "" },
  { value: "scenarios", label: "Several scenarios", about: "The plan must do well in whichever is worst for it." },
  {
    value: "intervals",
    label: "Uncertain chances",
    about: "Each chance lies in an interval, and the worst case is its low end.",
  },
  { value: "adversary", label: "An adversary", about: "It sees the plan, and then spoils the edges that hurt most." },
];

const METHODS = [
  { value: "best", label: "The best of all" },
  { value: "greedy", label: "Greedy" },
  { value: "saturate", label: "SATURATE" },
  { value: "weights", label: "Multiplicative weights" },
  { value: "exact", label: "A longer exact search" },
];

/** The props of a control for one setting. @param {Setup} setup @param {keyof Settings} key */
const bound = ({ settings, set }, key) => binder(settings, set)(key);

/** @param {Props} props */
function Problem({ setup, tasks: { drawn } }) {
  const { settings, set, table, sourceTable } = setup;
  const options = table ? [...PROBLEMS, { value: "table", label: table.name }] : PROBLEMS;
  /** @param {string} problem */
  const choose = (problem) =>
    set({ problem, view: "you", revealed: false, ...PROBLEMS.find(({ value }) => value === problem)?.start });
  const more = html`${
    isGenerated(settings.problem) &&
    html`<${NumberField} label="Sources" whole min=${1} max=${100_000} ...${bound(setup, "sources")} />
      <${NumberField} label="Customers" whole min=${1} max=${1_000_000} ...${bound(setup, "customers")} />
      <${NumberField} label="Edges each" whole min=${1} max=${1000} ...${bound(setup, "degree")} />
      <${RandomSeed} />`
  }
    <${FileButton} wide onFile=${setup.openTerms}>Caps and costs…<//>
    ${sourceTable && html`<${Button} wide onClick=${() => set({ termsFor: "" })}>Drop ${sourceTable.name}<//>`}
    <p class="note">A table has the columns source, customer and p, and may add scenario, low, cap and cost. Caps and costs can also come in a table of their own, by source.</p>`;
  return html`<${Section} title="Problem" more=${more}>
    <${Select} label="Sources and customers" value=${settings.problem} options=${options} onChange=${choose} />
    ${drawn && html`<p class="note">${count(drawn.sources.length, "source")}, ${count(drawn.customers, "customer")}, ${count(drawn.edges, "edge")}</p>`}
    <${FileButton} wide onFile=${setup.openTable}>Open a table…<//>
  <//>`;
}

/** @param {Props} props */
function Risk({ setup, tasks: { drawn } }) {
  const { problem, robust } = setup.settings;
  const edges = drawn?.edges ?? 0;
  const share = { min: 0, max: 1, step: 0.05 };
  return html`<${Section} title="What can go wrong">
    <${Select} label="The worst case" options=${RISKS} ...${bound(setup, "robust")} />
    ${robust !== "none" && html`<p class="note">${RISKS.find(({ value }) => value === robust)?.about}</p>`}
    ${robust === "scenarios" && isGenerated(problem) && html`<${Slider} label="Scenarios" min=${2} max=${10} limit=${100} ...${bound(setup, "scenarios")} />`}
    ${robust === "adversary" && html`<${Slider} label="Edges spoiled (Γ)" min=${0} max=${Math.max(10, Math.ceil(edges / 3))} limit=${3e7} ...${bound(setup, "gamma")} />`}
    ${robust === "adversary" && !setup.ownLow && html`<${Slider} label="Share each loses" ...${share} ...${bound(setup, "damage")} />`}
    ${robust === "intervals" && !setup.ownLow && html`<${Slider} label="Share each may lose" ...${share} ...${bound(setup, "slump")} />`}
  <//>`;
}

/** @param {Props} props */
export function Controls({ setup, tasks }) {
  const { settings, set } = setup;
  const costs = tasks.drawn?.cost ?? [];
  const most = Math.max(20, Math.ceil(costs.reduce((a, b) => a + b, 0)));
  const more = html`<${NumberField} label="Cap (0 for none)" whole min=${0} max=${1e9} ...${bound(setup, "cap")} />
    <${Select} label="The optimiser's method" options=${METHODS} ...${bound(setup, "method")} />`;
  return html`<${Problem} setup=${setup} tasks=${tasks} />
    ${settings.problem === "network" && html`<${NetworkSection} /><${SpreadingSection} models=${false} />`}
    <${Section} title="Budget" more=${more}>
      <${Slider} label="Budget" min=${0} max=${most} limit=${1e9} step=${costs.every(Number.isInteger) ? 1 : 0.1} ...${bound(setup, "budget")} />
      <div class="row">
        <${Button} kind="primary" wide icon=${Sparkles} onClick=${() => set({ revealed: true, view: "best" })}>Optimise<//>
        <${IconButton} icon=${Eraser} label="Take back all tokens" disabled=${tasks.spent === 0} onClick=${() => set({ units: [], view: "you", revealed: false })} />
      </div>
    <//>
    <${Risk} setup=${setup} tasks=${tasks} />`;
}
