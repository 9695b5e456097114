// The list of labs, and the one that is open.
import { ChevronDown } from "lucide-static";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { upgradeEngine } from "../engine/pool.js";
import menu from "../generated/labs.js";
import Spread from "../labs/spread/lab.js";
import { change, openLab, useScenario, work } from "../state/scenario.js";
import { Button, Icon, Menu } from "../ui/buttons.js";
import { html } from "../ui/html.js";

export const GROUPS = ["Spreading", "Why greedy works", "Read an outbreak", "Probability on graphs"];

/** A set of exercises opens as a lab does, but is in no group of the menu. */
const labs = [
  ...menu,
  { name: "exercises", title: "Exercises", about: "", group: "", order: 0, load: () => import("../course/set.js") },
];

/** @type {Map<string, import("preact").FunctionComponent>} */
const loaded = new Map([["spread", Spread]]);

export function LabMenu() {
  const { lab } = useScenario();
  const label = html`${labs.find(({ name }) => name === lab)?.title ?? "Labs"}<${Icon} of=${ChevronDown} />`;
  const groups = GROUPS.map((group) => ({
    group,
    members: labs.filter((each) => each.group === group).sort((a, b) => a.order - b.order),
  }));
  return html`<nav aria-label="Labs"><${Menu} label=${label} kind="lab-switch" align="left">
    <div class="lab-list">
      ${groups.map(
        ({ group, members }) =>
          members.length > 0 &&
          html`<div><h2>${group}</h2>
            ${members.map(({ name, title, about }) => html`<button type="button" aria-current=${name === lab} onClick=${() => openLab(name)}><b>${title}</b><span>${about}</span></button>`)}
          </div>`,
      )}
    </div>
  <//></nav>`;
}

/** @param {{ children: import("../ui/html.js").Children }} props */
export const Interlude = ({ children }) => html`<main class="interlude">${children}</main>`;

/** Keeps a lab that fails, as on settings from a damaged link, from taking the page with it. @param {{ Lab: import("preact").FunctionComponent }} props */
function Guarded({ Lab }) {
  const [error, reset] = useErrorBoundary((fault) => console.error(fault));
  useEffect(() => (error ? work.subscribe(reset) : undefined), [error]);
  if (!error) return html`<${Lab} />`;
  const { lab, labs: states } = work.get().scenario;
  const { [lab]: _, ...others } = states;
  return html`<${Interlude}>
    <p role="alert">This lab cannot show these settings (${error.message}).</p>
    <${Button} onClick=${() => change({ labs: others })}>Reset this lab<//>
  <//>`;
}

export function OpenLab() {
  const { lab } = useScenario();
  const [outcome, setOutcome] = useState({ lab: "", failed: false });
  const entry = labs.find(({ name }) => name === lab);
  useEffect(() => {
    if (!entry || loaded.has(lab)) return;
    upgradeEngine();
    entry
      .load()
      .then((module) => loaded.set(lab, module.default))
      .then(
        () => setOutcome({ lab, failed: false }),
        () => setOutcome({ lab, failed: true }),
      );
  }, [lab]);
  if (loaded.has(lab)) return html`<${Guarded} key=${lab} Lab=${loaded.get(lab)} />`;
  if (entry && !(outcome.lab === lab && outcome.failed)) return html`<${Interlude}><p aria-busy="true">Opening the lab…</p><//>`;
  return html`<${Interlude}>
    <p role="alert">The lab “${lab}” could not be loaded. Your work is untouched.</p>
    <${Button} onClick=${() => location.reload()}>Reload the page<//>
  <//>`;
}
