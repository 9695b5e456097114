// A hidden network, rebuilt from the times of cascades: round by round, or window by window.
import { Dices } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { sketch } from "../../state/network.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { Segmented } from "../../ui/controls.js";
import { useDrop } from "../../ui/files.js";
import { count } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Workspace } from "../../ui/workspace.js";
import { Controls } from "./controls.js";
import { Drawing } from "./draw.js";
import { Results } from "./results.js";
import { useInference } from "./tasks.js";
import { viewOf } from "./views.js";
import "./infer.css";

const VIEWS = [
  { value: "rounds", label: "All at once" },
  { value: "time", label: "Over time", title: "Follow a network that changes" },
  { value: "draw", label: "Draw it yourself", title: "Find the links from the evidence, against the algorithms" },
];

export default function InferLab() {
  const tasks = useInference();
  useDrop(tasks.load);
  const views = html`<${Segmented} label="View" options=${VIEWS} ...${binder(tasks.settings, tasks.set)("view")} />`;
  return html`<${tasks.settings.view === "draw" ? Drawing : Inference} tasks=${tasks} views=${views} />`;
}

/** @param {{ tasks: import("./tasks.js").Tasks, views: import("../../ui/html.js").Children }} props */
function Inference({ tasks, views }) {
  const { settings, online, whole, overTime, ownFile, nodes, place, revealed } = tasks;
  const rounds = whole?.trace?.rounds ?? [];
  const steps = overTime ? overTime.windows.length : Math.max(0, rounds.length - 1);
  const clock = usePlayback(steps, whole ?? overTime, { stepMs: online ? 700 : 260 });
  // Step 0 over time is before the first window, when nothing is known.
  const period = overTime?.windows[clock.step - 1];
  const round = rounds[clock.step];
  const frame = online ? period?.frame : clock.step < steps ? round : whole?.trace?.final;

  const network = useMemo(() => {
    const end = revealed ? undefined : frame?.returned;
    const [from, to] = [frame?.from.subarray(0, end) ?? [], frame?.to.subarray(0, end) ?? []];
    return nodes && sketch({ ...nodes, from, to, directed: true }, place);
  }, [nodes, frame, revealed]);
  const view = network && viewOf({ network, frame, period, revealed });

  const status = [period?.span, frame && count(frame.returned, "link")].filter(Boolean).join(" · ");
  const transport = html`<${Transport} clock=${clock} unit=${online ? "Window" : "Round"} status=${status}>
    ${!ownFile && html`<${Button} icon=${Dices} onClick=${() => tasks.remake({ run: settings.run + 1 })}>New cascades<//>`}
  <//>`;
  const hint = online
    ? "Each window of time updates what the last one believed."
    : "The links are hidden. All that the method sees is a list of times for each cascade.";
  return html`<${Workspace} question="You know only who fell ill when. Who is linked to whom?" hint=${hint}
      tools=${views}
      controls=${html`<${Controls} tasks=${tasks} />`} transport=${transport} legend=${html`<${Legend} items=${view?.legend ?? []} />`}
      results=${html`<${Results} tasks=${tasks} clock=${clock} shown=${{ network, frame, round, period }} />`}>
    ${view && html`<${NetworkView} network=${network} look=${view.look} describe=${view.describe} label="The inferred network" />`}
  <//>`;
}
