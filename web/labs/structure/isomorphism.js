// Two networks side by side: colour refinement with guesses decides whether they are the same, and their spectra may not.
import { useMemo, useState } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { Thumbnail } from "../../network/gallery.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { sketch } from "../../state/network.js";
import { attachFile, useFile } from "../../state/open.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Chart } from "../../ui/chart.js";
import { Section, Segmented, Select, Slider, Toggle } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Facts, Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { Narration, OwnFile, useSettings } from "../../ui/topics.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { groupStyle, TooLarge, useHasOwnNetwork } from "./common.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { Network } from "../../state/network.js" */

const OTHER = "structure.other";

const PAIRS = [
  { value: "connected", label: "Cospectral, connected", titles: ["First network", "Second network"] },
  { value: "star", label: "Cospectral, smallest", titles: ["A star", "A square and a lone node"] },
  { value: "rook", label: "Rook and Shrikhande", titles: ["The 4 × 4 rook’s graph", "Shrikhande’s graph"] },
  { value: "rings", label: "Hexagon and triangles", titles: ["A hexagon", "Two triangles"] },
  { value: "petersen", label: "Petersen, twice", titles: ["Petersen’s graph", "A shuffled copy"] },
  { value: "open", label: "The open network", titles: [] },
];

const MATRICES = [
  { value: "adjacency", label: "Adjacency" },
  { value: "laplacian", label: "Laplacian" },
];

/** By the engine's reason. @type {Record<string, [string, string]>} */
const VERDICTS = {
  verified: ["The same", "The matching was checked edge by edge."],
  size: ["Different", "They differ in their numbers of nodes or edges."],
  refinement: ["Different", "Colouring nodes by their neighbours proves it."],
  search: ["Different", "Every way of matching them ends in a clash."],
  budget: ["Undecided", "The search ran out of its budget."],
};

