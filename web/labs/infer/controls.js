// The left-hand panel: where the cascades come from, and how the network is inferred.
import { X } from "lucide-static";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { NumberField, Section, Select, Slider, Toggle } from "../../ui/controls.js";
import { FileButton } from "../../ui/files.js";
import { html } from "../../ui/html.js";
import { METHODS } from "./tasks.js";

const DELAYS = [
  { value: "exponential", label: "Exponential" },
  { value: "rayleigh", label: "Rayleigh" },
  { value: "powerlaw", label: "Power law" },
];

const DATES = [
  { value: "", label: "As the file shows" },
  { value: "dmy", label: "1 February" },
  { value: "mdy", label: "January 2" },
];

/** @param {{ tasks: import("./tasks.js").Tasks }} props */
export function Controls({ tasks }) {
  const { settings, set, remake, load, online, ownFile, ownTruth } = tasks;
  const bind = binder(settings, set);
  const dates = html`<${Select} label="In a file, 01/02 is" options=${DATES} ...${bind("dates")} />`;
  const open = html`<${FileButton} onFile=${load}>Open cascades<//>`;

  const madeMore = html`<${Select} label="Delays" options=${DELAYS} ...${bind("delay", remake)} />
    <p class="note">Your own cascades can be a table of cascade, node and time, or a file of SNAP's NetInf or InfoPath.</p>
    ${dates}`;
  const made = html`<${NetworkSection} />
    <${Section} title="Cascades" more=${madeMore}>
      <${Slider} label=${online ? "In each window" : "How many"} min=${5} max=${2000} limit=${100000} log ...${bind("count", remake)} />
      <${Slider} label="Chance per link" min=${0.001} max=${1} step=${0.001} ...${bind("chance", remake)} />
      ${online && html`<${Slider} label="Links that move" min=${0.05} max=${1} step=${0.05} ...${bind("change", remake)} />`}
      ${open}
    <//>`;

  const ownMore = html`${dates}
    <${NumberField} label="Watched for" min=${0} ...${bind("horizon")} />
    <p class="note">How long each cascade was followed from its start. With 0, as long as the longest lasts.</p>
    <${Toggle} label="The true network's links are one-way" ...${bind("directed")} />`;
  const own = html`<${Section} title="Your cascades" more=${ownMore}>
    <p class="infer-file"><b>${ownFile?.name}</b>${ownTruth && html`<br />against ${ownTruth.name}`}</p>
    ${open}
    <${FileButton} onFile=${(/** @type {import("../../ui/files.js").LoadedFile} */ truth) => load(ownFile, truth)}>Open the true network<//>
    <${Button} icon=${X} onClick=${() => load()}>Back to made-up ones<//>
  <//>`;

  const methodMore = html`<${NumberField} label="Links to keep" min=${0} max=${1e7} whole ...${bind("edges")} />
    <p class="note">With 0, the method keeps those that it believes in.</p>
    <${NumberField} label="Rounds" min=${1} max=${200} whole ...${bind("rounds")} />
    <${RandomSeed} />`;
  return html`${ownFile ? own : made}
    ${settings.view === "draw" && html`<${Section} title="Budget"><${Slider} label="Links" min=${1} max=${40} limit=${1000} ...${bind("budget")} /><//>`}
    <${Section} title="Inference" more=${methodMore}>
      <${Select} label="Method" options=${Object.entries(METHODS).map(([value, { label }]) => ({ value, label }))} ...${bind("method")} />
      ${online ? html`<${Slider} label="Windows" min=${2} max=${30} limit=${200} ...${bind("windows")} />` : html`<p class="note">${METHODS[settings.method]?.about}</p>`}
    <//>`;
}
