// A hidden network, rebuilt from the times of cascades: round by round, or window by window.
import { Dices } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { sketch } from "../../state/network.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Segmented } from "../../ui/controls.js";
import { useDrop } from "../../ui/files.js";
import { count } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Workspace } from "../../ui/workspace.js";
import { Controls } from "./controls.js";
import { Results } from "./results.js";
import { useInference } from "./tasks.js";
import { viewOf } from "./views.js";
import "./infer.css";

const VIEWS = [
  { value: "rounds", label: "All at once" },
  { value: "time", label: "Over time", title: "Follow a network that changes" },
];

export default function InferLab() {
  const open = useNetwork();
  const tasks = useInference();
  const { settings, set, online, whole, overTime, ownFile, revealed } = tasks;
  useDrop(tasks.load);
  const rounds = whole?.trace?.rounds ?? [];
  const steps = overTime ? overTime.windows.length : Math.max(0, rounds.length - 1);
  const clock = usePlayback(steps, whole ?? overTime, { stepMs: online ? 700 : 260 });
  // Step 0 over time is before the first window, when nothing is known.
  const period = overTime?.windows[clock.step - 1];
  const round = rounds[clock.step];
  const frame = online ? period?.frame : clock.step < steps ? round : whole?.trace?.final;

  // Made-up cascades number the nodes as the hidden network does, so its own drawing serves.
  const nodes = ownFile ? (whole?.trace?.drawing ?? overTime?.drawing) : open;
  const network = useMemo(() => {
    const end = revealed ? undefined : frame?.returned;
    const [from, to] = [frame?.from.subarray(0, end) ?? [], frame?.to.subarray(0, end) ?? []];
    const place = ownFile ? `${nodes?.ids.length} ${nodes?.x[0]}` : open.frame;
    return nodes && sketch({ ...nodes, from, to, directed: true }, `inferred ${place}`);
  }, [nodes, frame, revealed]);
  /** The node that the engine names by an id. @param {string} id */
  const find = (id) => (ownFile ? (network?.find(id) ?? -1) : Number(id));
  const view = network && viewOf({ frame, period, revealed, find });

  const status = [period?.span, frame && count(frame.returned, "link")].filter(Boolean).join(" · ");
  const transport = html`<${Transport} clock=${clock} unit=${online ? "Window" : "Round"} status=${status}>
    ${!ownFile && html`<${Button} icon=${Dices} onClick=${() => tasks.remake({ run: settings.run + 1 })}>New cascades<//>`}
  <//>`;
  const hint = online
    ? "Each window of time updates what the last one believed."
    : "The links are hidden. All that the method sees is a list of times for each cascade.";
  return html`<${Workspace} question="You know only who fell ill when. Who is linked to whom?" hint=${hint}
      tools=${html`<${Segmented} label="View" value=${settings.view} options=${VIEWS} onChange=${(/** @type {string} */ value) => set({ view: value })} />`}
      controls=${html`<${Controls} tasks=${tasks} />`} transport=${transport} legend=${html`<${Legend} items=${view?.legend ?? []} />`}
      results=${html`<${Results} tasks=${tasks} clock=${clock} shown=${{ network, frame, round, period, find }} />`}>
    ${view && html`<${NetworkView} network=${network} look=${view.look} describe=${view.describe} label="The inferred network" />`}
  <//>`;
}
