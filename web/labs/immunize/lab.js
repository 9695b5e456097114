// Spend a budget on protection, see the attacker answer, and compare with the algorithms.

import { Sparkles, Trash2 } from "lucide-static";
import { NetworkSection, SpreadingSection } from "../../network/sections.js";
import { useNetwork } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button, IconButton } from "../../ui/buttons.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Workspace } from "../../ui/workspace.js";
import { useGame } from "./game.js";
import { Charts, Rivals, useExports, Verdict } from "./results.js";
import { METHODS, useSettings } from "./settings.js";
import { usePlanStage, useReplayStage, useRivalStage } from "./stages.js";
import { useTasks } from "./tasks.js";

/** @import { Settings } from "./settings.js" */

const UNITS = [
  { value: "nodes", label: "People", title: "Vaccinate whole nodes" },
  { value: "doses", label: "Doses", title: "A dose x scales the weight of all a node's edges by 1 − x" },
  { value: "arcs", label: "Edges", title: "Take weight off single arcs" },
];

const THREATS = [
  { value: "worst", label: "Where it does most harm" },
  { value: "random", label: "At random people" },
  { value: "known", label: "At people I choose" },
];

/** @param {Settings} settings */
function questionOf({ view, unit, budget, against, k }) {
  if (view === "game") return "An outbreak is coming. Can you stop it sooner than a greedy player?";
  const means = {
    nodes: `Vaccinate ${count(budget, "person", "people")}.`,
    doses: `Share out ${count(budget, "dose")}.`,
    arcs: `Remove ${number(budget)}% of the weight.`,
  };
  const ends = {
    worst: `An attacker then infects ${number(k)}. How far does it get?`,
    random: `Chance then infects ${number(k)}. How far does it get?`,
    known: "How small can you keep the outbreak?",
  };
  return `${means[unit]} ${ends[against]}`;
}

/** @param {{ settings: Settings, ready: boolean }} props */
function Controls({ settings, ready }) {
  const { nodes } = useNetwork();
  const { view, unit, budget, most, against, k, plan, strength, perRound, set } = settings;
  const setter = (/** @type {keyof Settings} */ field) => binder(settings, set)(field).onChange;
  const slider = {
    nodes: { label: "Vaccines", limit: nodes, onChange: setter("count") },
    doses: { label: "Doses to share out", limit: nodes, step: 0.1, onChange: setter("count") },
    arcs: { label: "Weight to remove (%)", limit: 100, step: 0.5, onChange: setter("percent") },
  };
  const clear = { icon: Trash2, disabled: plan.length === 0, onClick: () => set({ [unit]: [] }) };
  return html`<${NetworkSection} />
    <${Section} title="Budget">
      ${view !== "game" && html`<${Segmented} label="Spend it on" value=${unit} options=${UNITS} onChange=${setter("unit")} />`}
      <${Slider} value=${budget} min=${0} max=${most} ...${slider[unit]} />
      ${view === "game" && html`<${Slider} label="Quarantines a round" value=${perRound} min=${1} max=${nodes > 1000 ? 50 : 5} limit=${1000} onChange=${setter("perRound")} />`}
      <div class="row">
        ${
          view === "game"
            ? html`<${Button} wide ...${clear}>Clear your plan<//>`
            : html`<${Button} kind="primary" wide icon=${Sparkles} disabled=${!ready} onClick=${() => set({ view: "rival", method: "best", revealed: true })}>Optimise<//>
                <${IconButton} label="Clear your plan" ...${clear} />`
        }
      </div>
    <//>
    ${unit !== "nodes" && html`<${Section}><${Slider} label="Brush strength (%)" value=${strength} min=${5} max=${100} step=${5} onChange=${setter("strength")} /><//>`}
    <${Section} title="Threat">
      <${Select} label="The outbreak starts" value=${against} options=${THREATS} onChange=${setter("against")} />
      ${against !== "known" && html`<${Slider} label="Seeds (k)" value=${k} min=${1} max=${Math.min(nodes, nodes > 1000 ? 50 : 10)} limit=${nodes} onChange=${setter("k")} />`}
    <//>
    <${SpreadingSection} />`;
}

export default function ImmunizeLab() {
  const settings = useSettings();
  const tasks = useTasks(settings);
  const { view, method, set } = settings;
  const plan = usePlanStage(settings, tasks);
  const [rival, replay, game] = [useRivalStage(settings, tasks), useReplayStage(settings, tasks), useGame(settings, tasks, plan)];
  const stage = { plan, rival, replay, game }[view];
  const props = { settings, tasks };
  useExports(props);

  const views = [
    { value: "plan", label: "You" },
    { value: "rival", label: METHODS[method].short ?? METHODS[method].label },
    { value: "replay", label: "Side by side", title: "Play the same outbreak before and after" },
    { value: "game", label: "Game" },
  ];
  /** The replay is of the plan that was on the stage. @param {string} next */
  const setView = (next) =>
    set({ view: next, ...(next === "replay" && view !== next && { whose: view === "rival" ? "rival" : "you" }) });
  const verdict = html`<${Verdict} ...${props} />`;
  const results =
    view === "game"
      ? html`${game.results}${(!game.started || tasks.mine.error) && verdict}`
      : html`${verdict}${tasks.ready && !tasks.bare.error && html`<${Rivals} ...${props} /><${Charts} ...${props} />`}`;
  return html`<${Workspace} question=${questionOf(settings)} hint=${stage.hint} legend=${stage.legend} transport=${stage.transport}
      tools=${html`${stage.tools}<${Segmented} label="View" value=${view} options=${views} onChange=${setView} />`}
      controls=${html`<${Controls} settings=${settings} ready=${tasks.ready} />`} results=${results}>
    ${stage.scene}
  <//>`;
}
