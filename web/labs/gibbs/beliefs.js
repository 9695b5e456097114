// Belief propagation: messages on the edges, and beside them the tree whose exact answer the belief is.
import { Lock, Network } from "lucide-static";
import { useState } from "preact/hooks";
import { isLarge, NetworkView } from "../../canvas/network-view.js";
import { shade } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { flightOf, leaning, paintMessages } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { Chart } from "../../ui/chart.js";
import { Section, Segmented, Slider } from "../../ui/controls.js";
import { count, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Notes, Outcome, Stat } from "../../ui/results.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { points } from "./comparison.js";
import { HELD, leaningLegend, ModelSections, NoGraph, paintHeld } from "./model.js";
import { ComputationTree, messageLeaning } from "./tree.js";

/** @import { BeliefsResult } from "../../generated/operations.js" */
/** @import { Clock } from "../../ui/playback.js" */
/** @import { Model, TopicProps } from "./model.js" */

const TOOLS = [
  { value: "unroll", label: "Unroll", icon: Network, hint: "Tap a variable to unroll what it hears into a tree." },
  { value: "hold", label: "Hold", icon: Lock, hint: "Tap a variable to hold it fixed. Tap again for its other states." },
];
const VIEWS = [
  { value: "beliefs", label: "Beliefs" },
  { value: "exact", label: "Truth" },
  { value: "errors", label: "Errors" },
];
/** Errors are shaded up to the largest, but never up to less than this. */
const LEAST_SCALE = 0.01;
const ROUNDS = 100;

/** @param {TopicProps} props */
export function Beliefs({ model, topics }) {
  const { network, settings, request } = model;
  const [tool, setTool] = useState("unroll");
  const task = useOp("beliefs", request && { ...request, damping: settings.damping, rounds: ROUNDS }, model.on);
  const trace = useSteady(task, model.subject);
  const clock = usePlayback(trace ? trace.rounds.length - 1 : 0, trace, { stepMs: 600 });
  const chosen = network?.find(settings.root) ?? -1;
  const root = chosen >= 0 ? chosen : (network?.byDegree()[0] ?? -1);
  const view = trace && !trace.exact ? "beliefs" : settings.view;
  const { look, legend, describe } = trace ? lookOf(trace, view, model, clock) : { look: {}, legend: [], describe: undefined };
  /** @param {import("../../canvas/scene.js").Scene} scene */
  const over = (scene) => {
    paintHeld(scene, model);
    if (root >= 0) scene.halo(root, "accent", [4, 3]);
  };

  const largest = trace?.rounds[clock.step].largestError;
  const controls = html`<${ModelSections} model=${model} />
    <${Section} title="Messages">
      <${Slider} label="Damping" min=${0} max=${0.95} step=${0.05} ...${model.bind("damping")} />
      <p class="note">A damped message keeps a share of its old value, which can calm an oscillation.</p>
    <//>`;
  const tools = html`${topics}<${Segmented} label="Tool" value=${tool} options=${TOOLS} onChange=${setTool} />
    <${Segmented} label="View" options=${VIEWS.map((each) => ({ ...each, disabled: trace && !trace.exact && each.value !== "beliefs" }))} ...${model.bind("view")} value=${view} />`;
  const results = html`<${Section} title="Are the beliefs right?">
    <${Outcome} of=${{ ...task, last: trace }}>${(/** @type {BeliefsResult} */ result) => html`<${Verdict} trace=${result} model=${model} root=${root} clock=${clock} />`}<//>
  <//>`;

  return html`<${Workspace} question="Each variable hears only its neighbours. Does it learn its true chances?"
      hint=${TOOLS.find(({ value }) => value === tool)?.hint} tools=${tools} controls=${controls} results=${results}
      legend=${html`<${Legend} items=${[...legend, model.held.length > 0 && HELD]} />`}
      transport=${html`<${Transport} clock=${clock} status=${largest !== undefined && `off by up to ${points(largest)}`} />`}>
    ${
      network
        ? html`<${Panes}>
            <${Pane} title="The graph">
              <${NetworkView} network=${network} look=${{ ...look, over }} clock=${clock} describe=${describe} bare=${network.nodes < 50}
                onNode=${tool === "hold" ? model.observe : (/** @type {number} */ v) => model.set({ root: network.ids[v] })} />
            <//>
            ${(trace && root >= 0 && html`<${ComputationTree} model=${model} network=${network} trace=${trace} root=${root} clock=${clock} />`) || html`<${Pane} title="The computation tree" />`}
          <//>`
        : html`<${NoGraph} model=${model} />`
    }
  <//>`;
}

