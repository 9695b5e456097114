// The four-point method: of the three ways to pair four leaves, the true one has the shortest paths.
import { useOp } from "../../engine/hooks.js";
import { Chart } from "../../ui/chart.js";
import { Section, Select } from "../../ui/controls.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Bars, Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { Narration, stepInView, useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { useSequences } from "./data.js";
import { BRANCH, placesOf, TreeView } from "./drawing.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { TreeDrawing } from "../../generated/operations.js" */
/** @typedef {Result<"quartet">["splits"][number]} Split */

const PATHS = [
  { color: "active", width: 3.4 },
  { color: "immune", width: 3.4, dash: [7, 3] },
];

/** @param {Split} split */
const named = ({ left, right }) => `${left.join(", ")} | ${right.join(", ")}`;
/** @param {Result<"quartet">} result */
const bestOf = ({ splits, split }) => splits.find(({ left }) => left[1] === split[1]) ?? splits[0];
/** The three sums in turn, and then the least. @param {Result<"quartet">} result @param {number} step */
const splitAt = (result, step) => (step > 3 ? bestOf(result) : result.splits[step - 1]);

/** The nodes below the edges between two nodes. A parent's number is higher than its child's. @param {TreeDrawing} tree @param {number[]} ends */
function between({ parent }, ends) {
  const below = [];
  while (ends[0] !== ends[1] && Math.min(...ends) >= 0) {
    const lower = ends[0] < ends[1] ? 0 : 1;
    below.push(ends[lower]);
    ends[lower] = parent[ends[lower]];
  }
  return below;
}

/** @param {Result<"quartet">} result @param {number} step */
function tell(result, step) {
  if (step === 0) return "Four leaves can be paired in three ways. The sequences give the distance within each pair.";
  const { left, right, sum } = splitAt(result, step);
  if (step <= 3) return `${left.join(" to ")}, plus ${right.join(" to ")}, is ${number(sum, 3)}.`;
  return `The least sum pairs ${left.join(" with ")}. The two wrong pairings each cross the middle edge twice, so they should tie for the most.`;
}

/** @param {Result<"quartet">} result */
function verdict(result) {
  const { splits, pairs, tied, middle, correct, notes } = result;
  const best = bestOf(result);
  const truth = correct === undefined ? "" : correct ? " The true tree agrees." : " The true tree disagrees: try more sites.";
  return html`<${Stat} value=${tied ? "A tie" : number(middle, 3)}>
      ${tied ? "These sequences cannot tell the pairings apart." : `is the edge that separates ${best.left.join(" and ")} from ${best.right.join(" and ")}.${truth}`}
    <//>
    <${Bars} bars=${splits.map((split, i) => ({ label: `${i + 1}. ${named(split)}`, value: split.sum, text: number(split.sum, 3), strong: split === best, color: `series${i + 1}` }))} />
    <${Table} label="Distances" header=${["Pair", "Distance"]} rows=${pairs.map((pair) => [pair.names.join(" to "), `${pair.saturated ? "over " : ""}${number(pair.distance, 3)}`])} />
    <${Notes} notes=${notes} />`;
}

/** @param {Result<"quartet">} result */
function growthChart({ growth, splits }) {
  const x = growth.map(({ sites }) => sites);
  return html`<${Chart} title="The two larger sums draw level" x=${{ label: "Sites read", log: true }} y=${{ label: "Sum of distances", tight: true }}
      series=${splits.map((_, i) => ({ label: `Sum ${i + 1}`, x, y: growth.map(({ sums }) => sums[i]) }))} />
    <p class="note">On a tree, the two larger sums are equal and exceed the third by twice the middle edge. Few sites blur that.</p>`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Quartet({ topics }) {
  const sequences = useSequences();
  const [{ four }, set] = useSettings({ four: ["t2", "t4", "t5", "t10"] });
  const whole = useOp("phylogeny", sequences.request, { network: null });
  const drawn = whole.result ?? whole.last;
  const tree = drawn?.truth ?? drawn?.tree;
  const all = tree?.names ?? [];
  const names = [...new Set([...four.filter((name) => all.includes(name)), ...all.slice(0, 8)])].slice(0, 4);
  const quartet = useOp("quartet", whole.result && { ...sequences.request, names }, { network: null });
  const task = whole.result ? quartet : { ...whole, last: quartet.last };
  const { result } = quartet;
  const clock = usePlayback(result ? 4 : 0, result, { stepMs: 1800 });

  /** @param {import("./drawing.js").Pen} pen @param {TreeDrawing} tree */
  function paint(pen, tree) {
    const [places, step] = [placesOf(tree), Math.ceil(clock.time - 1e-9)];
    for (const [v, parent] of tree.parent.entries()) if (parent >= 0) pen.branch(places[parent], places[v], BRANCH.faded);
    const split = result && splitAt(result, step);
    for (const [i, pair] of (split ? [split.left, split.right] : []).entries()) {
      const style = { ...PATHS[i], alpha: Math.min(1, 4 * (clock.time - step + 1)) };
      for (const v of between(
        tree,
        pair.map((name) => all.indexOf(name)),
      ))
        pen.branch(places[tree.parent[v]], places[v], style, 1, 4 * i - 2);
    }
    for (const [v, name] of all.entries()) {
      pen.name(v, places[v], names.includes(name));
      if (names.includes(name)) pen.dot(places[v], "ink", { radius: 5.5 });
    }
  }
  /** A new leaf takes the place of the one that was chosen first. @param {string} name */
  const onLeaf = (name) => names.includes(name) || set({ four: [...names.slice(1), name] });

  const picks = names.map((name, i) => {
    const options = all.map((value) => ({ value, label: value, disabled: value !== name && names.includes(value) }));
    return html`<${Select} label=${`Leaf ${i + 1}`} value=${name} options=${options} onChange=${(/** @type {string} */ next) => set({ four: names.with(i, next) })} />`;
  });
  const legend = [
    { label: "One pair’s path", edge: PATHS[0] },
    { label: "The other’s", edge: PATHS[1] },
    { label: drawn?.truth ? "The true tree" : "The neighbour-joining tree", edge: BRANCH.faded },
  ];
  return html`<${Workspace} question="Of four leaves, which two belong together?" hint="Tap a leaf to bring it into the quartet." tools=${topics}
      controls=${html`<${Section} title="The quartet">${picks}<//>${sequences.controls}`}
      results=${html`<${Section} title="The four-point method"><${Outcome} of=${task}>${verdict}<//><//>
        ${quartet.last && html`<${Section} title="The known result"><${Outcome} of=${task}>${growthChart}<//><//>`}`}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${result && tell(result, stepInView(clock))}<//>`}
      transport=${html`<${Transport} clock=${clock} unit="Step" />`}>
    <${TreeView} tree=${tree} clock=${clock} paint=${paint} onLeaf=${onLeaf} chosen=${names} label="The tree, with the paths between the four chosen leaves" />
  <//>`;
}