/** Writes x^4 as x⁴. @param {string} polynomial */
const typeset = (polynomial) =>
  polynomial
    .replaceAll("-", "−")
    .replace(/\^(\d+)/g, (_, power) => Array.from(power, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join(""));

/** @param {Result<"isomorphic">} result @param {number} step */
function tell({ frames = [], first, second, reason }, step) {
  const frame = frames[step];
  const end =
    step >= frames.length - 1
      ? ` ${frames.length >= 400 ? "The rest of the search is not shown. " : ""}${VERDICTS[reason][1]}`
      : "";
  if (!frame) return end;
  const { kind, pair = [], depth } = frame;
  if (kind === "start") return `All nodes start with one colour.${end}`;
  if (kind === "refine") return `Nodes keep a common colour only if their neighbours’ colours agree too.${end}`;
  if (kind === "guess")
    return `The colours no longer change, so guess: ${first.sketch?.ids[pair[0]]} in the first is ${second.sketch?.ids[pair[1]]} in the second (${count(depth, "guess", "guesses")} in force).${end}`;
  return `A clash: some colour is more common in one network than in the other.${end || " Take back a guess."}`;
}

/** @param {{ result: Result<"isomorphic">, matrix: { value: string } }} props */
function Verdict({ result: { reason, guesses, cospectral, first, second, status, notes }, matrix }) {
  const key = matrix.value === "laplacian" ? "laplacian" : "adjacency";
  const fooled = status === "different" && (cospectral?.adjacency || cospectral?.laplacian);
  const x = Array.from({ length: Math.max(first.nodes, second.nodes) }, (_, i) => i + 1);
  const rows = [
    cospectral && ["Adjacency spectra", cospectral.adjacency ? "equal" : "different"],
    cospectral && ["Laplacian spectra", cospectral.laplacian ? "equal" : "different"],
    ["Guesses", number(guesses)],
  ];
  return html`<${Stat} value=${VERDICTS[reason][0]} />
    <p>${VERDICTS[reason][1]}${fooled && " Yet they share a spectrum."}</p>
    <${Facts} rows=${rows} />
    ${
      cospectral &&
      html`<${Segmented} label="Matrix" options=${MATRICES} ...${matrix} />
        <${Chart} title="Eigenvalues" height=${150} x=${{ label: "Number", whole: true }} y=${{ label: "λ" }}
          series=${[{ label: "First", kind: "bars", color: "haze", x, y: first[`${key}Values`] ?? [] }, { label: "Second", kind: "dots", color: "best", x, y: second[`${key}Values`] ?? [] }]} />
        <p class="note">Spectra are compared exactly, by their characteristic polynomials${x.length <= 7 ? `: ${typeset([...new Set([first[key], second[key]])].join(" against "))}` : ""}.</p>`
    }
    <${Notes} notes=${notes} />`;
}

/** @param {{ result: Result<"cospectral"> }} props */
function Census({ result: { counts, families } }) {
  const [shown, setShown] = useState(1);
  const [rows, family] = [counts.slice(3), families[shown - 1]];
  const x = rows.map(({ nodes }) => nodes);
  const series = /** @type {const} */ (["adjacency", "laplacian"]).map((key, i) => ({
    label: MATRICES[i].label,
    kind: "both",
    x,
    y: rows.map((row) => row[key] / row.graphs),
  }));
  return html`<${Chart} title="Graphs that share their spectrum" height=${150} x=${{ label: "Nodes", whole: true }} y=${{ label: "Share of all graphs", format: percent }} series=${series} />
    <${Table} label="All small graphs" header=${["Nodes", "Graphs", "Adjacency", "Laplacian"]} rows=${rows.map((row) => [row.nodes, row.graphs, row.adjacency, row.laplacian])} />
    <${Slider} label="Cospectral family" min=${1} max=${families.length} value=${shown} onChange=${setShown} />
    <div class="row">${family.graphs.map((drawing) => html`<${Thumbnail} drawing=${drawing} width=${Math.floor(220 / family.graphs.length)} height=${70} />`)}</div>
    <p class="note">Their ${family.matrix === "laplacian" ? "Laplacian" : "adjacency"} polynomial is ${typeset(family.polynomial)}.</p>`;
}

/** @param {{ result: Result<"isomorphic">, networks: (Network | undefined)[], side: number, step: number }} props */
function Side({ result: { frames = [], map }, networks, side, step }) {
  const [network, other, frame] = [networks[side], networks[1 - side], frames[step]];
  if (!network) return html`<${TooLarge} />`;
  const colour = (/** @type {number} */ v) => frame.colours[side * network.nodes + v];
  const partner = (/** @type {number} */ v) => other?.name((side === 0 ? map?.[v] : map?.indexOf(v)) ?? -1);
  const look = frame && {
    node: (/** @type {number} */ v) => groupStyle(colour(v)),
    label: (/** @type {number} */ v) =>
      map && side === 1 && step === frames.length - 1 ? `${network.name(v)} = ${partner(v)}` : network.name(v),
    /** @param {import("../../canvas/scene.js").Scene} scene */
    over(scene) {
      if (frame.pair) scene.halo(frame.pair[side], "ink");
    },
  };
  const describe = (/** @type {number} */ v) =>
    frame ? `Colour ${colour(v) + 1}.${map ? ` Its partner is ${partner(v)}.` : ""}` : "";
  return html`<${NetworkView} network=${network} look=${look} describe=${describe} label=${side ? "The second network" : "The first network"} bare />`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Isomorphism({ topics }) {
  const [open, scenario, other] = [useNetwork(), useScenario(), useFile(OTHER)];
  const [settings, , bind] = useSettings({ pair: useHasOwnNetwork() ? "open" : "rook", matrix: "adjacency", arrows: true });
  const pair = PAIRS.find(({ value }) => value === settings.pair) ?? PAIRS[0];
  const own = pair.value === "open";
  const directed = open.directed && settings.arrows;
  const task = useOp("isomorphic", {
    rng: scenario.rng,
    ...(own ? { other, directed } : { pair: /** @type {"star"} */ (pair.value) }),
  });
  const census = useOp("cospectral", { nodes: 7 }, { network: null });
  const { result } = task;
  const networks = useMemo(
    () => [result?.first, result?.second].map((side) => side?.sketch && sketch({ ...side.sketch, directed: result?.directed })),
    [result],
  );
  const length = (result?.frames?.length ?? 1) - 1;
  const clock = usePlayback(length, result, { stepMs: Math.max(600, Math.min(1500, 15000 / length)) });
  const partners = result?.partners;
  useExport(
    "Matching nodes (CSV)",
    partners &&
      (() =>
        downloadCSV(
          "matching.csv",
          ["first", "second"],
          partners.first.map((id, v) => [id, partners.second[v]]),
        )),
  );

  /** @param {import("../../ui/files.js").LoadedFile} file */
  async function openOther(file) {
    await run("info", { file });
    await attachFile(OTHER, file);
  }
  const titles = own ? [scenario.network.title, other?.name ?? "A shuffled copy"] : pair.titles;
  const controls = html`<${Section} title="Compare" more=${html`<${RandomSeed} />`}>
      <${Select} label="The pair" options=${PAIRS} ...${bind("pair")} />
      ${!own && html`<p class="note">Choose “The open network” to compare your own with a shuffled copy, or with a second file.</p>`}
    <//>
    ${
      own &&
      html`<${NetworkSection} />
        <${Section} title="Against">
          <${OwnFile} slot=${OTHER} file=${other} onFile=${openOther}>Open a second one…<//>
          ${open.directed && html`<${Toggle} label="Direction counts" ...${bind("arrows")} />`}
        <//>`
    }`;
  const results = html`<${Section} title="The verdict">
      <${Outcome} of=${task}>${(/** @type {Result<"isomorphic">} */ shown) => html`<${Verdict} result=${shown} matrix=${bind("matrix")} />`}<//>
    <//>
    <${Section} title="The known result"><${Outcome} of=${census}>${(/** @type {Result<"cospectral">} */ shown) => html`<${Census} result=${shown} />`}<//><//>`;
  const legend = [
    { label: "One colour and shape: not yet told apart", node: groupStyle(0) },
    { label: "Guessed partners", node: { stroke: "ink" } },
  ];
  return html`<${Workspace} question="Are these two networks the same, drawn differently?" hint="The same networks have the same eigenvalues. So, sometimes, do different ones."
      tools=${topics} controls=${controls} results=${results} transport=${html`<${Transport} clock=${clock} unit="Step" />`}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${result && tell(result, clock.step)}<//>`}>
    <${Panes}>
      ${titles.map((title, side) => html`<${Pane} title=${title}>${result && html`<${Side} result=${result} networks=${networks} side=${side} step=${clock.step} />`}<//>`)}
    <//>
  <//>`;
}
