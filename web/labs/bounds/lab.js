// Bounds on the spread that follow each tap, the simulation that they bracket, and greedy on a bound.

import { NetworkView } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { METHODS, MODELS, ModelSection, useModelLab, useSeeds } from "../../network/models.js";
import { ChooseRow, useOptimiser } from "../../network/optimiser.js";
import { CHANCE_RAMP, runsOn, shadedLook } from "../../network/runs.js";
import { NetworkSection } from "../../network/sections.js";
import { useDerived } from "../../state/derived.js";
import { useNetwork } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Workspace } from "../../ui/workspace.js";
import "./lab.css";
import { Band, Results } from "./results.js";
import { Runtimes } from "./runtimes.js";

const PAGES = [
  { value: "bounds", label: "Your network" },
  { value: "table", label: "Run-time table" },
];

const SHADINGS = [
  { value: "lower", label: "At least" },
  { value: "simulated", label: "Simulated" },
  { value: "upper", label: "At most" },
];

export default function BoundsLab() {
  const lab = useBoundsLab();
  const { model } = lab.settings;
  useDerived({ tightest: model === "lt" ? "lb3" : MODELS[model].fixed ? "best" : "paths" }); // the method of an exercise's reference
  const pages = html`<${Segmented} label="Page" options=${PAGES} ...${binder(lab.settings, lab.set)("page")} />`;
  return html`<${lab.settings.page === "table" ? Runtimes : Bounds} lab=${lab} pages=${pages} />`;
}

const useBoundsLab = () =>
  useModelLab({ model: "lt", strength: 0.8, page: "bounds", shading: "lower", method: "lb2", k: 3, nodes: 100, runs: 50 });

/** @typedef {{ lab: ReturnType<typeof useBoundsLab>, pages: import("../../ui/html.js").Children }} PageProps */

/** @param {PageProps} props */
function Bounds({ lab: { settings, set, diffusion }, pages }) {
  const network = useNetwork();
  const { seeds, setSeeds, toggle, look, legend, open } = useSeeds(settings, 1);
  const bind = binder(settings, set);
  const { shading, model } = settings;
  const [k, method] = [Math.min(settings.k, open), model === "lt" ? settings.method : "paths"];

  // The slower tasks wait for the bounds, which must follow a tap at once.
  const request = { ...diffusion, seeds };
  const bounds = useOp("bounds", request, { atOnce: true });
  const byNode = useOp("bounds", bounds.result && { ...request, chances: true });
  const runs = runsOn(network.edges, 1e7);
  const spread = useOp("spread", byNode.result && { ...request, runs, chances: true });
  const growing = seeds.length > 0 && spread.result;
  const steps = useOp("bounds", growing && { ...request, byBudget: true });
  const simulated = useOp("compare", growing && { ...request, methods: [], runs: Math.ceil(runs / 2) });
  const optimiser = useOptimiser({ ...diffusion, k, method: /** @type {"paths"} */ (method) }, seeds, setSeeds);

  const [range, chances] = [byNode.result?.chances, (spread.result ?? spread.partial)?.chances?.values];
  const shaded = range ?? byNode.last?.chances; // new bounds are a moment away, and a blank frame would flicker
  const values = shading === "simulated" ? chances : shading === "lower" ? shaded?.lower : shaded?.upper;
  /** @param {number} v */
  const describe = (v) =>
    range
      ? `Its chance is between ${percent(range.lower[v])} and ${percent(range.upper[v])}.${chances ? ` Simulated: ${percent(chances[v])}.` : ""}`
      : "";
  const methods = ["lb1", "lb2", "lb3", "ub", "paths"].map((value) => ({
    value,
    label: METHODS[value],
    disabled: model !== "lt" && value !== "paths",
  }));

  const controls = html`<${NetworkSection} />
    <${ModelSection} settings=${settings} set=${set} />
    <${Section} title="Greedy on a bound">
      <${Select} label="Bound" ...${bind("method")} value=${method} options=${methods} />
      <${Slider} label="Seeds (k)" ...${bind("k")} value=${k} min=${1} max=${Math.min(open, 50)} limit=${open} />
      <${ChooseRow} optimiser=${optimiser} onClear=${seeds.length > 0 && (() => setSeeds([]))} />
    <//>`;
  const tools = html`${pages}<${Segmented} label="Shading" options=${SHADINGS} ...${bind("shading")} />`;
  return html`<${Workspace} question="How far will it spread? Bracket it without a single run." hint="Tap anyone to add or remove a seed, and watch the band move."
      controls=${controls} tools=${tools} results=${html`<${Results} bounds=${bounds} spread=${spread} steps=${steps} simulated=${simulated} optimiser=${optimiser} />`}
      legend=${html`<${Legend} items=${[...legend, CHANCE_RAMP]} />`} transport=${html`<${Band} bounds=${bounds} spread=${spread} />`}>
    <${NetworkView} look=${shadedLook(network, look, values)} describe=${describe} onNode=${toggle} />
  <//>`;
}
