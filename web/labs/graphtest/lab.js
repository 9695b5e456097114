// Two networks side by side over one snapshot of an infection, and the test that tells them apart.
import { Biohazard, CircleHelp, Dices } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { toggled } from "../../network/node-list.js";
import { sketch } from "../../state/network.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Segmented } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { Controls } from "./controls.js";
import { drawsAt, STEPS } from "./histogram.js";
import { Results } from "./results.js";
import { DRAWS, STATISTICS, useGraphTest } from "./tasks.js";

/** @import { Network } from "../../state/network.js" */

const TOOLS = [
  { value: "infected", label: "Infected", icon: Biohazard },
  { value: "censored", label: "No report", icon: CircleHelp },
];

/** @satisfies {import("../../canvas/scene.js").NodeStyle} */
const SILENT = { fill: "other", stroke: "outline", shape: "diamond", least: 2, layer: 1 };
const DRAWN = { fill: "best", least: 1.7, layer: 1 };
const WITHIN = { color: "active", width: 2.4 };
const DRAWN_WITHIN = { color: "best", width: 2.4 };

export default function GraphTestLab() {
  const network = useNetwork();
  const tasks = useGraphTest();
  const { settings, set, infected, censored, test, rival, snapshot } = tasks;
  const [tool, setTool] = useState("infected");
  const trace = test.result?.trace;
  const clock = usePlayback(trace ? STEPS : 0, trace, { start: "end", stepMs: 450 });
  const nullGraph = useMemo(() => rival.result && sketch({ ...rival.result, labels: network.labels }), [rival.result]);

  // Between the first step and the last, a draw under the null stands in for what was seen.
  const draw = trace && clock.step > 0 && clock.step < STEPS ? (clock.step - 1) % trace.sets.length : -1;
  /** @param {Network} on @returns {import("../../canvas/network-view.js").Look} */
  const lookOn = (on) => {
    const sick = new Set(trace && draw >= 0 ? trace.sets[draw] : on.findAll(infected));
    const silent = new Set(draw < 0 || settings.conditional ? on.findAll(censored) : []);
    return {
      node: (v) => (sick.has(v) ? (draw < 0 ? NODE.active : DRAWN) : silent.has(v) ? SILENT : undefined),
      edge: (e) => (sick.has(on.from[e]) && sick.has(on.to[e]) ? (draw < 0 ? WITHIN : DRAWN_WITHIN) : undefined),
    };
  };
  /** @param {string} id */
  const toggle = (id) => {
    const [list, other] = tool === "infected" ? [infected, censored] : [censored, infected];
    const [changed, rest] = [toggled(list, id), other.filter((each) => each !== id)];
    set({ own: true, infected: tool === "infected" ? changed : rest, censored: tool === "infected" ? rest : changed });
  };
  /** @param {string} id */
  const describe = (id) => {
    const place = tasks.truth ? tasks.truth.order.indexOf(id) + 1 : 0;
    const state = infected.includes(id) ? "Infected." : censored.includes(id) ? "Did not report." : "Healthy.";
    return place > 0 ? `${state} It was case number ${place}.` : state;
  };
  /** @param {Network | undefined} on @param {string} letter @param {string} role */
  const pane = (on, letter, role) =>
    html`<${Pane} title=${`${letter}: the ${role}${tasks.truth?.on === role ? " · this one carried it" : ""}`}>
      ${
        on &&
        html`<${NetworkView} network=${on} look=${lookOn(on)} label=${`Network ${letter}`} bare=${on !== network}
          onNode=${(/** @type {number} */ v) => toggle(on.ids[v])} describe=${(/** @type {number} */ v) => describe(on.ids[v])} />`
      }
    <//>`;

  const names = DRAWS[test.result?.method ?? "permutation"];
  const status =
    test.result &&
    trace &&
    (draw >= 0
      ? `${STATISTICS[settings.statistic].label}: ${number(trace.values[draw])}`
      : count(drawsAt(test.result, clock.step), names.one));
  const legend = [
    draw < 0 ? { label: "Infected", node: NODE.active } : { label: names.legend, node: DRAWN },
    { label: "Healthy", node: NODE.plain },
    { label: "No report", node: SILENT },
    { label: "Edge within", edge: draw < 0 ? WITHIN : DRAWN_WITHIN },
  ];
  return html`<${Workspace} question="Which of these two networks carried the outbreak?"
      hint=${`The same people, linked in two ways. ${settings.own ? "Tap to mark the cases" : "Make your guess"}, then press play to see what A alone would produce.`}
      tools=${html`<${Segmented} label="A tap marks" value=${tool} options=${TOOLS} onChange=${setTool} />`}
      controls=${html`<${Controls} tasks=${tasks} />`} results=${html`<${Results} tasks=${tasks} clock=${clock} />`}
      legend=${html`<${Legend} items=${legend} />`}
      transport=${html`<${Transport} clock=${clock} unit="Step" status=${status}>
        <${Button} icon=${Dices} disabled=${snapshot.running} onClick=${() => tasks.remake({ run: settings.run + 1 })}>New outbreak<//>
      <//>`}>
    <${Panes}>${pane(nullGraph, "A", "null")}${pane(network, "B", "alternative")}<//>
  <//>`;
}
