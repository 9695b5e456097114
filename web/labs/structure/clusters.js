// Spectral clustering: noise is smoothed into the second eigenvector, and a sweep along it finds the cut.
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE, shade } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { sketch } from "../../state/network.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section, Segmented, Slider, Toggle } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, list, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { Narration, useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { CUT, groupStyle } from "./common.js";

/** @import { Result } from "../../engine/client.js" */
/** One step: `values` from −1 to 1 or each node's part, and for a sweep the `size` of its prefix. @typedef {{ text: string, values?: Float32Array, partOf?: (v: number) => number, size?: number }} Frame */

const LAYOUTS = [
  { value: "network", label: "Network" },
  { value: "eigenvectors", label: "Eigenvectors", title: "Place each node by the second and third eigenvectors" },
];
const SWEEP_STEPS = 60;
const CHART_POINTS = 400;

/** At most `most` of the sizes 1 to n, evenly spread, and also the `best` one. @param {number} n @param {number} most @param {number} best */
const sizesUpTo = (n, most, best) =>
  [...new Set([best, ...Array.from({ length: most }, (_, i) => 1 + Math.round((i * (n - 1)) / (most - 1)))])].sort(
    (a, b) => a - b,
  );

/** The network laid out by its eigenvectors. Parts huddle there, so nodes are sized as if they were evenly spread. @param {import("../../state/network.js").Network} network @param {Result<"cluster">} result */
const embedded = (network, { x, y }) => ({
  ...sketch({ ...network, x: x.map((value) => 1.5 * value), y }),
  spacing: 0.7 / Math.sqrt(x.length),
});

/** @param {Result<"cluster">} result @returns {Frame[]} */
function framesOf({ smoothing = [], sweep, rounds = [], members, x, k }) {
  const partOf = (/** @type {number} */ v) => members.part[v];
  if (!sweep) {
    return [
      {
        values: x,
        text: `The first ${k} eigenvectors give each node a place, and close-knit nodes land together. The shades show the second.`,
      },
      ...rounds.slice(0, -1).map((parts, i) => ({
        partOf: (/** @type {number} */ v) => parts[v],
        text: `k-means, round ${i + 1}: each node joins the nearest of ${k} centres, which then move to their nodes’ mean.`,
      })),
      { partOf, text: `k-means has settled: each node is with the nearest of ${k} centres among the eigenvectors.` },
    ];
  }
  const place = new Int32Array(x.length);
  for (const [i, v] of sweep.order.entries()) place[v] = i;
  return [
    ...smoothing.map(({ step, values }) => ({
      values,
      text:
        step === 0
          ? "Every node starts with a random number."
          : `Each node has moved halfway to the mean of its neighbours ${count(step, "time")}. Only differences across a bottleneck last.`,
    })),
    { values: x, text: "What is left is the second eigenvector. Now sweep through the nodes in its order." },
    ...sizesUpTo(sweep.conductance.length, SWEEP_STEPS, sweep.size).map((size) => ({
      size,
      partOf: (/** @type {number} */ v) => Number(place[v] >= size),
      text: `Cutting off the first ${count(size, "node")} has a conductance of ${number(sweep.conductance[size - 1])}.`,
    })),
    { partOf, size: sweep.size, text: `The best cut of the sweep takes the first ${count(sweep.size, "node")}.` },
  ];
}

/** @param {{ result: Result<"cluster">, size?: number, onSize: (size: number) => void }} props */
function Parts({ result: { conductance, parts, sweep, cheeger, notes }, size, onSize }) {
  const sizes = sweep ? sizesUpTo(sweep.conductance.length, CHART_POINTS, sweep.size) : [];
  return html`<${Stat} value=${number(conductance)}>
      is the conductance of ${sweep ? `a cut into ${list(parts.map(({ nodes }) => number(nodes)))} nodes` : `the leakiest of ${parts.length} parts`}: the share of a walk’s steps that leave ${sweep ? "the lighter side" : "it"}.
    <//>
    ${
      sweep
        ? html`<${Chart} title="The sweep" x=${{ label: "Nodes cut off", whole: true }} y=${{ label: "Conductance" }} cursor=${size} onCursor=${onSize}
            series=${[{ x: sizes, y: sizes.map((each) => sweep.conductance[each - 1]) }]} marks=${[cheeger && { y: cheeger.upper, label: "√(2λ₂)" }]} />`
        : html`<${Table} label="Parts" header=${["Part", "Nodes", "Cut", "Conductance"]} rows=${parts.map((part) => [part.part + 1, part.nodes, part.cut, part.conductance])} />`
    }
    ${cheeger && html`<p class="note">By Cheeger’s inequality no cut is below λ₂/2 = ${number(cheeger.lower)}, and the sweep finds one of at most √(2λ₂) = ${number(cheeger.upper)}.</p>`}
    <${Notes} notes=${notes} />`;
}

