// What the stage shows: the user's plan, a method's search, or one outbreak twice.
import { Copy, Dices, Eraser, Move, Paintbrush, Radiation } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { useCamera } from "../../canvas/camera.js";
import { explain } from "../../canvas/cascade.js";
import { NetworkView } from "../../canvas/network-view.js";
import { EDGE, NODE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Segmented } from "../../ui/controls.js";
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Problem } from "../../ui/results.js";
import { Pane, Panes } from "../../ui/workspace.js";
import { planOf, useBrush } from "./brush.js";
import { GLOW, PROTECTION, planLook, reachedBy, runLook } from "./looks.js";
import { itemOf, METHODS, shareOf } from "./settings.js";

/** @import { Children } from "../../ui/html.js" */
/** @import { Settings, Unit } from "./settings.js" */
/** @import { Tasks } from "./tasks.js" */
/** The parts of the workspace that change with the view. @typedef {{ hint: string, tools?: Children, scene: Children, legend?: Children, transport?: Children }} Stage */

const HINTS = {
  nodes: "Tap people to vaccinate them, or drag across several.",
  doses: "Tap someone to give a dose, and again for more. It weakens all their edges.",
  arcs: "Tap or drag across edges to weaken them. Tapping a person weakens all that leave them.",
  erase: "Tap or drag to take protection back.",
  move: "Drag to move a node or the view. Tap anyone for their risk.",
  seed: "Tap the people who are already infected.",
};

/** @param {{ settings: Settings, spent: number, total?: number }} props `total` is the whole weight */
function Purse({ settings: { unit, budget }, spent, total = 0 }) {
  const used = Number((unit === "arcs" ? (100 * spent) / (total || 1) : spent).toPrecision(3));
  const words = { nodes: { unit: "vaccine" }, doses: { unit: "dose" }, arcs: { label: "per cent of the weight" } }[unit];
  return html`<${Tokens} ...${words} used=${Math.min(used, budget)} total=${budget} node=${NODE.immune} />`;
}

/** @param {Settings} settings */
const planLegend = ({ unit, against }) =>
  html`<${Legend} items=${[
    PROTECTION[unit],
    against !== "random" && { label: against === "worst" ? "The attacker's answer" : "Known seed", node: NODE.seed },
    { label: "Glow: chance of being reached", node: GLOW },
  ]} />`;

/** @param {Unit} unit @param {ArrayLike<number> | undefined} shares @param {Float32Array | undefined} chances */
const describer = (unit, shares, chances) => (/** @type {number} */ v) => {
  const share = (unit !== "arcs" && shares?.[v]) || 0;
  if (unit === "nodes" && share > 0) return "Vaccinated: it can be neither a seed nor reached.";
  return `${share > 0 ? `A dose of ${percent(share)}. ` : ""}${chances ? `Reached in ${percent(chances[v])} of the runs.` : ""}`;
};

/** The shares of the user's plan: as paid for, or as painted until the engine has answered. @param {Settings} settings @param {Tasks} tasks */
function useOwnShares({ unit, plan, budget }, { mine }) {
  const network = useNetwork();
  const painted = useMemo(() => {
    const shares = new Float32Array(unit === "arcs" ? 2 * network.edges : network.nodes);
    for (const move of unit === "nodes" ? plan.slice(0, budget) : plan) shares[itemOf(network, move)] = shareOf(move);
    return shares;
  }, [network, unit, plan, budget]);
  return (plan.length > 0 && mine.result?.shares) || painted;
}

/** @param {Settings} settings @param {Tasks} tasks @returns {Stage} */
export function usePlanStage(settings, tasks) {
  const network = useNetwork();
  const { unit, against, seeds, plan, budget } = settings;
  const [picked, setTool] = useState("");
  const usual = against === "known" && seeds.length === 0 ? "seed" : "protect";
  const tool = !picked || (picked === "seed" && against !== "known") ? usual : picked;
  const brush = useBrush(settings, tool, tasks.spent);
  const shares = useOwnShares(settings, tasks);
  const verdict = tasks.ready ? (tasks.mine.result ?? tasks.mine.last) : undefined;
  const options = [
    ...(against === "known" ? [{ value: "seed", label: "Seed", icon: Radiation }] : []),
    { value: "protect", label: "Protect", icon: Paintbrush },
    { value: "erase", label: "Erase", icon: Eraser },
    { value: "move", label: "Move", icon: Move },
  ];
  const purse = tasks.purse?.unit === unit ? tasks.purse : undefined;
  /** The first seed must not switch the tool. @param {number} v */
  const onNode = (v) => {
    setTool(tool);
    brush.onNode?.(v);
  };
  return {
    hint:
      tool === "protect"
        ? `${HINTS[unit]}${against === "worst" ? " The attacker answers every move." : ""}`
        : HINTS[/** @type {keyof typeof HINTS} */ (tool)],
    tools: html`<${Segmented} label="Tool" value=${tool} options=${options} onChange=${setTool} />
      <${Purse} settings=${settings} spent=${unit === "nodes" ? Math.min(plan.length, budget) : (purse?.spent ?? 0)} total=${purse?.total} />`,
    scene: html`<${NetworkView} ...${brush} onNode=${tool === "seed" ? onNode : brush.onNode} describe=${describer(unit, shares, verdict?.chances)}
      look=${planLook(network, unit, shares, { chances: verdict?.chances, attack: against === "known" ? seeds : verdict?.attack })} />`,
    legend: planLegend(settings),
  };
}

