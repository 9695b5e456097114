// GreeDi: machines pick exemplars among their own points, and greedy picks again among their picks.
import { Eraser } from "lucide-static";
import { Scene } from "../../canvas/scene.js";
import { Surface } from "../../canvas/surface.js";
import { useOp } from "../../engine/hooks.js";
import { CLOUD, CloudSection, useCloud } from "../../greedy/cloud.js";
import { CloudView, groupColor, paintDots } from "../../greedy/cloud-view.js";
import { PICK, toggleIn } from "../../greedy/contest.js";
import { RandomSeed } from "../../network/sections.js";
import { usePosed } from "../../state/derived.js";
import { useLab } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { IconButton } from "../../ui/buttons.js";
import { Section, Select, Slider } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Pane, Workspace } from "../../ui/workspace.js";
import { Results } from "./results.js";
import { useRounds } from "./rounds.js";
import "./greedi.css";

/** @import { View } from "../../canvas/surface.js" */
/** @import { MaximisedStep } from "../../generated/operations.js" */

/** Each machine is a worker with an engine of its own in memory. */
const MOST_MACHINES = 8;
const SWEEP = [1, 2, 4, 8, 16, 32];

const SPLITS = [
  { value: "random", label: "At random" },
  { value: "region", label: "In strips" },
  { value: "order", label: "In the order listed" },
];

const SIGHTS = [
  { value: "all", label: "All the points" },
  { value: "own", label: "Only its own points" },
];

/** @param {number} machine */
const pickStyle = (machine, least = 4.5) => ({ fill: groupColor(machine), ring: true, least, size: 0.5 });

/** @param {MaximisedStep[]} steps @param {number} upTo */
const firstOf = (steps, upTo) => steps.slice(0, Math.max(0, upTo)).map(({ index }) => index);

export default function GreediLab() {
  const [settings, set] = useLab({
    ...CLOUD,
    size: 1500,
    k: 7,
    machines: 4,
    split: "region",
    sees: "all",
    mine: /** @type {string[]} */ ([]),
  });
  const { split, sees, mine } = settings;
  const cloud = useCloud(settings, set);
  const { points } = cloud;
  const k = Math.min(settings.k, points.nodes || Infinity);
  const machines = Math.max(1, Math.floor(Math.min(settings.machines, MOST_MACHINES, points.nodes || Infinity)));
  const shared = /** @type {import("../../engine/client.js").Request<"greedi"> | false} */ (
    cloud.ready && cloud.request && { ...cloud.request, k, split, sees }
  );
  usePosed("exemplars", cloud.request);
  const { finishes, both } = useRounds(shared && { ...shared, machines });
  const sweep = useOp(
    "greedi",
    shared && Boolean(both.last) && { ...shared, machines: 1, sweep: SWEEP.filter((m) => m <= points.nodes) },
    { network: null },
  );
  const scored = useOp("exemplars", cloud.request && mine.length > 0 && { ...cloud.request, method: "none", mine }, {
    network: null,
  });

  const answer = both.result?.points === points.nodes ? both.result : undefined;
  // Round one takes k steps, one more pools the picks, and round two takes k again.
  const clock = usePlayback(answer ? 2 * k + 1 : 0, answer, { stepMs: Math.min(450, 4000 / k) });
  const { step } = clock;
  const second = step > k;
  const status =
    step === 0 ? "the points are shared out" : second ? `round two, ${step - k - 1} picked` : `round one, ${step} each`;

  /** @param {Scene} scene */
  function paint(scene) {
    paintDots(scene, (v) => (answer && !second ? groupColor(answer.owner[v]) : "dot"), answer ? 0.45 : 1);
    for (const [i, { steps }] of answer?.local.entries() ?? []) scene.nodes(firstOf(steps, step), pickStyle(i));
    scene.nodes(firstOf(answer?.pooled.steps ?? [], step - k - 1), { ...PICK.rival, least: 8 });
    if (answer?.winner && step === clock.steps) for (const v of points.findAll(answer.chosen)) scene.halo(v, "ink", [3, 3]);
    scene.nodes(points.findAll(mine), PICK.you);
  }

  /** @param {number} i */
  function machine(i) {
    /** @param {CanvasRenderingContext2D} context @param {View} view */
    const draw = (context, view) => {
      const scene = new Scene(context, view, points);
      paintDots(scene, (v) => (answer?.owner[v] === i ? groupColor(i) : undefined), 0.45);
      scene.nodes(firstOf(answer?.local[i].steps ?? [], step), pickStyle(i, 2.7));
    };
    const finish = finishes[i];
    const news = finish ? `${number(Math.round(finish.ms))} ms` : both.running ? "working…" : "stopped";
    return html`<${Pane} key=${i} title=${html`Machine ${i + 1}<small>${news}</small>`}>
      <${Surface} fixed bounds=${points.bounds} draw=${draw} label=${`The points and picks of machine ${i + 1}`} />
    <//>`;
  }

  /** @param {string} id */
  const toggle = (id) => toggleIn(mine, id, k, "exemplar", (next) => set({ mine: next }));

  const bind = binder(settings, set);
  const controls = html`<${CloudSection} cloud=${cloud} />
    <${Section} title="Sharing out" more=${html`<${RandomSeed} />`}>
      <${Slider} label="Machines (m)" value=${machines} min=${1} max=${MOST_MACHINES} onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ machines: value }, merge)} />
      <${Slider} label="Exemplars (k)" value=${k} min=${1} max=${50} limit=${1000}
        onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ k: value, mine: mine.slice(0, value) }, merge)} />
      <${Select} label="Points are dealt" ...${bind("split")} options=${SPLITS} />
      <${Select} label="A machine judges by" ...${bind("sees")} options=${SIGHTS} />
    <//>`;
  const legend = [
    { label: "A machine's pick", node: pickStyle(0) },
    { label: "Picked in round two", node: PICK.rival },
    Boolean(answer?.winner) && { label: "Kept: one machine's own answer", edge: { color: "ink", width: 2, dash: [3, 3] } },
    { label: "Yours", node: PICK.you },
  ];
  return html`<${Workspace} question=${`Can ${count(machines, "machine")}, each working alone, choose as well as one?`}
      hint="Each holds some of the points, and sends on only its picks. Tap points to try to beat them." controls=${controls}
      results=${html`<${Results} both=${both} sweep=${sweep} scored=${scored} placed=${mine.length} parameters=${{ ...cloud.parameters, k, split, sees }} />`}
      legend=${html`<${Legend} items=${legend} />`}
      transport=${html`<${Transport} clock=${clock} unit="Step" status=${answer && status}>
        ${mine.length > 0 && html`<${Tokens} unit="exemplar" used=${mine.length} total=${k} node=${PICK.you} /><${IconButton} icon=${Eraser} label="Clear your exemplars" onClick=${() => set({ mine: [] })} />`}
      <//>`}>
    <div class="greedi-stage">
      <div class="greedi-machines">${Array.from({ length: machines }, (_, i) => machine(i))}</div>
      <div class="scene">
        <${CloudView} points=${points} paint=${paint} marked=${mine} onPoint=${(/** @type {number} */ v) => toggle(points.ids[v])}
          describe=${(/** @type {number} */ v) => (answer ? `is on machine ${answer.owner[v] + 1}.` : "")} />
      </div>
    </div>
  <//>`;
}
