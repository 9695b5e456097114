// Every diffusion model on the open network: watch a run, estimate the spread, and choose seeds.

import { CircleDot, Dices, Info } from "lucide-static";
import { useState } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { GoalFields, MODELS, ModelSection, useModelLab, useSeeds } from "../../network/models.js";
import { ChooseRow, useOptimiser } from "../../network/optimiser.js";
import { manyRuns, RUN_VIEWS, runsOn } from "../../network/runs.js";
import { NetworkSection } from "../../network/sections.js";
import { useDerived } from "../../state/derived.js";
import { useNetwork } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { Section, Segmented, Slider } from "../../ui/controls.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Workspace } from "../../ui/workspace.js";
import { Crowd, FixedTheory } from "./fixed.js";
import { Guarantee } from "./guarantee.js";
import { Conversion, Reach } from "./results.js";
import { oneRun } from "./views.js";

const TOOLS = [
  { value: "seed", label: "Seed", icon: CircleDot },
  { value: "explain", label: "Explain", icon: Info },
];

export default function ModelsLab() {
  const network = useNetwork();
  const { settings, set, diffusion, goal } = useModelLab({ model: "sir", k: 2, run: 0, view: "one" });
  const { seeds, setSeeds, toggle, look: choices, legend: chosen, open } = useSeeds(settings, 1);
  const bind = binder(settings, set);
  const [tool, setTool] = useState("seed");
  const [asked, setAsked] = useState("");
  const { about, fixed } = MODELS[settings.model];
  const view = fixed ? "one" : settings.view;
  const k = Math.min(settings.k, open);
  const aiming = { ...diffusion, ...goal };
  const node = network.find(asked) >= 0 ? asked : undefined;

  useDerived({ runs: Math.min(500, runsOn(network.edges, 3e5)) });
  const trace = useOp("trace", view === "one" && { ...diffusion, seeds, run: settings.run });
  const spread = useOp("spread", { ...aiming, seeds, runs: runsOn(network.edges, 1e7), chances: true });
  const model = useOp("model", { ...diffusion, seeds: fixed ? seeds : undefined, node });
  const optimiser = useOptimiser({ ...aiming, k }, seeds, setSeeds);
  const run = trace.result?.trace;
  const clock = usePlayback(run ? run.active.length - 1 : 0, run);
  const shown = view === "one" ? oneRun(network, settings.model, run, clock, choices) : manyRuns(network, choices, spread);

  const controls = html`<${NetworkSection} />
    <${ModelSection} settings=${settings} set=${set}>
      ${settings.model === "granovetter" && html`<${Crowd} settings=${settings} set=${set} />`}
    <//>
    <${Section} title="Seeds and goal" more=${html`<${GoalFields} settings=${settings} set=${set} attributes=${(model.result ?? model.last)?.attributes} />`}>
      <${Slider} label="Seeds (k)" ...${bind("k")} value=${k} min=${1} max=${Math.min(open, 20)} limit=${open} />
      <${ChooseRow} optimiser=${optimiser} onClear=${seeds.length > 0 && (() => setSeeds([]))} />
    <//>`;
  const tools = html`<${Segmented} label="Tool" value=${tool} options=${TOOLS} onChange=${setTool} />
    ${!fixed && html`<${Segmented} label="View" options=${RUN_VIEWS} ...${bind("view")} />`}`;
  const transport = html`<${Transport} clock=${clock} idle=${view !== "one" && "Choose One run to play"} status=${run && `${number(run.active[clock.step])} reached`}>
    ${!fixed && html`<${Button} icon=${Dices} onClick=${() => set({ run: settings.run + 1, view: "one" })}>New run<//>`}
  <//>`;
  const results = html`<${Reach} spread=${spread} request=${{ ...aiming, seeds }} run=${run} clock=${clock} optimiser=${optimiser} />
    ${model.result && html`<${Guarantee} submodular=${model.result.submodular} request=${aiming} onSeeds=${setSeeds} />`}
    ${!model.error && (fixed ? html`<${FixedTheory} model=${model} settings=${settings} />` : html`<${Conversion} model=${model} />`)}`;

  return html`<${Workspace} question="Does it matter how a thing spreads?" hint=${`${about} Tap anyone to ${tool === "seed" ? "seed them" : "see why"}.`}
      controls=${controls} tools=${tools} results=${results} legend=${html`<${Legend} items=${[...chosen, ...shown.legend]} />`} transport=${transport}>
    <${NetworkView} look=${shown.look} clock=${clock} describe=${shown.describe}
      onNode=${tool === "seed" ? toggle : (/** @type {number} */ v) => setAsked(network.ids[v])} />
  <//>`;
}
