// The open network as a table of nodes and a table of edges.
import { Plus } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { addNode, link, remove } from "../editing/actions.js";
import { draftNetwork } from "../editing/draft.js";
import { select, useSelection } from "../editing/selection.js";
import { useNetwork, useScenario } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { Segmented } from "../ui/controls.js";
import { count, number } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain, notify } from "../ui/notices.js";
import { Grid } from "./grid.js";
import { filtered, sorted } from "./rows.js";
import { edgeSheet, nodeSheet } from "./sheets.js";
import "./table.css";

/** @import { Numbers } from "../editing/numbers.js" */
/** @import { Sort } from "./rows.js" */

const KINDS = {
  nodes: { label: "Nodes", unit: "node", sheetOf: nodeSheet, example: "links > 3" },
  edges: { label: "Edges", unit: "edge", sheetOf: edgeSheet, example: "weight < 0.5" },
};
const TABS = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));

function addAndSelect() {
  const id = addNode();
  select(draftNetwork(), { nodes: [draftNetwork().find(id)] });
}

/** The id that a text means: the one node with that name, or else the text. @param {string} text */
function idMeant(text) {
  const { ids, name } = draftNetwork();
  const named = ids.filter((_, v) => name(v).toLowerCase() === text.toLowerCase());
  return named.length === 1 ? named[0] : text;
}

/** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
function addEdge(event) {
  event.preventDefault();
  const ends = [...new FormData(event.currentTarget).values()].map((text) => String(text).trim());
  if (ends.includes("")) return complain("Name both ends of the edge.");
  const ids = ends.map(idMeant);
  const unknown = ids.find((id) => draftNetwork().find(id) < 0);
  if (unknown) return complain(`“${unknown}” is not the name or id of one node.`);
  if (!link(...ids)) notify("That edge is there already.");
  event.currentTarget.reset();
  event.currentTarget.querySelector("input")?.focus();
}

/** @param {{ numbers: Numbers }} props */
export function NetworkTable({ numbers }) {
  const [network, scenario] = [useNetwork(), useScenario()];
  const [kind, setKind] = useState(/** @type {keyof typeof KINDS} */ ("nodes"));
  const [filters, setFilters] = useState({ nodes: "", edges: "" });
  const [sorts, setSorts] = useState(/** @type {{ nodes?: Sort, edges?: Sort }} */ ({}));
  const [{ label, unit, sheetOf, example }, filter, sort] = [KINDS[kind], filters[kind], sorts[kind]];
  const selected = useSelection(network)[kind];
  const sheet = useMemo(() => sheetOf(network, numbers, scenario), [sheetOf, network, numbers, scenario]);
  const order = useMemo(() => sorted(sheet, sort), [sheet, sort]);
  const rows = useMemo(() => filtered(sheet, order, filter), [order, filter]);
  return html`<div class="network-table">
    <div class="row">
      <${Segmented} label="Rows" value=${kind} options=${TABS} onChange=${setKind} />
      <input type="search" aria-label="Filter the rows" placeholder=${`Filter by name, or ${example}`} value=${filter}
        onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setFilters({ ...filters, [kind]: event.currentTarget.value })} />
      <span class="note" role="status">${rows.length < sheet.count && `${number(rows.length)} of `}${count(sheet.count, unit)}</span>
    </div>
    <${Grid} key=${kind} label=${label} sheet=${sheet} rows=${rows} sort=${sort} selected=${selected}
      onSort=${(/** @type {Sort} */ next) => setSorts({ ...sorts, [kind]: next })}
      onSelect=${(/** @type {Iterable<number>} */ picked) => select(network, { [kind]: picked })}
      onDelete=${() => remove(network, { [kind]: selected })} />
    ${
      kind === "nodes"
        ? html`<div class="row"><${Button} icon=${Plus} onClick=${addAndSelect}>Add a node<//></div>`
        : html`<form class="editing-form" onSubmit=${addEdge}>
          <input name="from" aria-label="From" placeholder="From" autocomplete="off" />
          <input name="to" aria-label="To" placeholder="To" autocomplete="off" />
          <${Button} type="submit" icon=${Plus}>Add an edge<//>
        </form>`
    }
  </div>`;
}
