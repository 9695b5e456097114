// Allocate: drop tokens on sources, watch the customers' chances fill, and plan for the worst.
import { Segmented } from "../../ui/controls.js";
import { useDrop } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Workspace } from "../../ui/workspace.js";
import { Board, inColumns } from "./board.js";
import { Controls } from "./controls.js";
import { Results } from "./results.js";
import { useSettings } from "./settings.js";
import { unitsOn, useTasks } from "./tasks.js";
import "./lab.css";

export default function AllocateLab() {
  const setup = useSettings();
  const tasks = useTasks(setup);
  const { settings, set } = setup;
  const { drawn, view, shown } = tasks;
  const risky = settings.robust !== "none";
  useDrop(setup.openTable);

  /** @param {number} source @param {number} by */
  const move = (source, by) => {
    if (!drawn) return;
    if (view !== "you")
      return notify("This plan is not yours to change.", { action: { label: "Back to yours", run: () => set({ view: "you" }) } });
    const name = drawn.sources[source];
    const held = unitsOn(tasks.units, name);
    if (by > 0 && held >= drawn.cap[source]) return notify(`${name} is at its cap of ${count(drawn.cap[source], "token")}.`);
    if (by > 0 && !tasks.fits(source))
      return notify(`The budget of ${number(settings.budget)} does not cover another token there. Take one back first.`);
    set({ units: [...new Map(settings.units).set(name, held + by)].filter(([, n]) => n > 0), view: "you" });
  };

  const views = [
    { value: "you", label: "Your plan" },
    { value: "best", label: risky ? "Robust plan" : "Optimiser" },
    ...(risky ? [{ value: "plain", label: "Plain plan", title: "The best plan if nothing could go wrong" }] : []),
  ];
  const priced = drawn?.cost.some((cost) => cost !== 1);
  const color = view === "you" ? "you" : "best";
  const worth = shown.task.result ?? shown.task.last;
  const tools = html`<${Tokens} unit="token" label=${priced ? "spent" : undefined} used=${view === "you" ? tasks.spent : (worth?.spent ?? 0)} total=${settings.budget} node=${{ fill: color }} />
    <${Segmented} label="Plan shown" value=${view} options=${views} onChange=${(/** @type {string} */ value) => set({ view: value, revealed: settings.revealed || value !== "you" })} />`;
  const legend = drawn &&
    inColumns(drawn) && [
      { label: "Edge: wider is likelier", edge: { color: "outline", width: 2 } },
      { label: risky ? "Chance in the worst case" : "Chance of being reached", node: { shape: "square", fill: color } },
      risky && { label: "Lost from the nominal case", node: { shape: "square", fill: color, alpha: 0.3 } },
      settings.robust === "adversary" && { label: "Spoiled", edge: { color: "ink", width: 2, dash: [4, 3] } },
    ];
  const purse = priced ? `a budget of ${number(settings.budget)}` : count(settings.budget, "token");

  return html`<${Workspace} question=${`Spend ${purse}. How many customers can you reach${risky ? " if the worst happens" : ""}?`}
      hint="Tap a source to drop a token on it. Each token is one try at every customer that the source is joined to."
      controls=${html`<${Controls} setup=${setup} tasks=${tasks} />`} tools=${tools} results=${html`<${Results} setup=${setup} tasks=${tasks} />`}
      legend=${legend && html`<${Legend} items=${legend} />`}>
    ${drawn && html`<${Board} market=${drawn} nameOf=${tasks.nameOf} units=${shown.units} worth=${worth?.chance.length === drawn.customers ? worth : undefined} yours=${view === "you"} onMove=${move} />`}
  <//>`;
}