/** @param {Result<"clustercurve">} result */
function cheegerCharts({ points, nodes, trials }) {
  const [x, across] = [points.map(({ mixing }) => mixing), { label: "Edges between the groups", format: percent }];
  const series = [
    { label: "√(2λ₂)", color: "series6", dashed: true, x, y: points.map(({ upper }) => upper) },
    { label: "Sweep", color: "series1", strong: true, x, ...estimateSeries(points.map(({ conductance }) => conductance)) },
    { label: "λ₂/2", color: "series6", dashed: true, x, y: points.map(({ lower }) => lower) },
  ];
  return html`<${Chart} title="Cheeger’s bounds hold the sweep" x=${across} y=${{ label: "Conductance" }} series=${series} />
    <${Chart} title="Nodes put with their own group" height=${130} x=${across} y=${{ label: "Share", min: 0.5, max: 1, format: percent }} series=${[{ x, ...estimateSeries(points.map(({ agreement }) => agreement)) }]} />
    <p class="note">Two planted groups of ${nodes / 2} nodes blend. Each point is the mean of ${trials} random networks.</p>`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Clusters({ topics }) {
  const [open, { rng }] = [useNetwork(), useScenario()];
  const [{ parts: k, unweighted, layout }, , bind] = useSettings({ parts: 2, unweighted: false, layout: "network" });
  const task = useOp("cluster", { k, unweighted, rng, trace: true });
  const spectrum = useOp("spectrum", task.last && { k: 10, unweighted });
  const curve = useOp("clustercurve", { rng }, { network: null });
  const { result } = task;
  const frames = useMemo(() => (result ? framesOf(result) : []), [result]);
  const clock = usePlayback(Math.max(0, frames.length - 1), frames, { stepMs: k === 2 ? 190 : 1200 });
  const frame = frames[clock.step];
  const network = useMemo(() => (result && layout === "eigenvectors" ? embedded(open, result) : open), [result, layout, open]);
  useExport(
    "Each node’s part (CSV)",
    result &&
      (() => {
        const rows = result.members.ids.map((id, v) =>
          result.members.part[v] < 0 ? [id, "", ""] : [id, result.members.part[v] + 1, result.x[v]],
        );
        return downloadCSV("parts.csv", ["node", "part", "eigenvector"], rows, { k, unweighted, rng });
      }),
  );

  const used = (/** @type {number} */ v) => (result?.members.part[v] ?? -1) >= 0;
  const look = frame && {
    /** @param {number} v */
    node: (v) => (!used(v) ? NODE.faded : frame.partOf ? groupStyle(frame.partOf(v)) : shade(((frame.values?.[v] ?? 0) + 1) / 2)),
    /** @param {number} e */
    edge: (e) => (used(open.from[e]) && frame.partOf?.(open.from[e]) !== frame.partOf?.(open.to[e]) ? CUT : undefined),
  };
  /** @param {number} v */
  const describe = (v) =>
    !result
      ? ""
      : used(v)
        ? `It ends in part ${result.members.part[v] + 1}. Its entry in the second eigenvector is ${number(result.x[v], 2)}.`
        : "Left out, with its small component.";
  /** @param {Result<"spectrum">} result */
  const eigenvalues = ({ values }) =>
    html`<${Chart} title="The smallest eigenvalues" height=${130} x=${{ label: "Number", whole: true }} y=${{ label: "λ" }}
        series=${[{ kind: "bars", x: values.map((_, i) => i + 1), y: values, colorOf: (/** @type {number} */ i) => (i < k ? "best" : "other") }]} />
      <p class="note">Those of the largest component’s normalized Laplacian. A jump after the k-th suggests k parts.</p>`;

  const controls = html`<${NetworkSection} />
    <${Section} title="Clustering" more=${html`<${RandomSeed} />`}>
      <${Slider} label="Parts (k)" min=${2} max=${10} limit=${50} ...${bind("parts")} />
      ${open.info.weighted && html`<${Toggle} label="Ignore the weights" ...${bind("unweighted")} />`}
    <//>`;
  const onSize = (/** @type {number} */ size) => clock.seek(frames.findIndex((each) => (each.size ?? 0) >= size));
  const results = html`<${Section} title="The parts">
      <${Outcome} of=${task}>${(/** @type {Result<"cluster">} */ shown) => html`<${Parts} result=${shown} size=${frame?.size} onSize=${onSize} />`}<//>
      <${Outcome} of=${spectrum}>${eigenvalues}<//>
    <//>
    <${Section} title="The known result"><${Outcome} of=${curve}>${cheegerCharts}<//><//>`;
  const legend = [
    { label: "Value", ramp: ["−1", "1"] },
    ...Array.from({ length: Math.min(k, 6) }, (_, i) => ({ label: `Part ${i + 1}`, node: groupStyle(i) })),
    { label: "Cut", edge: CUT },
  ];
  return html`<${Workspace} question="Where does this network come apart most easily?" hint="An eigenvector lines the nodes up so that a good cut lies somewhere along the line."
      tools=${html`${topics}<${Segmented} label="Layout" options=${LAYOUTS} ...${bind("layout")} />`} controls=${controls} results=${results}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${frame?.text}<//>`} transport=${html`<${Transport} clock=${clock} unit="Step" />`}>
    <${NetworkView} network=${network} look=${look} describe=${describe} />
  <//>`;
}
