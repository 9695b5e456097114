// One state runs down a complete tree, all but the leaves are hidden, and three methods work their way back up.
import { Dices } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { sketch } from "../../state/network.js";
import { Button } from "../../ui/buttons.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section, Segmented, Slider } from "../../ui/controls.js";
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Facts, Outcome, Stat } from "../../ui/results.js";
import { Narration, useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";

/** @import { NodeStyle } from "../../canvas/scene.js" */
/** @import { Result } from "../../engine/client.js" */

const METHODS = [
  { value: "majority", label: "Majority", rule: "takes the mean of the leaves below it" },
  { value: "parsimony", label: "Parsimony", rule: "sides with its children, and is undecided if they disagree" },
  { value: "likelihood", label: "Likelihood", rule: "weighs how sure each child is" },
];

const GRADES = 8;
/** From sure of −1 to sure of +1: the surer, the larger. @type {NodeStyle[]} */
const OPINIONS = Array.from({ length: 2 * GRADES + 1 }, (_, i) => {
  const size = 0.6 + (0.9 * Math.abs(i - GRADES)) / GRADES;
  return i === GRADES ? NODE.plain : i > GRADES ? { fill: "active", size } : { fill: "immune", shape: "square", size };
});
const FLIP = { color: "ink", width: 2.6, dash: [4, 3] };

/** @param {number} value from −1 to 1 */
const opinion = (value) => OPINIONS[GRADES + Math.sign(value) * Math.ceil(Math.abs(value) * GRADES - 1e-6)];
/** @param {number} value */
const side = (value) => (value > 0 ? "orange" : value < 0 ? "blue" : "undecided");
/** The root is node 0, and the children of v are 2v + 1 and 2v + 2. @param {number} v */
const levelOf = (v) => 31 - Math.clz32(v + 1);

/** @param {number} depth */
function treeOf(depth) {
  const nodes = Array.from({ length: (2 << depth) - 1 }, (_, v) => v);
  const place = (/** @type {number} */ v) => v + 1 - 2 ** levelOf(v);
  return sketch(
    {
      x: nodes.map((v) => (165 * (place(v) + 0.5)) / 2 ** levelOf(v)),
      y: nodes.map((v) => (90 * levelOf(v)) / depth),
      from: nodes.slice(1).map((v) => (v - 1) >> 1),
      to: nodes.slice(1),
      ids: nodes.map((v) => (v === 0 ? "Root" : levelOf(v) === depth ? `Leaf ${place(v) + 1}` : `Node ${v}`)),
    },
    `depth ${depth}`,
  );
}

/** @param {Result<"root">} result */
function verdict({ posterior, root, guesses, signal }) {
  const mark = (/** @type {number} */ guess) => (root === undefined || guess === 0 ? "" : guess === root ? ", right" : ", wrong");
  return html`<${Stat} value=${percent(Math.max(posterior, 1 - posterior))}>
      is the chance that the root is ${posterior < 0.5 ? "blue" : "orange"}, given these leaves.${root !== undefined && ` It was ${side(root)}.`}
    <//>
    <${Facts} rows=${guesses.map(({ guess }, i) => [METHODS[i].label, side(guess) + mark(guess)])} />
    <p class="callout">2θ² = ${number(signal, 2)}, so ${signal > 1 ? "the leaves remember the root however deep the tree is" : "on a deep tree the leaves forget the root, and no method beats a coin"}.</p>`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Root({ topics }) {
  const [settings, set, bind] = useSettings({
    depth: 5,
    p: 0.1,
    toss: 3,
    guess: "likelihood",
    chartDepth: 10,
    own: /** @type {number[]} */ ([]),
  });
  const { p, toss, own, chartDepth } = settings;
  const task = useOp("root", { depth: settings.depth, p, rng: toss, leaves: own }, { network: null });
  const curve = useOp("rootcurve", { depth: chartDepth }, { network: null });
  const result = task.result ?? task.last;
  const depth = result?.depth ?? 1;
  const network = useMemo(() => treeOf(depth), [depth]);
  const method = METHODS.find(({ value }) => value === settings.guess) ?? METHODS[0];
  const values = result?.guesses.find((each) => each.method === method.value)?.values;
  // A step for each level down, one to hide the inner nodes, and one for each level up. Chosen leaves have no way down.
  const hidden = result?.root === undefined ? 0 : depth + 1;
  const clock = usePlayback(result ? hidden + depth : 0, result, { stepMs: hidden ? 800 : 200 });
  const { step } = clock;
  const [falling, level] = [step < hidden, step < hidden ? step : depth - step + hidden];

  const look = {
    label: /** @type {const} */ (false),
    /** @param {number} v */
    node(v) {
      if (!result || !values || (falling ? levelOf(v) > level : levelOf(v) < level)) return NODE.faded;
      return opinion(falling ? result.states[v] : values[v]);
    },
    /** @param {number} e */
    edge: (e) => (falling && levelOf(e + 1) <= level && result?.states[e + 1] !== result?.states[e >> 1] ? FLIP : undefined),
  };
  /** @param {number} v */
  const describe = (v) =>
    levelOf(v) === depth
      ? `It is ${side(values?.[v] ?? 0)}. Tap to flip it.`
      : `From the leaves below, ${method.value} says ${side(values?.[v] ?? 0)} (${number(values?.[v] ?? 0, 2)}).`;
  /** @param {number} v */
  function flip(v) {
    const first = 2 ** depth - 1;
    if (result && v >= first)
      set({ own: Array.from(result.states.subarray(first), (state, i) => (first + i === v ? -state : state)) });
  }
  function narration() {
    if (!result || !values) return "";
    if (falling)
      return step === 0
        ? `The root is ${side(result.states[0])}.`
        : `Each child copies its parent, or flips with a chance of ${percent(p, 1)}.`;
    if (level === depth) return "Only the leaves can be seen. Which colour was the root?";
    return `Each parent ${method.rule}.${level === 0 ? ` At the root, ${method.value} says ${side(values[0])}.` : ""}`;
  }
  /** @param {Result<"rootcurve">} result */
  function chart({ points, threshold, parsimonyThreshold, runs, depth }) {
    const x = points.map((point) => point.p);
    const series = [
      { label: "Majority", x, y: points.map(({ majority }) => majority) },
      { label: "Parsimony", x, y: points.map(({ parsimony }) => parsimony) },
      { label: "Likelihood", x, ...estimateSeries(points.map(({ likelihood }) => likelihood)) },
    ];
    return html`<${Chart} title=${`Right guesses at depth ${depth}`} height=${220} x=${{ label: "Chance of a flip (p)" }} y=${{ label: "Right", min: 0.5, max: 1, format: percent }}
        series=${series} marks=${[{ x: threshold, label: "2θ² = 1", color: "ink" }]} cursor=${p <= 0.3 ? p : undefined} onCursor=${(/** @type {number} */ at) => set({ p: at }, "p")} />
      <p class="note">With θ = 1 − 2p, the curves fall to a coin toss at p = ${number(threshold, 4)} as the tree deepens, and parsimony’s already at ${parsimonyThreshold}. Likelihood is simulated in ${number(runs)} runs, and the others are exact.</p>`;
  }

  const controls = html`<${Section} title="The tree">
      <${Slider} label="Chance of a flip (p)" min=${0} max=${0.5} step=${0.005} ...${bind("p")} />
      <${Slider} label="Depth" min=${1} max=${8} limit=${10} value=${settings.depth} onChange=${(/** @type {number} */ next, /** @type {string} */ merge) => set({ depth: next, own: [] }, merge)} />
    <//>
    <${Section} title="The chart"><${Slider} label="Depth in the chart" min=${1} max=${13} ...${bind("chartDepth")} /><//>`;
  const legend = [
    { label: "Orange", node: opinion(1) },
    { label: "Blue (larger is surer)", node: opinion(-1) },
    { label: "Undecided", node: NODE.plain },
    { label: "Flip", edge: FLIP },
  ];
  return html`<${Workspace} question="Do the leaves remember the colour of the root?" hint="Tap a leaf to flip it, and see which methods change their mind." controls=${controls}
      tools=${html`${topics}<${Segmented} label="Method" options=${METHODS} ...${bind("guess")} />`}
      results=${html`<${Section} title="The guess"><${Outcome} of=${task}>${verdict}<//><//>
        <${Section} title="The known result"><${Outcome} of=${curve}>${chart}<//><//>`}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${narration()}<//>`}
      transport=${html`<${Transport} clock=${clock} unit="Step"><${Button} icon=${Dices} onClick=${() => set({ toss: toss + 1, own: [] })}>New run<//><//>`}>
    <${NetworkView} network=${network} label="The tree" look=${look} describe=${describe} onNode=${flip} bare=${depth <= 5} />
  <//>`;
}
