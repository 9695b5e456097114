// The left-hand panel: the two networks, the snapshot and the test.
import { run } from "../../engine/client.js";
import { Gallery } from "../../network/gallery.js";
import { NodeListField } from "../../network/node-list.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { attachFile } from "../../state/open.js";
import { labsWith, useNetwork } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { NumberField, Section, Select, Slider, Toggle } from "../../ui/controls.js";
import { showDialog } from "../../ui/dialog.js";
import { FileButton } from "../../ui/files.js";
import { html } from "../../ui/html.js";
import { NULL_FILE, STATISTICS } from "./tasks.js";

/** @import { Tasks } from "./tasks.js" */

const RIVALS = [
  { value: "shuffled", label: "B, with people swapped" },
  { value: "rewired", label: "B, half rewired" },
  { value: "empty", label: "No links: pure chance" },
  { value: "complete", label: "Everyone linked" },
  { value: "star", label: "A star" },
  { value: "ring", label: "A ring" },
];

/** @param {{ tasks: Tasks }} props */
function NullSection({ tasks: { settings, set, file } }) {
  const network = useNetwork();
  const other = file?.name ?? settings.nullNetwork;
  /** @param {Partial<typeof settings>} fields @param {import("../../ui/files.js").LoadedFile | null} [loaded] */
  const choose = async (fields, loaded = null) => {
    const next = { ...settings, nullNetwork: "", revealed: false, ...fields };
    // What cannot be read replaces nothing. Nodes that differ are told of afterwards, where padding can be turned on.
    if (loaded) await run("nullgraph", { null: loaded, pad: true }, { network });
    await attachFile(NULL_FILE, loaded, { labs: labsWith(next) });
  };
  const gallery = html`<${Gallery} onPick=${(/** @type {string} */ nullNetwork) => choose({ nullNetwork })} />`;
  const more = html`<${FileButton} onFile=${(/** @type {import("../../ui/files.js").LoadedFile} */ loaded) => choose({}, loaded)}>Open A from a file<//>
    <${Button} onClick=${() => showDialog(gallery)}>Pick A from the gallery<//>`;
  return html`<${Section} title="Its rival" more=${more}>
    <${Select} label="Network A" value=${other ? "" : settings.rival} options=${other ? [{ value: "", label: other }, ...RIVALS] : RIVALS}
      onChange=${(/** @type {string} */ rival) => choose({ rival })} />
    ${other && html`<${Toggle} label="Nodes missing from one have no links there" value=${settings.pad} onChange=${(/** @type {boolean} */ pad) => set({ pad })} />`}
  <//>`;
}

/** @param {{ tasks: Tasks }} props */
export function Controls({ tasks }) {
  const network = useNetwork();
  const { settings, set, remake, infected, censored } = tasks;
  const bind = binder(settings, set);
  /** @param {"infected" | "censored"} name */
  const paste = (name) => (/** @type {string[]} */ ids) => set({ own: true, infected, censored, [name]: ids });
  const most = Math.min(network.nodes, 500);
  const outbreakMore = html`<${Slider} label="No report" min=${0} max=${most} limit=${network.nodes} ...${bind("silent", remake)} />
    <${NodeListField} label="Infected nodes" ids=${infected} network=${network} onChange=${paste("infected")} />
    <${NodeListField} label="Nodes with no report" ids=${censored} network=${network} onChange=${paste("censored")} />
    <${RandomSeed} />`;
  const testMore = html`<${Toggle} label="Hold the non-reporters fixed" ...${bind("conditional")} />
    <${NumberField} label="Level (α)" min=${0.0001} max=${0.5} ...${bind("alpha")} />
    <${NumberField} label="Draws" min=${1} max=${1e7} whole ...${bind("runs")} />
    <${NumberField} label="Simulate β from" min=${0} max=${settings.betaHigh} ...${bind("betaLow")} />
    <${NumberField} label="Simulate β up to" min=${settings.betaLow} max=${1e9} ...${bind("betaHigh")} />`;
  const statistics = Object.entries(STATISTICS).map(([value, { label }]) => ({ value, label }));
  return html`<${NetworkSection} />
    <${NullSection} tasks=${tasks} />
    <${Section} title="Outbreak" more=${outbreakMore}>
      <${Slider} label="Cases" min=${1} max=${most} limit=${network.nodes} ...${bind("cases", remake)} />
      <${Slider} label="Pull of a link (β)" min=${0.1} max=${1000} step=${0.1} log ...${bind("beta", remake)} />
    <//>
    <${Section} title="Test" more=${testMore}>
      <${Select} label="Measure on B" options=${statistics} ...${bind("statistic")} />
    <//>`;
}
