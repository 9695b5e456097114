// The first lab: place seeds, watch them spread, and compare them with the algorithms'.

import { CircleDot, Dices, Info, Pencil, Scissors, Shield } from "lucide-static";
import { useEffect, useState } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { ChooseRow } from "../../network/optimiser.js";
import { RUN_VIEWS } from "../../network/runs.js";
import { NetworkSection, SpreadingSection } from "../../network/sections.js";
import { change, labsWith, openLab, useLab, useNetwork, useScenario } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Workspace } from "../../ui/workspace.js";
import { toggleCut, toggleNode } from "./choices.js";
import { Results } from "./results.js";
import { useTasks } from "./tasks.js";
import { useView } from "./views.js";

const TOOLS = [
  { value: "seed", label: "Seed", icon: CircleDot, hint: "Tap anyone to start it there. Tap again to take it back." },
  {
    value: "immunize",
    label: "Immunize",
    icon: Shield,
    hint: "Tap someone to immunize them: they neither catch it nor pass it on.",
  },
  { value: "cut", label: "Cut", icon: Scissors, hint: "Tap an edge to cut it. Tap again to mend it." },
  { value: "explain", label: "Explain", icon: Info, hint: "Tap anyone to see what happened to them, and why." },
  { value: "edit", label: "Edit", icon: Pencil, title: "Add, move and delete nodes and edges" },
];

const VIEWS = [
  ...RUN_VIEWS,
  { value: "gains", label: "Next seed", title: "Shade each node by what it would add as the next seed" },
];

const EFFORTS = [
  { value: 0, label: "Best quality" },
  { value: 0.1, label: "Proved to ε = 0.1" },
  { value: 0.01, label: "Proved to ε = 0.01" },
];

export default function SpreadLab() {
  const { seeds, immunized, cut } = useScenario();
  const network = useNetwork();
  const big = network.nodes > 1000;
  const [stored, set] = useLab({ k: big ? 50 : 2, vaccines: big ? 50 : 3, view: "one", run: 0, epsilon: 0 });
  // Another lab may have placed more than this one's budget.
  const settings = { ...stored, k: Math.max(stored.k, seeds.length), vaccines: Math.max(stored.vaccines, immunized.length) };
  const { vaccines, view, run } = settings;
  const bind = binder(settings, set);
  const [tool, setTool] = useState("seed");
  // An exercise names the tool that it needs.
  const first = useScenario().labs.spread?.tool;
  useEffect(() => setTool(first === "cut" || first === "immunize" ? first : "seed"), [first]);
  const [preview, setPreview] = useState(/** @type {string[]} */ ([]));
  const tasks = useTasks(settings);
  const { k } = tasks;
  const trace = tasks.trace.result?.trace;
  const clock = usePlayback(trace ? trace.active.length - 1 : 0, trace);
  const { look, describe, legend } = useView(view, tasks, clock);

  /** @param {import("../../canvas/scene.js").Scene} scene */
  const over = (scene) => {
    look.over?.(scene);
    if (tasks.compare.result) for (const v of network.findAll(preview)) scene.halo(v, "best", [4, 3]);
  };
  /** @param {"k" | "vaccines"} budget @param {"seeds" | "immunized"} list @param {string[]} ids */
  const budgetSetter = (budget, list, ids) => (/** @type {number} */ value, /** @type {string} */ merge) =>
    change({ [list]: ids.slice(0, value), labs: labsWith({ ...settings, [budget]: value }) }, merge);
  const list = tool === "seed" ? "seeds" : tool === "immunize" ? "immunized" : undefined;
  const range = { max: Math.min(network.nodes, big ? 200 : 20), limit: network.nodes };

  const controls = html`<${NetworkSection} />
    <${SpreadingSection} />
    <${Section} title="Budget" more=${html`<${Select} label="The optimiser's effort" options=${EFFORTS} ...${bind("epsilon")} />`}>
      <${Slider} label="Seeds (k)" value=${Math.min(settings.k, network.nodes)} min=${1} ...${range} onChange=${budgetSetter("k", "seeds", seeds)} />
      <${Slider} label="Vaccines" value=${Math.min(vaccines, network.nodes)} min=${0} ...${range} onChange=${budgetSetter("vaccines", "immunized", immunized)} />
      <${ChooseRow} optimiser=${tasks.optimiser} clears="seeds, vaccines and cuts"
        onClear=${seeds.length + immunized.length + cut.length > 0 && (() => change({ seeds: [], immunized: [], cut: [] }))} />
    <//>`;
  const tools = html`<${Segmented} label="Tool" value=${tool} options=${TOOLS}
      onChange=${(/** @type {string} */ next) => (next === "edit" ? openLab(next) : setTool(next))} />
    ${
      tool === "immunize"
        ? html`<${Tokens} unit="vaccine" used=${immunized.length} total=${vaccines} node=${NODE.immune} />`
        : html`<${Tokens} unit="seed" used=${seeds.length} total=${k} node=${NODE.seed} />`
    }
    <${Segmented} label="View" options=${VIEWS} ...${bind("view")} />`;
  const transport = html`<${Transport} clock=${clock} idle=${view === "one" ? seeds.length === 0 && "Place a seed to play a run" : "Choose One run to play"} status=${trace && `${number(trace.active[clock.step])} reached`}>
    <${Button} icon=${Dices} disabled=${seeds.length === 0} onClick=${() => set({ run: run + 1, view: "one" })}>New run<//>
  <//>`;
  const results = html`<${Results} tasks=${tasks} clock=${clock} showGains=${view === "gains"} onPreview=${setPreview}
    onSeed=${(/** @type {string} */ id) => toggleNode("seeds", id, settings)} />`;

  const question = `Pick ${count(k, "person", "people")} to start a rumour. How far can it spread?`;
  return html`<${Workspace} question=${network.nodes > 0 ? question : "Nobody is here yet. Choose Edit to draw some people."}
      hint=${TOOLS.find((each) => each.value === tool)?.hint} controls=${controls} tools=${tools} results=${results}
      legend=${html`<${Legend} items=${legend} />`} transport=${transport}>
    <${NetworkView} look=${{ ...look, over }} clock=${clock} describe=${describe}
      onNode=${list && ((/** @type {number} */ v) => toggleNode(list, network.ids[v], settings))}
      onEdge=${tool === "cut" ? (/** @type {number} */ e) => toggleCut(network, e) : undefined} />
  <//>`;
}