/** @param {BeliefsResult} trace @param {string} view @param {Model} model @param {Clock} clock */
function lookOf({ rounds, exact, stateStart, messageStart, arrows }, view, model, clock) {
  const { network, law } = model;
  /** @param {Float32Array} chances @param {number} v */
  const lawOf = (chances, v) => chances.subarray(stateStart[v], stateStart[v + 1]);
  /** @param {number} v */
  const chance = (v) => (view === "exact" && exact ? exact : rounds[clock.step].beliefs)[stateStart[v + 1] - 1];
  /** @param {number} v */
  const error = (v) => rounds[clock.step].errors?.[v] ?? 0;
  /** @param {number} v */
  const describe = (v) =>
    `Believes ${law(lawOf(rounds[clock.step].beliefs, v))}.${exact ? ` The truth is ${law(lawOf(exact, v))}.` : ""}`;
  if (view === "errors") {
    const scale = Math.max(LEAST_SCALE, rounds[clock.step].largestError ?? 0);
    /** @type {import("../../canvas/network-view.js").Look} */
    const look = { node: (v) => shade(error(v) / scale), label: (v) => `${network?.name(v)}: ${(100 * error(v)).toFixed(1)}` };
    return { look, describe, legend: [{ label: "Error", ramp: ["0", points(scale)] }] };
  }
  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => leaning(chance(v)),
    label: (v) => `${network?.name(v)}: ${percent(chance(v))}`,
    under(scene) {
      if (view === "exact" || isLarge(scene.network)) return;
      const { step, travelled } = flightOf(clock);
      paintMessages(
        scene,
        arrows.from,
        arrows.to,
        (i) => messageLeaning(rounds[step].messages, messageStart, arrows.message[i]),
        travelled,
      );
    },
  };
  const legend = [
    ...leaningLegend(model),
    view !== "exact" &&
      network && { label: isLarge(network) ? "Too many messages to draw" : "▸ A message: the larger, the surer", edge: {} },
    { label: "The root, heard again", node: { fill: "accent" } },
  ];
  return { look, describe, legend };
}

/** @param {{ trace: BeliefsResult, model: Model, root: number, clock: Clock }} props */
function Verdict({ trace: { rounds, converged, acyclic, exact, stateStart, notes }, model, root, clock }) {
  const largest = rounds[rounds.length - 1].largestError;
  const after = count(rounds.length - 1, "round");
  const [headline, story] = !converged
    ? ["Not settled", `The messages still move after ${after}.`]
    : acyclic
      ? ["Exact", `The messages settle after ${after}. With no loops, nothing is heard twice.`]
      : largest === undefined
        ? ["Settled", `The messages settle after ${after}. With loops, they may still be wrong.`]
        : largest < 1e-6
          ? ["Right", `The messages settle on the truth after ${after}, though with loops nothing promises that.`]
          : ["Settled, but wrong", `The messages settle after ${after}. What goes round a loop is counted again as news.`];
  const at = stateStart[root + 1] - 1;
  const common = {
    x: { label: "Round", whole: true },
    cursor: clock.step,
    onCursor: (/** @type {number} */ round) => clock.seek(round),
  };
  const series = [
    { y: rounds.map(({ beliefs }) => beliefs[at]), label: "Belief", strong: true },
    exact && { y: rounds.map(() => exact[at]), label: "Truth", color: "series6", dashed: true },
  ];
  return html`<${Stat} value=${headline} />
    <p>${story}${largest !== undefined && largest >= 1e-6 && html` The worst belief is off by <b>${points(largest)}</b>.`}</p>
    ${root >= 0 && html`<${Chart} title=${`Variable ${model.network?.name(root)}`} ...${common} series=${series} y=${{ label: `Chance of ${model.ising ? "up" : "its last state"}`, tight: true, format: percent }} />`}
    ${exact && html`<${Chart} title="The worst belief's error" ...${common} height=${140} y=${{ label: "Points" }} series=${[{ y: rounds.map(({ largestError = 0 }) => 100 * largestError), color: "series2" }]} />`}
    <${Notes} notes=${notes} />`;
}
