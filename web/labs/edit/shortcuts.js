// The game of the lab: a few new edges are tried, without changing the network, against those that the engine finds.
import { Plus } from "lucide-static";
import { useState } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { useIsFixed } from "../../editing/fixed.js";
import { edgeBetween } from "../../editing/pairs.js";
import { edit } from "../../editing/queue.js";
import { useAnswer, useOp } from "../../engine/hooks.js";
import { NetworkSection } from "../../network/sections.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section, Slider, Toggle } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { useKeys } from "../../ui/keys.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Bars, Facts, Outcome, Stat } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { SELECTED } from "./drawing.js";
import { TaskSection, useEditLab } from "./task.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { Result } from "../../engine/client.js" */
/** @typedef {[string, string][]} Links */

const YOURS = { color: "you", width: 3 };
const FOUND = { color: "best", width: 2.2, dash: [6, 5] };

/** @param {{ result: Result<"shortcuts"> }} props */
function Effect({ result: { gain, closer, joined, stepsBefore, stepsAfter } }) {
  return html`<${Stat} value=${number(gain)}>points gained, by bringing ${count(closer, "pair")} closer<//>
    <${Facts} rows=${[
      joined > 0 && ["Pairs that had no path", number(joined)],
      ["Mean steps along a path", `${number(stepsBefore)} → ${number(stepsAfter)}`],
    ]} />`;
}

export function Shortcuts() {
  const [network, { rng }, fixed] = [useNetwork(), useScenario(), useIsFixed()];
  const [{ k, shortcuts }, set] = useEditLab();
  const [picked, setPicked] = useState("");
  const [revealed, setRevealed] = useState(false);
  const links = shortcuts.filter((pair) => Array.isArray(pair) && network.findAll(pair).length === 2);
  const yours = useOp("shortcuts", links.length > 0 && { links });
  const found = useAnswer("found", "shortcuts", { k, rng }, ({ links, gain, optimal }) => ({ links, gain, optimal }));
  const first = network.find(picked);
  useKeys({ Escape: () => setPicked("") });

  /** @param {number} v */
  function onNode(v) {
    const id = network.ids[v];
    setPicked(first < 0 ? id : "");
    if (first < 0 || first === v) return;
    const others = links.filter(([a, b]) => !((a === picked && b === id) || (!network.directed && a === id && b === picked)));
    if (others.length < links.length) set({ shortcuts: others });
    else if (edgeBetween(network, picked, id) >= 0) notify(`${network.name(first)} is linked to ${network.name(v)} already.`);
    else set({ shortcuts: /** @type {Links} */ ([...links, [picked, id]]).slice(-k) });
  }
  function build() {
    set({ task: "edit", shortcuts: [] });
    edit({ do: "link", edges: links });
  }

  const shown = (revealed && found.result?.links) || [];
  /** @type {Look} */
  const look = {
    node: (v) => (v === first ? SELECTED : undefined),
    under(scene) {
      scene.links(links.flat().map(network.find), { ...YOURS, arrow: network.directed });
      scene.links(shown.flat().map(network.find), { ...FOUND, arrow: network.directed });
    },
  };
  /** @param {Links} pairs */
  const inWords = (pairs) =>
    pairs.map((pair) => pair.map((id) => network.name(network.find(id))).join(network.directed ? " → " : " – ")).join(", ");

  const hint =
    first < 0
      ? "Tap two nodes to join them, and the same two to part them again."
      : `Tap the node to join ${network.name(first)} to.`;
  const tools = html`<${Tokens} unit="shortcut" used=${links.length} total=${k} node=${{ fill: "you" }} />
    <${Button} kind="quiet" disabled=${links.length === 0} onClick=${() => set({ shortcuts: [] })}>Clear<//>`;
  const controls = html`<${NetworkSection} /><${TaskSection} />
    <${Section} title="Budget">
      <${Slider} label="Shortcuts" value=${k} min=${1} max=${8} limit=${20}
        onChange=${(/** @type {number} */ k, /** @type {string} */ merge) => set({ k, shortcuts: links.slice(0, k) }, merge)} />
      <${Button} icon=${Plus} disabled=${fixed || links.length === 0} onClick=${build}>Make them edges<//>
    <//>`;
  const results = html`<${Section} title="Your shortcuts">
      ${links.length === 0 && html`<p>Add ${count(k, "edge")} to shorten as many paths as you can.</p>`}
      <${Outcome} of=${yours}>${(/** @type {Result<"shortcuts">} */ result) => html`<${Effect} result=${result} />`}<//>
      ${links.length > 0 && html`<p>${inWords(links)}</p>`}
      <p class="note">Two nodes that are d steps apart are worth 1/d points, and nothing if no path joins them. Weights do not count.</p>
    <//>
    <${Section} title="Against the algorithm">
      <${Outcome} of=${found}>${(/** @type {NonNullable<typeof found.result>} */ { gain, optimal }) => html`
        <${Bars} bars=${[
          { label: "You", value: yours.result?.gain ?? 0, text: yours.result ? undefined : "–", color: "you", strong: true },
          { label: optimal ? "Optimal" : "Algorithm", value: gain, color: "best" },
        ]} />
        <p class="note">${optimal ? "It has tried every pair." : "It picks one shortcut at a time, so it may be beaten."}</p>
        <${Toggle} label="Show its shortcuts" value=${revealed} onChange=${setRevealed} />
        ${shown.length > 0 && html`<p>${inWords(shown)}</p>`}`}<//>
    <//>`;
  const legend = [{ label: "Your shortcut", edge: YOURS }, shown.length > 0 && { label: "The algorithm's", edge: FOUND }];
  return html`<${Workspace} question="Which new edges bring everyone closest?" hint=${html`<span class="edit-hint">${hint}</span>`} tools=${tools}
      controls=${controls} results=${results} legend=${html`<${Legend} items=${legend} />`}>
    <${NetworkView} look=${look} onNode=${onNode} />
  <//>`;
}
