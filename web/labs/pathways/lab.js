// Marked nodes, and the trees that explain them in the fewest bits.
import { CircleDot, Diamond, Dices, Eraser } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { NodeListField, toggled } from "../../network/node-list.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { useScenario } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button, IconButton } from "../../ui/buttons.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { Workspace } from "../../ui/workspace.js";
import { OwnResults, toggleConnector } from "./own.js";
import { Results } from "./results.js";
import { EXAMPLE, METHODS, usePathways } from "./tasks.js";
import { legendOf, lookOf, ROLES, roleOf, treesAlone } from "./views.js";

const PLACES = [
  { value: EXAMPLE, label: "Street grid" },
  { value: "", label: "Open network" },
];

const TOOLS = [
  { value: "mark", label: "Mark", icon: CircleDot },
  { value: "connect", label: "Connect", icon: Diamond, title: "Join the marks yourself, against the algorithm" },
];

const VIEWS = [
  { value: "network", label: "In the network" },
  { value: "trees", label: "Trees alone" },
];

/** @param {{ tasks: import("./tasks.js").Tasks }} props */
function Controls({ tasks: { settings, set, remake, network, marked, connecting } }) {
  const { seeds } = useScenario();
  const { example, source, method } = settings;
  const bind = binder(settings, set);
  const sources = [
    { value: "walk", label: "Random walks" },
    { value: "cascade", label: "The cascade just watched", disabled: seeds.length === 0 },
    { value: "own", label: "My own marks" },
  ];
  const methods = ["best", "components", "arborescence", "level1", "levelk", "exact"];
  const more = html`${network && html`<${NodeListField} label="Marked nodes" ids=${marked} network=${network} onChange=${(/** @type {string[]} */ ids) => set({ source: "own", marked: ids })} />`}
    ${seeds.length === 0 && html`<p class="note">To mark from a cascade, first place seeds in the spreading lab.</p>`}
    <${RandomSeed} />`;
  const search = html`<${Select} label="Method" options=${methods.map((value) => ({ value, label: METHODS[value].label }))} ...${bind("method")} />
    ${method === "levelk" && html`<${Slider} label="Levels (k)" min=${1} max=${6} limit=${20} ...${bind("depth")} />`}
    <p class="note">${METHODS[method]?.about}</p>`;
  return html`<${Section} title="Where">
      <${Segmented} label="Where" value=${example} options=${PLACES} onChange=${(/** @type {string} */ value) => remake({ example: value, source: "walk" })} />
    <//>
    ${!example && html`<${NetworkSection} />`}
    <${Section} title="Marks" more=${more}>
      <${Select} label="They come from" value=${source} options=${sources}
        onChange=${(/** @type {string} */ value) => (value === "own" ? set({ source: value, marked }) : remake({ source: value, example: value === "walk" ? example : "" }))} />
      ${source !== "own" && html`<${Slider} label="How many" min=${1} max=${60} limit=${3000} ...${bind("count", remake)} />`}
      ${
        source === "walk" &&
        html`<${Slider} label="Separate walks" min=${1} max=${8} limit=${3000} ...${bind("walks", remake)} />
          <${Slider} label="Share noticed" min=${0.05} max=${1} step=${0.05} ...${bind("chance", remake)} />`
      }
    <//>
    <${Section} title="Search">${connecting ? html`<${Slider} label="Connectors" min=${1} max=${20} limit=${100} ...${bind("budget")} />` : search}<//>`;
}

export default function PathwaysLab() {
  const tasks = usePathways();
  const { settings, set, remake, network, marked, connecting, connectors, truth } = tasks;
  const bind = binder(settings, set);
  const found = connecting ? tasks.mine.result : tasks.answer.result;
  const parts = found?.parts ?? [];
  const alone = !connecting && settings.view === "trees" && parts.length > 0;
  const trees = useMemo(() => (alone && network ? treesAlone(network, parts) : undefined), [alone, found]);
  const shown = trees ?? network;
  /** @param {string} id */
  const onNode = (id) => (connecting ? toggleConnector(tasks, id) : set({ source: "own", marked: toggled(marked, id) }));

  const tools = html`<${Segmented} label="Tool" options=${TOOLS} ...${bind("tool")} />
    <div class="row">
      ${connecting ? html`<${Tokens} unit="connector" used=${connectors.length} total=${settings.budget} node=${ROLES.connector} />` : html`<${Button} icon=${Dices} onClick=${() => remake({ source: "walk", run: settings.run + 1 })}>New marks<//>`}
      <${IconButton} icon=${Eraser} label=${connecting ? "Clear your connectors" : "Clear the marks"} disabled=${(connecting ? connectors : marked).length === 0}
        onClick=${() => set(connecting ? { connectors: [] } : { source: "own", marked: [] })} />
    </div>
    ${!connecting && html`<${Segmented} label="View" options=${VIEWS} ...${bind("view")} />`}`;
  const hint = connecting
    ? "Tap the unmarked nodes that paths should cross. Tap again to take one back."
    : "Tap anyone to mark or unmark them. A path is drawn only where it is cheaper than naming a node afresh.";
  return html`<${Workspace} question="A few cases have come to light. How do they connect?" hint=${hint} tools=${tools}
      controls=${html`<${Controls} tasks=${tasks} />`} results=${html`<${connecting ? OwnResults : Results} tasks=${tasks} />`}
      legend=${html`<${Legend} items=${legendOf(Boolean(truth) && !alone, connecting)} />`}>
    ${
      shown &&
      html`<${NetworkView} network=${shown} look=${lookOf(shown, marked, parts, alone ? undefined : truth, connecting ? connectors : undefined)}
        label=${alone ? "The trees" : "The network"} describe=${(/** @type {number} */ v) => roleOf(shown.ids[v], parts)}
        onNode=${(/** @type {number} */ v) => onNode(shown.ids[v])} />`
    }
  <//>`;
}
