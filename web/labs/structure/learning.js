// Learning a Markov random field's graph from samples, drawn from an Ising model or read from the user's table.
import { Dices } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { sketch } from "../../state/network.js";
import { attachFile, useFile } from "../../state/open.js";
import { change, labsWith, useNetwork, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { BudgetSection, CHOSEN, paintChosen, Spent, Standing, useChallenge } from "../../ui/challenge.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { downloadCSV, useDrop, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Facts, Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { Narration, OwnFile, useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { DRAWN_NODES, TooLarge, useHasOwnNetwork } from "./common.js";
import { LINK, lookAt, sampleSteps, tell } from "./decisions.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { LoadedFile } from "../../ui/files.js" */

const [TABLE, TRUTH] = ["structure.samples", "structure.truth"];

/** By the engine's name for each network. */
const FIELDS = [
  { value: "grid,rows=4,columns=4", label: "A 4 × 4 grid", coupling: 0.4 },
  { value: "tree,nodes=15,children=2", label: "A tree", coupling: 0.4 },
  { value: "trap", label: "A trap for Chow–Liu", coupling: 0.8 },
  { value: "", label: "The open network", coupling: 0.3 },
];

const METHODS = [
  {
    value: "neighbourhood",
    label: "Neighbours",
    title: "Neighbourhood selection: each node picks those that make the rest irrelevant",
  },
  { value: "chowliu", label: "Chow–Liu", title: "The spanning tree of greatest mutual information" },
];

const HEADERS = [
  { value: null, label: "Work it out" },
  { value: true, label: "The variables’ names" },
  { value: false, label: "A sample" },
];

/** The most nodes on which the curve is quick. A larger network is replaced by the grid. */
const CURVE_NODES = 60;
const LISTED = 100;

/** @param {Result<"learn">} result */
function verdict({ score, edges, doubtful, samples, variables, coupling, notes }) {
  const rows = [
    score && ["False edges", number(score.false)],
    score && ["Missed edges", number(score.missed)],
    doubtful.length > 0 && ["Chosen by one end only", number(doubtful.length)],
  ];
  const headline = score
    ? html`<${Stat} value=${`${number(score.right)} of ${number(score.right + score.missed)}`}>true edges were found from ${count(samples, "sample")}.<//>`
    : html`<${Stat} value=${count(edges.length, "edge")}>among ${count(variables, "variable")}, from ${count(samples, "sample")}.<//>`;
  return html`${headline}<${Facts} rows=${rows} />
    ${coupling === undefined && edges.length > 0 && html`<${Table} label="The strongest edges" header=${["Strongest edges", "Nats"]} rows=${edges.slice(0, LISTED).map(({ from, to, score }) => [`${from} – ${to}`, score])} />`}
    <${Notes} notes=${notes} />`;
}

/** @param {Result<"panel">} result */
const watched = ({ score, apart, chosen }) =>
  chosen.length === 0
    ? html`<p>Suppose that you could go on watching only a few variables. Tap those that together tell the most.</p>`
    : html`<p>Your variables hold <b>${number(score)} bits</b> together. One by one they hold ${number(apart)}; the difference is what they repeat.</p>`;

/** @param {{ result: Result<"learncurve">, on: string, samples: number }} props */
function Curves({ result: { points, trials }, on, samples }) {
  /** @param {"recovered" | "errors"} key */
  const series = (key) =>
    METHODS.map(({ value, label }) => {
      const own = points.filter(({ method }) => method === value);
      return { label, kind: "both", x: own.map((point) => point.samples), ...estimateSeries(own.map((point) => point[key])) };
    });
  const along = { x: { label: "Samples", log: true }, cursor: samples >= 50 && samples <= 5000 ? samples : undefined };
  return html`<${Chart} title="The whole graph is recovered" ...${along} y=${{ label: "Share of trials", max: 1, format: percent }} series=${series("recovered")} />
    <${Chart} title="Edges false or missed" height=${140} ...${along} y=${{ label: "Mean", min: 0 }} series=${series("errors")} />
    <p class="note">On ${on.toLowerCase()}, in ${trials} trials for each point. Chow–Liu needs few samples but is right only on trees. Neighbourhood selection copes with cycles, and needs more samples the more neighbours a node has.</p>`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Learning({ topics }) {
  const [open, { rng }, file, truth] = [useNetwork(), useScenario(), useFile(TABLE), useFile(TRUTH)];
  const usual = FIELDS[useHasOwnNetwork() && open.nodes <= DRAWN_NODES ? 3 : 0];
  const [settings, set, bind] = useSettings({
    field: usual.value,
    coupling: usual.coupling,
    samples: 2000,
    learner: "neighbourhood",
    header: /** @type {boolean | null} */ (null),
    panel: /** @type {string[]} */ ([]),
    panelSize: 3,
  });
  const { coupling, samples } = settings;
  const field = FIELDS.find(({ value }) => value === settings.field) ?? usual;
  const method = /** @type {"chowliu"} */ (settings.learner);
  const header = settings.header ?? undefined;
  const source = { rng, ...(file ? { file, truth, header } : { network: field.value, coupling, samples }) };
  const task = useOp("learn", { ...source, method });
  const charted = file || (!field.value && open.nodes > CURVE_NODES) ? FIELDS[0] : { ...field, coupling };
  const curve = useOp("learncurve", task.last && { network: charted.value, coupling: charted.coupling, trials: 10 });
  const { result } = task;
  const shown = result ?? task.last;
  const network = useMemo(() => shown?.sketch && sketch(shown.sketch), [shown]);
  const panel = useChallenge("panel", result && source, {
    mine: bind("panel"),
    budget: bind("panelSize"),
    nouns: ["variable", "variables"],
    exists: (name) => Boolean(shown?.names.includes(name)),
  });
  const length = shown ? sampleSteps(shown) + shown.moves.length : 0;
  const clock = usePlayback(length, shown, { stepMs: Math.min(900, 22000 / length) });
  useExport(
    "Learned edges (CSV)",
    result &&
      (() =>
        downloadCSV(
          "learned.csv",
          ["from", "to", "nats"],
          result.edges.map(({ from, to, score }) => [from, to, score]),
          { method, samples: result.samples, coupling: result.coupling, rng },
        )),
  );

  /** The engine reads a file before it replaces anything. @param {LoadedFile} table */
  async function openTable(table) {
    await run("learn", { file: table, method: "chowliu" });
    if (truth) await attachFile(TRUTH, null);
    await attachFile(TABLE, table, { labs: labsWith({ header: null }) });
  }
  /** @param {LoadedFile} network */
  async function openTruth(network) {
    await run("learn", { file, truth: network, header, method: "chowliu" });
    await attachFile(TRUTH, network);
  }
  useDrop(openTable);

  const model = html`<${Section} title="Ising samples" more=${html`<${RandomSeed} />`}>
      <${Select} label="The hidden network" value=${field.value} options=${FIELDS} onChange=${(/** @type {string} */ next) => set({ field: next, coupling: FIELDS.find(({ value }) => value === next)?.coupling })} />
      <${Slider} label="Samples" log min=${20} max=${20_000} limit=${1e7} ...${bind("samples")} />
      <${Slider} label="Coupling (J)" min=${-1.5} max=${1.5} limit=${5} step=${0.05} ...${bind("coupling")} />
      <${Button} icon=${Dices} onClick=${() => change({ rng: rng + 1 })}>New samples<//>
    <//>
    ${!field.value && html`<${NetworkSection} />`}`;
  const controls = html`${!file && model}
    <${Section} title="Your samples">
      <${OwnFile} slot=${TABLE} file=${file} onFile=${openTable}>Open a table…<//>
      ${file && html`<${Select} label="Its first row holds" options=${HEADERS} ...${bind("header")} /><${OwnFile} slot=${TRUTH} file=${truth} onFile=${openTruth}>Open the true network…<//>`}
      <p class="note">CSV or Excel, with a column for each variable and a row for each sample.</p>
    <//>
    <${BudgetSection} of=${panel} label="Variables to watch" />`;
  const results = html`<${Section} title="The graph"><${Outcome} of=${task}>${verdict}<//><//>
    ${shown && html`<${Standing} of=${panel} typed=${!network} measure="Joint entropy in bits: more is better.">${watched}<//>`}
    ${task.last && html`<${Section} title="The known result"><${Outcome} of=${curve}>${(/** @type {Result<"learncurve">} */ result) => html`<${Curves} result=${result} on=${charted.label} samples=${file ? 0 : samples} />`}<//><//>`}`;
  const legend = [
    { label: "Found", edge: LINK.found },
    shown?.score && { label: "False", edge: LINK.wrong },
    !file && { label: "True, not found", edge: LINK.unfound },
    settings.learner === "neighbourhood" && { label: "Chosen by one end", edge: LINK.oneSided },
    panel.chosen.length > 0 && { label: "Watched", node: CHOSEN },
  ];
  /** @param {import("../../state/network.js").Network} drawn @param {Result<"learn">} of */
  function view(drawn, of) {
    const look = lookAt(of, drawn, clock.step);
    /** @param {import("../../canvas/scene.js").Scene} scene */
    const over = (scene) => {
      look.over?.(scene);
      paintChosen(scene, drawn.findAll(panel.chosen));
    };
    return html`<${NetworkView} network=${drawn} label=${file ? "The learned network" : "The hidden network"} look=${{ ...look, over }}
      onNode=${(/** @type {number} */ v) => panel.toggle(of.names[v])} />`;
  }
  return html`<${Workspace} question="Can you find a network from its nodes’ states alone?" hint="Neighbours tend to agree. So do neighbours of neighbours, and that is the difficulty."
      tools=${html`${topics}${panel.chosen.length > 0 && html`<${Spent} of=${panel} />`}<${Segmented} label="Method" options=${METHODS} ...${bind("learner")} />`} controls=${controls} results=${results}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${shown && tell(shown, clock.step)}<//>`} transport=${html`<${Transport} clock=${clock} unit="Step" />`}>
    ${shown && (network ? view(network, shown) : html`<${TooLarge} />`)}
  <//>`;
}
