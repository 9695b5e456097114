// The two panels that every lab on the open network shares: which network, and how things spread on it.
import { ChevronDown, Table2 } from "lucide-static";
import { useState } from "preact/hooks";
import { ReviewButton } from "../import/reading.js";
import { openNamed } from "../state/open.js";
import { change, useNetwork, useScenario } from "../state/scenario.js";
import { Button, Icon } from "../ui/buttons.js";
import { NumberField, Section, Segmented, Select, Slider } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { Notes } from "../ui/results.js";
import { catalog, Gallery, Thumbnail } from "./gallery.js";

/** @import { Children } from "../ui/html.js" */

/** The sliders of a generated network. @param {{ entry: (typeof catalog)[number], settings: string[], from: number, to?: number }} props */
function Parameters({ entry, settings, from, to }) {
  const [asked, setAsked] = useState(/** @type {Record<string, number> | null} */ (null));
  const values =
    asked ?? Object.fromEntries(settings.map((setting) => setting.split("=")).map(([name, text]) => [name, Number(text)]));
  /** @param {Record<string, number>} next */
  const generate = (next) => {
    setAsked(next);
    openNamed([entry.name, ...Object.entries(next).map((pair) => pair.join("="))].join(), entry.title)
      .catch(complain)
      .finally(() => setAsked((latest) => (latest === next ? null : latest)));
  };
  return entry.parameters?.slice(from, to).map(({ name, label, min, max, whole, default: usual }) => {
    const common = {
      label,
      min,
      value: values[name] ?? usual,
      onChange: (/** @type {number} */ value) => generate({ ...values, [name]: value }),
    };
    if (name === "rng") return html`<${NumberField} ...${common} label="Variant" max=${max} whole />`;
    return html`<${Slider} ...${common} max=${Math.min(max, Math.max(1, 5 * usual))} limit=${max} step=${whole ? 1 : usual < 1 ? 0.01 : 0.1} />`;
  });
}

const showTable = () => import("../table/dialog.js").then((table) => table.showTable(), complain);

/** @param {{ children?: Children }} props */
export function NetworkSection({ children }) {
  const { title, source = "" } = useScenario().network;
  const network = useNetwork();
  const [name, ...settings] = source.split(",");
  const entry = catalog.find((each) => each.name === name);
  const { notes } = network.info;
  const more = html`
    <${Button} icon=${Table2} onClick=${showTable}>Nodes and edges<//>
    ${entry?.parameters && html`<${Parameters} key=${name} entry=${entry} settings=${settings} from=${1} />`}
    ${entry && html`<p class="note">${entry.about}</p>`}
    ${entry?.credit && html`<p class="note">Source: ${entry.credit}.</p>`}
    <p class="note">${count(network.info.components, "connected part")}; the largest has ${count(network.info.largestComponent, "node")}.</p>
    <${Notes} notes=${notes} />
    <${ReviewButton} />`;
  return html`<${Section} title="Network" more=${more}>
    <button type="button" class="network-button" title="Choose a network" onClick=${() => showDialog(html`<${Gallery} />`)}>
      <${Thumbnail} drawing=${network} width=${44} height=${40} />
      <span><b>${title}</b><small><span>${count(network.nodes, "node")},</span> <span>${count(network.edges, network.directed ? "arrow" : "edge")}</span></small></span>
      <${Icon} of=${ChevronDown} />
    </button>
    ${entry?.parameters && html`<${Parameters} key=${name} entry=${entry} settings=${settings} from=${0} to=${1} />`}
    ${children}
  <//>`;
}

const MODELS = [
  { value: "ic", label: "Cascade", title: "Independent cascade: each newly active node gets one try at each neighbour" },
  { value: "lt", label: "Threshold", title: "Linear threshold: a node gives in when enough of its neighbours are active" },
];

const SCALES = [
  { value: "auto", label: "As they are, or by the largest" },
  { value: "none", label: "As they are" },
  { value: "largest", label: "Divided by the largest" },
  { value: "share", label: "As shares of a node's total" },
  { value: "tries", label: "Each unit is one try" },
];

/** The random seed of the scenario, for a `more` list. */
export function RandomSeed() {
  return html`<${NumberField} label="Random seed" value=${useScenario().rng} min=${0} max=${1e9} whole onChange=${(/** @type {number} */ rng) => change({ rng })} />`;
}

/**
 * The scenario's model and weights, which `spreadingOf` turns into a request's fields.
 * @param {{ models?: boolean, children?: Children }} props `models=${false}` leaves the model to the lab
 */
export function SpreadingSection({ models = true, children }) {
  const { model, weights, scale, tryChance } = useScenario();
  const { info, maxDegree } = useNetwork();
  const kind =
    weights === "" ? (info.weighted ? "file" : "degree") : weights === "file" || weights === "degree" ? weights : "same";
  const kinds = [
    { value: "same", label: "The same on every edge" },
    { value: "degree", label: "1 ÷ listener's neighbours" },
    { value: "file", label: "The network's own weights", disabled: !info.weighted },
  ];
  // Under thresholds, one weight for all is valid only up to 1 over the largest degree, so a switch goes to weights by degree.
  const safe = model === "lt" ? Math.floor(1e4 / maxDegree) / 1e4 : 0.1;
  /** @param {string} next */
  const setModel = (next) =>
    change({ model: next, ...(next === "lt" && Number(weights) * maxDegree > 1 && { weights: "degree" }) });
  const more = html`
    <p class="note">${MODELS.find((each) => each.value === model)?.title}.</p>
    <${RandomSeed} />`;
  return html`<${Section} title="Spread" more=${more}>
    ${models && html`<${Segmented} label="Model" value=${model} options=${MODELS} onChange=${setModel} />`}
    <${Select} label=${model === "lt" ? "A neighbour's influence" : "Chances"} value=${kind} options=${kinds}
      onChange=${(/** @type {string} */ next) => change({ weights: next === "same" ? String(safe) : next })} />
    ${
      kind === "same" &&
      html`<${Slider} label=${model === "lt" ? "Influence of each (w)" : "Chance of passing it on (p)"} value=${Number(weights)} min=${0} max=${1} step=${0.01}
        onChange=${(/** @type {number} */ p, /** @type {string} */ merge) => change({ weights: String(p) }, merge)} />`
    }
    ${kind === "file" && html`<${Select} label="Weights become chances" value=${scale} options=${SCALES} onChange=${(/** @type {string} */ next) => change({ scale: next })} />`}
    ${
      kind === "file" &&
      scale === "tries" &&
      html`<${Slider} label="Chance of one try" value=${tryChance} min=${0} max=${1} step=${0.01}
        onChange=${(/** @type {number} */ p, /** @type {string} */ merge) => change({ tryChance: p }, merge)} />`
    }
    ${children}
  <//>`;
}
