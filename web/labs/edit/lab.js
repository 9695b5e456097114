// Draw a network from nothing, or change any other, on the canvas or in a table.
import { Check, FilePlus2, MousePointer2, Table2 } from "lucide-static";
import { useLayoutEffect, useState } from "preact/hooks";
import { EDGE, NODE } from "../../canvas/scene.js";
import { addNode, move, removeSelected } from "../../editing/actions.js";
import { draftNetwork, useDraft } from "../../editing/draft.js";
import { useIsFixed } from "../../editing/fixed.js";
import { useNumbers } from "../../editing/numbers.js";
import { SelectionSection, WholeSection } from "../../editing/panels.js";
import { openBlank } from "../../editing/queue.js";
import { selectAll, selectionOn, selectNothing, useSelection } from "../../editing/selection.js";
import { NetworkSection } from "../../network/sections.js";
import { history, openLab, useScenario, work } from "../../state/scenario.js";
import { NetworkTable } from "../../table/table.js";
import { Button } from "../../ui/buttons.js";
import { Section, Segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { useKeys } from "../../ui/keys.js";
import { Legend } from "../../ui/legend.js";
import { complain } from "../../ui/notices.js";
import { Facts } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { Drawing, SELECTED } from "./drawing.js";
import { Shortcuts } from "./shortcuts.js";
import { TaskSection, useEditLab } from "./task.js";
import { TOOLS } from "./tools.js";
import "./edit.css";

const TABLE = {
  value: "table",
  label: "Table",
  icon: Table2,
  hint: "Tap a cell to change it, or a heading to sort. Tick rows to change many at once.",
};

const CHOOSE = {
  value: "move",
  label: "Choose",
  icon: MousePointer2,
  hint: "Tap a node or an edge, then press Seed, Immunize or Cut under Selection.",
};

const CHOOSING_KEYS = [
  ["Visit nodes", "←", "→"],
  ["Visit a node's edges", "Shift", "←", "→"],
  ["Tap what is visited", "Enter"],
  ["Deselect", "Esc"],
];
const KEYS = [
  ["Add a node", "N"],
  ...CHOOSING_KEYS,
  ["Link two nodes, on each", "Enter"],
  ["Rename", "F2"],
  ["Move", "W", "A", "S", "D"],
  ["Delete", "Del"],
  ["Select all", "Ctrl/⌘", "A"],
  ["Select more, with a tap or a drag", "Shift"],
  ["Tools", "1", "…", "5"],
];

/** Goes back to the lab that was open before. */
const done = () => openLab(history.get().past.findLast(({ scenario }) => scenario.lab !== "edit")?.scenario.lab ?? "spread");

/** Moves the selected nodes by a quarter of the usual gap. @param {number} right @param {number} down */
const nudge = (right, down) => () => {
  const network = draftNetwork();
  const [{ nodes }, { ids, x, y }, step] = [selectionOn(network), network, network.spacing / 4];
  if (nodes.size > 0) move(Array.from(nodes, (v) => ({ id: ids[v], x: x[v] + right * step, y: y[v] + down * step })));
};

function Editor() {
  const [chosen, setTool] = useState("draw");
  const fixed = useIsFixed();
  const options = fixed ? [CHOOSE, TABLE] : [...TOOLS, TABLE];
  const tool = options.some(({ value }) => value === chosen) ? chosen : options[0].value;
  const [network, numbers, { seeds, immunized, cut }] = [useDraft(), useNumbers(), useScenario()];
  const { nodes } = useSelection(network);
  const drawn = tool !== TABLE.value;
  useLayoutEffect(() => {
    if (network.nodes === 0) setTool("draw");
  }, [work.get().id]);
  useKeys({
    ...Object.fromEntries(options.map(({ value }, i) => [i + 1, () => setTool(value)])),
    n: () => addNode(),
    w: nudge(0, -1),
    a: nudge(-1, 0),
    s: nudge(0, 1),
    d: nudge(1, 0),
    F2: () => document.getElementsByName("node-name")[0]?.focus(),
    Delete: removeSelected,
    Backspace: removeSelected,
    Escape: selectNothing,
    "mod+a": () => selectAll(network),
  });

  const [only] = nodes;
  const linking = tool === "draw" && nodes.size === 1 && `Tap another node to link ${network.name(only)} to it.`;
  const tools = html`<div class="edit-tools"><${Segmented} label="Tool" value=${tool} options=${options} onChange=${setTool} /></div>
    ${!fixed && html`<${Button} kind="primary" icon=${Check} onClick=${done}>Done<//>`}`;
  const controls = html`<${NetworkSection}>
      <${Button} icon=${FilePlus2} disabled=${network.nodes === 0} onClick=${() => openBlank().catch(complain)}>Blank canvas<//>
    <//>
    <${TaskSection} /><${WholeSection} />`;
  const results = html`<${SelectionSection} numbers=${numbers} />
    <${Section}><details><summary>Keys</summary>
      <${Facts} rows=${(fixed ? CHOOSING_KEYS : KEYS).map(([what, ...keys]) => [what, keys.map((key) => (key === "…" ? " to" : html`<kbd>${key}</kbd>`))])} />
    </details><//>`;
  const legend = [
    { label: "Selected", node: SELECTED },
    seeds.length > 0 && { label: "Seed", node: NODE.seed },
    immunized.length > 0 && { label: "Immunized", node: NODE.immune },
    cut.length > 0 && { label: "Cut", edge: EDGE.cut },
    numbers.attributes[0].values && { label: "θ is a node's threshold", node: NODE.plain },
    numbers.weight && { label: "An edge's number is its weight", edge: EDGE.plain },
  ];
  const hint = html`<span class="edit-hint">${linking || options.find(({ value }) => value === tool)?.hint}</span>`;
  return html`<${Workspace} question="Who is linked to whom?" hint=${hint} tools=${tools} controls=${controls} results=${results}
      legend=${drawn && html`<${Legend} items=${legend} />`}>
    ${drawn ? html`<${Drawing} tool=${tool} numbers=${numbers} />` : html`<div class="edit-table"><${NetworkTable} numbers=${numbers} /></div>`}
  <//>`;
}

export default function EditLab() {
  const [{ task }] = useEditLab();
  return html`<${task === "shortcuts" ? Shortcuts : Editor} />`;
}
