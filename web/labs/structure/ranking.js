// Ranking by where a random walk spends its time: one walker, or its whole law at once.
import { Eraser } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { shade } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Segmented, Slider, Toggle } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Bars, Notes, Outcome, Stat } from "../../ui/results.js";
import { Narration, useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";

/** @import { Scene } from "../../canvas/scene.js" */
/** @import { Result } from "../../engine/client.js" */

const VIEWS = [
  { value: "law", label: "All at once", title: "The chance of being at each node, step by step" },
  { value: "walker", label: "One walker" },
];
const WALKER = { fill: "active", ring: true, least: 5 };
const [FOLLOWED, JUMPED] = [
  { color: "active", width: 3 },
  { color: "active", width: 1.6, dash: [4, 4] },
];
const LISTED = 8;
/** Distances below this are rounding. */
const NEGLIGIBLE = 1e-9;

/** The share of the steps so far that were spent at each node. @param {Int32Array} at @param {number} step @param {number} nodes */
function visits(at, step, nodes) {
  const shares = new Float32Array(nodes);
  for (const v of at.subarray(0, step + 1)) shares[v] += 1 / (step + 1);
  return shares;
}

/** @param {number} share */
const fine = (share) => `${number(100 * share)}%`;

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Ranking({ topics }) {
  const [network, { rng }] = [useNetwork(), useScenario()];
  const [settings, set, bind] = useSettings({
    damping: 0.85,
    jump: /** @type {string[]} */ ([]),
    unweighted: false,
    follow: "law",
  });
  const { damping, unweighted } = settings;
  const jump = settings.jump.filter((id) => network.find(id) >= 0);
  const task = useOp("rank", { damping, jump, unweighted, rng, top: 300 });
  const { result } = task;
  const alone = settings.follow === "walker";
  const subject = useMemo(() => ({}), [result, alone]);
  const clock = usePlayback(((alone ? result?.at : result?.frames)?.length ?? 1) - 1, subject, { stepMs: alone ? 90 : 300 });
  const { step } = clock;
  useExport(
    "Each node’s score (CSV)",
    result &&
      (() =>
        downloadCSV(
          "scores.csv",
          ["node", "score"],
          result.scores.ids.map((id, v) => [id, result.scores.values[v]]),
          { damping, jump, unweighted },
        )),
  );

  const scores = (result ?? task.last)?.scores.values;
  const shares = !result ? scores : alone ? visits(result.at, step, network.nodes) : (result.frames?.[step] ?? scores);
  const top = (result ?? task.last)?.ranking[0].score ?? 1;
  const jumped = result?.jumps.includes(step);
  const look = {
    node: (/** @type {number} */ v) => shares && shade(shares[v] / top),
    /** @param {Scene} scene */
    under(scene) {
      if (alone && result && step > 0) scene.links(result.at.subarray(step - 1, step + 1), jumped ? JUMPED : FOLLOWED);
    },
    /** @param {Scene} scene */
    over(scene) {
      for (const v of network.findAll(jump)) scene.halo(v, "accent", [4, 3]);
      if (alone && result) scene.nodes([result.at[step]], WALKER);
    },
  };
  /** @param {number} v */
  const toggle = (v) =>
    set({ jump: jump.includes(network.ids[v]) ? jump.filter((id) => id !== network.ids[v]) : [...jump, network.ids[v]] });
  function narration() {
    if (!result) return "";
    if (alone)
      return `The walker ${step === 0 ? "starts at" : jumped ? "jumps to" : "follows an edge to"} ${network.name(result.at[step])}. The shades count its visits, and slowly approach the scores.`;
    if (!result.frames) return "The network is too large to show every step, so these are the final scores.";
    return `Each node passes its share on along its edges. The shares are now ${number(result.distance[step])} from their limit, in total.`;
  }
  const nameOf = (/** @type {string} */ id) => network.name(network.find(id));
  /** @param {Result<"rank">} result */
  const leaders = ({ ranking, notes }) =>
    html`<${Stat} value=${fine(ranking[0].score)}>of the walk’s time is spent at ${nameOf(ranking[0].id)}, and no node has more.<//>
      <${Bars} bars=${ranking.slice(0, LISTED).map(({ id, score }, i) => ({ label: `${i + 1}. ${nameOf(id)}`, value: score, text: fine(score), color: "best" }))} />
      <${Notes} notes=${notes} />`;
  /** @param {Result<"rank">} result */
  const charts = ({ distance, bound, ranking }) =>
    html`<${Chart} title="The walk forgets its start" x=${{ label: "Steps" }} y=${{ label: "Distance from the scores", log: true }} cursor=${alone ? undefined : step} onCursor=${alone ? undefined : (/** @type {number} */ at) => clock.seek(at)}
        series=${[{ label: "Actual", y: distance.filter((value) => value > NEGLIGIBLE) }, bound && { label: "2αᵗ", color: "series6", dashed: true, y: bound.filter((value) => value > NEGLIGIBLE) }]} />
      <${Chart} title=${ranking.length < network.nodes ? `Score against degree, for the top ${ranking.length}` : "Score against degree"} x=${{ label: network.directed ? "Arrows in" : "Neighbours", min: 0, whole: true }} y=${{ label: "Score", format: fine }}
        series=${[{ kind: "dots", x: ranking.map(({ inDegree }) => inDegree), y: ranking.map(({ score }) => score) }]} />
      <p class="note">Each step shrinks the distance by at least the factor α. With α = 1 and no direction or weights, the dots fall on a line: the ranking is just the degree.</p>`;

  const controls = html`<${NetworkSection} />
    <${Section} title="The walk" more=${html`<${RandomSeed} />`}>
      <${Slider} label="Chance of following an edge (α)" min=${0} max=${1} step=${0.01} ...${bind("damping")} />
      <p class="note">Otherwise, ${percent(1 - damping)} of the time, it jumps ${jump.length > 0 ? "to a node that you chose" : "to any node"}.</p>
      ${jump.length > 0 && html`<${Button} icon=${Eraser} onClick=${() => set({ jump: [] })}>Jump anywhere<//>`}
      ${network.info.weighted && html`<${Toggle} label="Ignore the weights" ...${bind("unweighted")} />`}
    <//>`;
  const legend = [
    { label: "Share of the time", ramp: ["0", fine(top)] },
    alone && { label: "Walker", node: WALKER },
    alone && { label: "Jump", edge: JUMPED },
    jump.length > 0 && { label: "Jumps land here", edge: { color: "accent", dash: [4, 3] } },
  ];
  return html`<${Workspace} question="Where does a random walk spend its time?" hint="That share is a node’s PageRank. Tap nodes to make every jump land on them."
      tools=${html`${topics}<${Segmented} label="View" options=${VIEWS} ...${bind("follow")} />`} controls=${controls}
      results=${html`<${Section} title="The ranking"><${Outcome} of=${task}>${leaders}<//><//>
        ${task.last && html`<${Section} title="The known result"><${Outcome} of=${task}>${charts}<//><//>`}`}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${narration()}<//>`} transport=${html`<${Transport} clock=${clock} unit="Step" />`}>
    <${NetworkView} look=${look} onNode=${toggle} describe=${(/** @type {number} */ v) => (result ? `Its score is ${fine(result.scores.values[v])}.` : "")} />
  <//>`;
}