/** A small network's search is replayed from its film, and a large one's is watched live. @param {Settings} settings @param {Tasks} tasks @returns {Stage} */
export function useRivalStage(settings, { rival }) {
  const network = useNetwork();
  const { unit, method, view, set } = settings;
  const { result } = rival;
  const shown = [result, rival.partial, rival.last].find((each) => each?.unit === unit);
  const [film, items] = [view === "rival" ? result?.film : undefined, result?.shares?.length || 1];
  const steps = (film?.length ?? 0) / items;
  // The search is played once for each unit and network. After that the budget's slider shows its results at once.
  const subject = `${network.hash} ${unit} ${method} ${view}`;
  const firstFilm = useMemo(() => ({ film: /** @type {Float32Array | undefined} */ (undefined) }), [subject]);
  firstFilm.film ??= film;
  const clock = usePlayback(steps, film, { stepMs: 2400 / (steps || 1), start: film === firstFilm.film ? "play" : "end" });
  const searching = film && clock.step < steps;
  const shares = searching ? film.subarray(clock.step * items, (clock.step + 1) * items) : shown?.shares;
  const verdict = searching ? undefined : shown;
  const take = () => result?.shares && set({ [unit]: planOf(network, unit, result.shares), view: "plan", revealed: true });
  return {
    hint:
      method === "best"
        ? "The optimiser spars with an attacker, and keeps moving the budget to where it saves most."
        : `${METHODS[method].label} is a rule of thumb: it never looks at an outbreak.`,
    tools: html`<${Button} icon=${Copy} disabled=${!result?.shares} onClick=${take}>Take this plan<//>
      <${Purse} settings=${settings} spent=${shown?.spent ?? 0} total=${shown?.total} />`,
    scene: html`<${NetworkView} look=${planLook(network, unit, shares, verdict)} describe=${describer(unit, shares, verdict?.chances)} />`,
    legend: planLegend(settings),
    transport: steps > 0 && html`<${Transport} clock=${clock} unit="Step" status=${searching ? "searching" : "the plan"} />`,
  };
}

export const RUN_LEGEND = [
  { label: "Start", node: NODE.seed },
  { label: "Reached", node: NODE.active },
  { label: "Passed on", edge: EDGE.carried },
];

/** @param {Settings} settings @param {Tasks} tasks @returns {Stage} */
export function useReplayStage(settings, tasks) {
  const network = useNetwork();
  const camera = useCamera();
  const { unit, run, method, view, whose, set } = settings;
  const ownShares = useOwnShares(settings, tasks);
  const judged = tasks.showsRival ? tasks.rival.result : tasks.mine.result;
  const plan = tasks.showsRival ? { [unit]: judged?.[unit] } : tasks.own;
  const request = view === "replay" && judged?.runs && { ...tasks.problem, ...plan, start: judged.attack, run };
  const outbreak = useOp("outbreak", request || undefined);
  const { result } = outbreak;
  const clock = usePlayback(result ? Math.max(result.before.active.length, result.after.active.length) - 1 : 0, result);
  const owners = [
    { value: "you", label: "Your plan" },
    { value: "rival", label: `${METHODS[method].label}'s plan` },
  ];
  /** @param {string} title @param {"before" | "after"} side @param {ArrayLike<number>} [shares] */
  const pane = (title, side, shares) => {
    const [trace, base] = [result?.[side], planLook(network, unit, shares)];
    return html`<${Pane} title=${trace ? `${title}: ${number(reachedBy(trace, clock.step))} reached` : title}>
      <${NetworkView} bare camera=${camera} clock=${clock} label=${title} look=${trace ? runLook(network, trace, clock, base) : base}
        describe=${trace && ((/** @type {number} */ v) => explain(network, trace, v, clock.step))} />
    <//>`;
  };
  return {
    hint: "The same outbreak twice: the same start and the same luck, without the plan and with it.",
    tools: html`<${Segmented} label="Whose plan" value=${whose === "you" ? "you" : "rival"} options=${owners} onChange=${(/** @type {string} */ next) => set({ whose: next })} />
      <${Problem} of=${outbreak} />`,
    scene: html`<${Panes}>${pane("Before", "before")}${pane("After", "after", tasks.showsRival ? judged?.shares : ownShares)}<//>`,
    legend: html`<${Legend} items=${[PROTECTION[unit], ...RUN_LEGEND]} />`,
    transport: html`<${Transport} clock=${clock}><${Button} icon=${Dices} onClick=${() => set({ run: run + 1 })}>New run<//><//>`,
  };
}
