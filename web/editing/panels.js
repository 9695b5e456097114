// The panels beside the drawing and the table: what can be done to the selection, and to the whole network.
import { ArrowLeftRight, CircleDot, Link, Repeat2, Scissors, Shield, Shrink, Trash2, Waypoints } from "lucide-static";
import { useId, useMemo, useRef } from "preact/hooks";
import { useNetwork, useScenario } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { Section, Segmented } from "../ui/controls.js";
import { count, list } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { link, linkBack, removeSelected, reverse, setAttribute, setCut, setName, setRole, setWeight } from "./actions.js";
import { Entry } from "./entry.js";
import { useIsFixed } from "./fixed.js";
import { textOf } from "./numbers.js";
import { edgesOf } from "./pairs.js";
import { edit } from "./queue.js";
import { selectAll, selectNothing, useSelection } from "./selection.js";
import "./editing.css";

/** @import { Network } from "../state/network.js" */
/** @import { Numbers } from "./numbers.js" */

/** It hands the focus back to the drawing, if it came from there. @param {{ label: string } & Record<string, any>} props */
function Field({ label, ...rest }) {
  const [id, before] = [useId(), useRef(/** @type {EventTarget | null} */ (null))];
  /** @param {FocusEvent & { currentTarget: HTMLInputElement }} event */
  const onFocus = (event) => {
    before.current = event.relatedTarget;
    event.currentTarget.select();
  };
  /** @param {string} key */
  const onDone = (key) => key && before.current instanceof HTMLCanvasElement && before.current.focus({ preventScroll: true });
  return html`<div class="field inline editing-field">
    <label for=${id}>${label}</label><${Entry} id=${id} onFocus=${onFocus} onDone=${onDone} ...${rest} />
  </div>`;
}

/** A field for a number of many items, which is empty if they differ. @param {{ label: string, values?: ArrayLike<number>, of: number[], onChange: (text: string) => void }} props */
function SharedField({ label, values, of: items, onChange }) {
  const same = items.every((item) => Object.is(values?.[item], values?.[items[0]]));
  return html`<${Field} label=${label} inputmode="decimal" value=${same ? textOf(values?.[items[0]]) : ""}
    placeholder=${same ? "none" : "several"} onChange=${onChange} />`;
}

