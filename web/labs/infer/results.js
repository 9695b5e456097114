// The right-hand panel: what was inferred, how right it is, and how the methods compare.
import { CircleDot, Eye, Shield } from "lucide-static";
import { useState } from "preact/hooks";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { showDrawing } from "../../state/open.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Segmented } from "../../ui/controls.js";
import { download, downloadCSV, useExport } from "../../ui/files.js";
import { count, list, margin, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { complain } from "../../ui/notices.js";
import { Bars, Facts, Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { Cascade } from "./cascade.js";
import { METHODS } from "./tasks.js";

/** @import { InferFrame, InferOnlineResult, InferResult, InferRound, InferScoresResult, InferWindow } from "../../generated/operations.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Clock } from "../../ui/playback.js" */
/** @import { Tasks } from "./tasks.js" */
/** What is on the stage. @typedef {{ network?: Network, frame?: InferFrame, round?: InferRound, period?: InferWindow }} Shown */
/** @typedef {{ tasks: Tasks, clock: Clock, shown: Shown }} Props */

const TABS = [
  { value: "rounds", label: "Round by round" },
  { value: "methods", label: "Methods" },
];

/** @param {{ tasks: Tasks, frame?: InferFrame }} props */
export function Truth({ tasks: { hasTruth, revealed, set }, frame }) {
  if (!hasTruth) return null;
  if (!revealed) return html`<${Button} icon=${Eye} onClick=${() => set({ revealed: true })}>Reveal the truth<//>`;
  if (!frame?.accuracy) return null;
  const { correct, true: real, precision, recall, f1 } = frame.accuracy;
  return html`<div class="callout" data-testid="accuracy">
    <p><b>${count(correct, "is", "are")} right</b>, of ${count(real, "true link")}.</p>
    <small>Precision ${percent(precision)}, recall ${percent(recall)}, F1 ${number(f1, 2)}.</small>
  </div>`;
}

/** @param {Props} props */
function Rounds({ tasks: { whole, revealed }, clock, shown: { round, network } }) {
  const { rounds = [], example } = whole?.trace ?? {};
  if (!whole) return null;
  if (!round || !example || !network)
    return html`<p class="note">${METHODS[whole.method].label} does not sample, so it has no rounds.</p>`;
  const story =
    clock.step === 0
      ? "At first, every earlier case is as likely a source as any other."
      : `Width is each source's chance, and the coloured tree was drawn. The drawn links of all cascades refit the edge mixture, now ${count(round.clusters, "cluster")}.`;
  const series = revealed
    ? [
        { label: "Precision", y: rounds.map(({ accuracy }) => accuracy?.precision ?? 0) },
        { label: "Recall", y: rounds.map(({ accuracy }) => accuracy?.recall ?? 0) },
      ]
    : [
        { label: "Links", y: rounds.map(({ returned }) => returned) },
        { label: "Clusters", x: rounds.map((_, i) => i || Number.NaN), y: rounds.map(({ clusters }) => clusters) },
      ];
  return html`<${Cascade} example=${example} links=${round.links} name=${network.name} />
    <p class="note">${story}</p>
    <${Chart} title="Round by round" height=${130} x=${{ label: "Round", whole: true }} series=${series}
      y=${revealed ? { label: "Share", format: percent, max: 1 } : { label: "Number" }} cursor=${clock.step} onCursor=${(/** @type {number} */ at) => clock.seek(at)} />`;
}

/** @param {Props} props */
function Methods({ tasks: { input, on, revealed, hasTruth, settings } }) {
  const scores = useOp("inferscores", input, on);
  /** @param {number} [value] */
  const share = (value) => (value === undefined ? "–" : number(value, 2));
  /** @param {InferScoresResult} result */
  const table = ({ methods, k }) => {
    const bars = methods.map(({ method, breakEven = 0 }) => ({
      label: METHODS[method].short,
      color: METHODS[method].color,
      value: breakEven,
      text: share(breakEven),
      strong: method === settings.method,
    }));
    const rows = methods.map((row) => [
      METHODS[row.method].short,
      revealed ? share(row.f1) : row.edges,
      share(row.hits),
      share(row.map),
    ]);
    const guesses = methods[0].prediction;
    return html`${revealed && html`<p><b>Break-even F1:</b> the share that is right, of as many links as are true.</p><${Bars} bars=${bars} max=${1} />`}
      <${Table} label="The methods" header=${["Method", revealed ? "F1" : "Links", `Hits@${k}`, `MAP@${k}`]} rows=${rows} />
      <p class="note">${guesses ? `Each method guessed the next node ${count(guesses.infections, "time")}, in cascades that it had not seen. Hits is how often it was among the top ${k} (about ${margin(guesses.hits)}); MAP rewards a higher rank.` : "There are too few cascades to hold any back for guessing the next node."}${hasTruth && !revealed ? " Reveal the truth for F1." : ""}</p>`;
  };
  return html`<${Outcome} of=${scores} waiting="Running all four methods…">${table}<//>`;
}

/** @param {Props} props */
function Windows({ tasks: { overTime, revealed }, clock, shown: { period, network } }) {
  if (!overTime || !network) return null;
  const { windows, prediction } = overTime;
  /** @param {string[]} ids */
  const names = (ids) => list(ids.slice(0, 3).map((id) => network.name(network.find(id)))) || "–";
  /** @param {string} label @param {(window: InferWindow) => number | undefined} of */
  const line = (label, of) => ({ label, x: windows.map((_, i) => i + 1), y: windows.map((each) => of(each) ?? Number.NaN) });
  const series = [
    revealed && line("F1", (each) => each.f1),
    prediction && line(`Hits@${prediction.k}`, (each) => each.prediction?.hits.mean),
    prediction && line(`MAP@${prediction.k}`, (each) => each.prediction?.map.mean),
  ];
  const rows = [
    ["Groups", period ? number(period.groups) : "–"],
    ["Most influential", names(period?.influential ?? [])],
    ["Latest cases", names(period?.latest.slice(-3) ?? [])],
    ["Likely next", names(period?.next ?? [])],
  ];
  return html`<${Facts} rows=${rows} />
    <${Chart} title="Window by window" height=${150} x=${{ label: "Window", whole: true, min: 1, max: windows.length }} y=${{ label: "Score", max: 1 }}
      series=${series} cursor=${clock.step || undefined} onCursor=${(/** @type {number} */ at) => clock.seek(at)} />
    ${prediction && html`<p class="note">Going by the window before, the next case was among the top ${prediction.k} guesses ${percent(prediction.hits.mean)} of the time. A dip marks a change in the network.</p>`}`;
}

/** @param {Props} props */
function Onwards({ tasks: { ownFile, whole }, shown }) {
  const { title } = useScenario().network;
  const [network, frame] = [shown.network, whole?.trace?.final ?? shown.frame];
  /** @param {string} lab */
  const openIn = async (lab) => {
    if (!network || !frame) return;
    const { ids, labels, x, y } = network;
    const [from, to, chance] = [frame.from, frame.to, frame.chance].map((column) =>
      Array.from(column.subarray(0, frame.returned)),
    );
    const drawing = await run("inferred", { ids, labels, x, y, from, to, chance });
    showDrawing(drawing, `Inferred: ${ownFile?.name ?? title}`, { lab, model: "ic", weights: "file" });
  };
  /** @param {string} lab */
  const opens = (lab) => ({ wide: true, disabled: !frame?.returned, onClick: () => openIn(lab).catch(complain) });
  return html`<div class="row">
    <${Button} icon=${CircleDot} title="Open the inferred network in the spreading lab" ...${opens("spread")}>Seed it<//>
    <${Button} icon=${Shield} title="Open the inferred network in the immunization lab" ...${opens("immunize")}>Immunize it<//>
  </div>`;
}

/** @param {Props} props */
function useExports({ tasks: { whole, overTime, planting, settings, ownFile } }) {
  const [result, network] = [whole ?? overTime, useNetwork()];
  useExport(
    "Inferred links (CSV)",
    result &&
      (() => {
        const rows = (overTime?.windows ?? [{ edges: whole?.edges ?? [], span: "" }]).flatMap(({ edges, span }) =>
          edges.map((e) => [e.from, e.to, e.score, e.uses, e.chance, ...(span ? [span] : [])]),
        );
        const header = ["from", "to", "score", "uses", "chance", ...(overTime ? ["window"] : [])];
        const { method, rng, cascades } = result;
        return downloadCSV("inferred.csv", header, rows, { file: ownFile?.name, cascades, method, rounds: settings.rounds, rng });
      }),
  );
  /** @param {"cascades" | "truth"} part @param {string} name */
  const planted = (part, name) => !ownFile && (async () => download(name, (await run("plant", planting, { network }))[part]));
  useExport("Cascades (SNAP)", planted("cascades", "cascades.txt"));
  useExport("Hidden network (SNAP)", planted("truth", "network.txt"));
}

/** @param {Props} props */
export function Results(props) {
  const { tasks, shown } = props;
  const [tab, setTab] = useState("rounds");
  useExports(props);
  /** @param {InferResult | InferOnlineResult} result */
  const summary = (result) => {
    const source = shown.period ? "in this window" : `from ${count(result.cascades, "cascade")}`;
    return html`<${Stat} value=${shown.frame ? count(shown.frame.returned, "link") : "? links"}>${source}<//>
      <p class="note">${count(result.infections, "infection")} among ${count(result.nodes, "node")}${"candidates" in result ? ` leave ${count(result.candidates, "possible one-way link")}` : " in all"}.</p>
      <${Notes} notes=${result.notes} />`;
  };
  const detail = tasks.online
    ? html`<${Windows} ...${props} />`
    : html`<${Segmented} label="Detail" value=${tab} options=${TABS} onChange=${setTab} /><${tab === "rounds" ? Rounds : Methods} ...${props} />`;
  return html`<${Section} title="The inferred network">
      <${Outcome} of=${tasks.task}>${summary}<//>
      ${!tasks.task.error && html`<${Truth} tasks=${tasks} frame=${shown.frame} /><${Onwards} ...${props} />`}
    <//>
    ${!tasks.task.error && html`<${Section}>${detail}<//>`}`;
}
