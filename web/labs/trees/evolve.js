// The CFN model: each site runs down the tree, flips now and then, and leaves a column of the alignment.
import { useOp } from "../../engine/hooks.js";
import { color } from "../../state/theme.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { download, useExport } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Outcome, Stat } from "../../ui/results.js";
import { Narration, stepInView } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { useSequences } from "./data.js";
import { BRANCH, placesOf, TreeView } from "./drawing.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { Pen } from "./drawing.js" */

const STATES = [
  { letter: "C", color: "immune" },
  { letter: "A", color: "active" },
];
const SITES_SHOWN = 20;
/** The tree's share of the width, and the share of a step in which the state runs down it. */
const [SHARE, RUN] = [0.56, 0.7];

/** @param {Pen} pen @param {Result<"evolve">} result @param {number} time */
function paintRun(pen, { tree, states }, time) {
  const site = Math.ceil(time - 1e-9) - 1;
  const [places, state, front] = [placesOf(tree), states[site], (time - site) / RUN];
  for (const [v, parent] of tree.parent.entries()) {
    if (parent >= 0) pen.branch(places[parent], places[v], BRANCH.faded);
    if (v < tree.names.length) pen.name(v, places[v]);
  }
  for (const [v, parent] of state ? tree.parent.entries() : []) {
    const [from, to, style] = [places[parent] ?? places[v], places[v], { color: STATES[state[v]].color, width: 2.6 }];
    const part = Math.min(1, (front - from[0]) / (to[0] - from[0] || 1e-9));
    if (part <= 0) continue;
    pen.branch(from, to, style, part);
    if (parent >= 0 && state[v] !== state[parent]) {
      pen.branch(from, to, { ...style, color: STATES[state[parent]].color }, Math.min(part, 2 / 3));
      if (part >= 2 / 3) pen.dot([(from[0] + to[0]) / 2, to[1]], "ink", { radius: Math.min(6, 2 + pen.row / 4), hollow: true });
    }
    if (part === 1) pen.dot(to, style.color, { radius: Math.min(4.5, pen.row / 2.5), square: state[v] === 0 });
  }
  paintAlignment(pen, tree.row, states.slice(0, front >= 1 ? site + 1 : site));
}

/** @param {Pen} pen @param {Float32Array} rows @param {Int32Array[]} columns */
function paintAlignment(pen, rows, columns) {
  const { context, view, names } = pen;
  const left = SHARE * view.width;
  const [width, height] = [(view.width - left - 12) / SITES_SHOWN, Math.min(pen.row, 26)];
  const gap = height > 6 ? 1.5 : 0;
  for (let leaf = 0; leaf < names.length; leaf++) {
    const y = view.y(rows[leaf]);
    if (y < -height || y > view.height + height) continue;
    for (let site = 0; site < SITES_SHOWN; site++) {
      const state = STATES[columns[site]?.[leaf]];
      context.fillStyle = color(state?.color ?? "sunken");
      context.fillRect(left + site * width, y - height / 2, width - gap, height - gap);
      if (state && Math.min(width, height) >= 11)
        pen.write(state.letter, left + (site + 0.5) * width - gap / 2, y, {
          color: "ground",
          bold: true,
          align: "center",
          size: 10,
        });
    }
  }
}

/** @param {Result<"evolve">} result @param {number} step */
function tell({ tree, states }, step) {
  const state = states[step - 1];
  if (!state) return "Each site starts at the root with a coin toss. The longer an edge, the likelier it is to flip the state.";
  const flips = tree.parent.filter((parent, v) => parent >= 0 && state[v] !== state[parent]).length;
  const [root, leaves] = [state[state.length - 1], state.subarray(0, tree.names.length)];
  return `Site ${step}: the root is ${STATES[root].letter}. After ${count(flips, "flip")}, ${number(leaves.filter((each) => each === root).length)} of the ${count(leaves.length, "leaf", "leaves")} agree with it.`;
}

/** @param {Result<"evolve">} result */
function outcome({ pairs, sites }) {
  const reach = [0, Math.max(...pairs.map(({ path }) => path))];
  const [measured, lost] = [false, true].map((saturated) => pairs.filter((pair) => pair.saturated === saturated));
  /** @param {typeof pairs} some @param {string} color */
  const dots = (some, color) => ({
    kind: "dots",
    color,
    x: some.map(({ path }) => path),
    y: some.map(({ distance }) => distance),
  });
  return html`<${Stat} value=${`${measured.length} of ${pairs.length}`}>pairs of leaves in the chart are alike enough to be measured with ${count(sites, "site")}.<//>
    <${Chart} title="Correlations multiply, so lengths add" height=${230} x=${{ label: "Path between two leaves", min: 0 }} y=${{ label: "−ln of their correlation" }}
      series=${[{ label: "Theory", color: "series6", dashed: true, x: reach, y: reach }, dots(measured, "series1"), dots(lost, "series2")]} />
    <p class="note">An edge of length d keeps a correlation of θ = exp(−d). Near leaves fall on the line. For distant ones the correlation sinks below the noise of 1/√sites, which is why deep branches are hard to find.</p>`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Evolve({ topics }) {
  const sequences = useSequences({ simulated: true });
  const task = useOp("evolve", sequences.request, { network: null });
  const result = task.result ?? task.last;
  const clock = usePlayback(Math.min(SITES_SHOWN, result?.states.length ?? 0), result, { stepMs: 1400 });
  useExport("Sequences (FASTA)", task.result && (() => download("sequences.fasta", task.result?.fasta ?? "")));
  useExport("True tree (Newick)", task.result && (() => download("true.nwk", `${task.result?.newick}\n`)));
  const legend = [
    { label: "A (a purine)", node: { fill: "active" } },
    { label: "C (a pyrimidine)", node: { fill: "immune", shape: "square" } },
    { label: "Flip", node: { stroke: "ink" } },
  ];
  return html`<${Workspace} question="What does a tree leave behind in its leaves?" tools=${topics} controls=${sequences.controls}
      hint="In the CFN model, each site of a sequence runs down the tree on its own. The first ones are shown."
      results=${html`<${Section} title="Distances"><${Outcome} of=${task}>${outcome}<//><//>`}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${result && tell(result, stepInView(clock))}<//>`}
      transport=${html`<${Transport} clock=${clock} unit="Site" />`}>
    <${TreeView} tree=${result?.tree} share=${SHARE} clock=${clock} label="A site running down the tree, beside the alignment so far"
      paint=${(/** @type {Pen} */ pen) => result && paintRun(pen, result, clock.time)} />
  <//>`;
}