/** @param {{ network: Network, nodes: number[], numbers: Numbers }} props */
function NodeFields({ network, nodes, numbers }) {
  const [scenario, fixed] = [useScenario(), useIsFixed()];
  /** @param {"seeds" | "immunized"} key @param {string} icon @param {string} label */
  const role = (key, icon, label) => {
    const ids = new Set(scenario[key]);
    const on = nodes.every((v) => ids.has(network.ids[v]));
    return html`<${Button} icon=${icon} aria-pressed=${on} onClick=${() => setRole(network, nodes, key, !on)}>${label}<//>`;
  };
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  const addAttribute = (event) => {
    event.preventDefault();
    const [name, text] = [...new FormData(event.currentTarget).values()].map(String);
    if (!name.trim() || !text.trim()) return complain("Give the number a name and a value.");
    setAttribute(network, nodes, name.trim(), text);
    event.currentTarget.reset();
  };
  const roles = html`${role("seeds", CircleDot, "Seed")}${role("immunized", Shield, "Immunize")}`;
  if (fixed) return html`<div class="row">${roles}</div>`;
  return html`
    ${
      nodes.length === 1 &&
      html`<${Field} label="Name" name="node-name" value=${network.name(nodes[0])}
        onChange=${(/** @type {string} */ text) => setName(network, nodes[0], text)} />`
    }
    ${numbers.attributes.map(
      ({ name, values }, i) => html`<${SharedField} key=${name} label=${i === 0 ? "Threshold" : name} values=${values} of=${nodes}
        onChange=${(/** @type {string} */ text) => setAttribute(network, nodes, name, text)} />`,
    )}
    <p class="note">A threshold is how many neighbours must act first (2), or what share of them (0.5). The models with fixed thresholds use it.</p>
    <details><summary>Another number</summary>
      <form class="editing-form" onSubmit=${addAttribute}>
        <input name="name" aria-label="The number's name" placeholder="cost" autocomplete="off" />
        <input name="value" aria-label="Its value" placeholder="1" inputmode="decimal" autocomplete="off" />
        <${Button} type="submit">Set<//>
      </form>
    </details>
    <div class="row">
      ${roles}
      ${nodes.length === 2 && html`<${Button} icon=${Link} onClick=${() => link(...nodes.map((v) => network.ids[v]))}>Link<//>`}
    </div>`;
}

/** @param {{ network: Network, edges: number[], numbers: Numbers }} props */
function EdgeFields({ network, edges, numbers }) {
  const [{ cut: pairs }, fixed] = [useScenario(), useIsFixed()];
  const cut = useMemo(() => edgesOf(network, pairs), [network, pairs]);
  const on = edges.every((e) => cut.has(e));
  const cutter = html`<${Button} icon=${Scissors} aria-pressed=${on} onClick=${() => setCut(network, edges, !on)}>Cut<//>`;
  if (fixed) return html`<div class="row">${cutter}</div>`;
  return html`<${SharedField} label="Weight" values=${numbers.weight} of=${edges}
      onChange=${(/** @type {string} */ text) => setWeight(network, edges, text)} />
    <div class="row">
      ${cutter}
      ${
        network.directed &&
        html`<${Button} icon=${Repeat2} onClick=${() => reverse(network, edges)}>Reverse<//>
          <${Button} icon=${ArrowLeftRight} onClick=${() => linkBack(network, edges)}>Link back<//>`
      }
    </div>`;
}

/** @param {Network} network @param {number[]} nodes @param {number[]} edges */
function titleOf({ name, from, to, directed }, nodes, edges) {
  if (nodes.length + edges.length > 1)
    return list(
      [nodes.length ? count(nodes.length, "node") : "", edges.length ? count(edges.length, "edge") : ""].filter(Boolean),
    );
  if (nodes.length > 0) return `Node ${name(nodes[0])}`;
  return edges.length > 0 ? `Edge ${name(from[edges[0]])} ${directed ? "→" : "–"} ${name(to[edges[0]])}` : "Nothing is selected";
}

/** @param {{ numbers: Numbers }} props */
export function SelectionSection({ numbers }) {
  const network = useNetwork();
  const [selection, fixed] = [useSelection(network), useIsFixed()];
  const [nodes, edges] = useMemo(() => [[...selection.nodes], [...selection.edges]], [selection]);
  // Another selection gets new fields, so that what was typed for this one counts first.
  const key = [nodes.length, edges.length, nodes[0], edges[0]].join();
  return html`<${Section} title="Selection">
    <p role="status"><b>${titleOf(network, nodes, edges)}</b></p>
    ${nodes.length > 0 && html`<${NodeFields} key=${`nodes ${key}`} network=${network} nodes=${nodes} numbers=${numbers} />`}
    ${edges.length > 0 && html`<${EdgeFields} key=${`edges ${key}`} network=${network} edges=${edges} numbers=${numbers} />`}
    ${
      nodes.length + edges.length > 0
        ? html`<div class="row">
          ${!fixed && html`<${Button} kind="danger" icon=${Trash2} onClick=${removeSelected}>Delete<//>`}
          <${Button} kind="quiet" onClick=${selectNothing}>Deselect<//>
        </div>`
        : !fixed &&
          html`<p class="note">Select a node to name it or set its threshold, or an edge to set its weight.</p>
          <div class="row"><${Button} disabled=${network.nodes === 0} onClick=${() => selectAll(network)}>Select all<//></div>`
    }
  <//>`;
}

const DIRECTIONS = [
  { value: "undirected", label: "Both ways", title: "An edge carries things in both directions" },
  { value: "directed", label: "Arrows", title: "An edge points the way that it was drawn" },
];

export function WholeSection() {
  const { info, nodes, directed } = useNetwork();
  return html`<${Section} title="Whole network">
    <${Segmented} label="Direction of the edges" value=${directed ? "directed" : "undirected"} options=${DIRECTIONS}
      onChange=${(/** @type {string} */ kind) => edit({ do: kind })} />
    <${Button} icon=${Waypoints} disabled=${nodes < 2} onClick=${() => edit({ do: "layout" })}>Lay out again<//>
    <${Button} icon=${Shrink} disabled=${info.components < 2} onClick=${() => edit({ do: "largest" })}>Keep the largest part<//>
    ${info.components > 1 && html`<p class="note">It is in ${count(info.components, "part")}; the largest has ${count(info.largestComponent, "node")}.</p>`}
    ${info.weighted && html`<${Button} onClick=${() => edit({ do: "weights" })}>Remove the weights<//>`}
  <//>`;
}
