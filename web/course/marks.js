// The marks of a class: a sentence, a histogram, a map of what it chose, and a table.
import { Download, TriangleAlert } from "lucide-static";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { NetworkView } from "../canvas/network-view.js";
import { EDGE, shade } from "../canvas/scene.js";
import { useOp } from "../engine/hooks.js";
import { fileName } from "../share/files.js";
import { workOfLink } from "../share/links.js";
import { withMoves } from "../state/network.js";
import { Button } from "../ui/buttons.js";
import { Chart } from "../ui/chart.js";
import { Select } from "../ui/controls.js";
import { downloadCSV } from "../ui/files.js";
import { count, number, sentence } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Legend } from "../ui/legend.js";
import { complain } from "../ui/notices.js";
import { Bars, Notes, Outcome, Stat, Table } from "../ui/results.js";

/** @import { ExerciseSet, ExerciseSummary, FileField, MarkResult } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */

const MOST_BARS = 6;

/** The network of a scenario's link. @param {string} link */
function useNetworkOf(link) {
  const [found, setFound] = useState(/** @type {{ link?: string, network?: Network }} */ ({}));
  useEffect(() => {
    const stop = new AbortController();
    workOfLink(link, stop.signal).then(
      ({ network, scenario }) => setFound({ link, network: withMoves(network, scenario.moved) }),
      complain,
    );
    return () => stop.abort();
  }, [link]);
  return found.link === link ? found.network : undefined;
}

/** @param {{ link: string, summary: ExerciseSummary }} props */
function ClassMap({ link, summary: { chosen } }) {
  const network = useNetworkOf(link);
  if (!network) return html`<div class="course-map" aria-busy="true" />`;
  const most = chosen[0].count;
  /** @type {Map<number, number>[]} */
  const [nodes, edges] = [new Map(), new Map()];
  for (const { nodes: ids, count: students } of chosen) {
    const [u, v] = ids.map((id) => network.find(id));
    if (v === undefined) nodes.set(u, students);
    else edges.set(network.findEdge(u, v), students);
  }
  const look = {
    node: (/** @type {number} */ v) => (nodes.has(v) ? shade(0.2 + (0.8 * (nodes.get(v) ?? 0)) / most) : undefined),
    edge: (/** @type {number} */ e) =>
      edges.has(e) ? { color: EDGE.cut.color, width: 2 + (6 * (edges.get(e) ?? 0)) / most } : undefined,
  };
  return html`<div class="course-map scene">
      <${NetworkView} network=${network} look=${look} bare label="What the class chose" describe=${(/** @type {number} */ v) => `Chosen by ${count(nodes.get(v) ?? 0, "student")}.`} />
    </div>
    ${nodes.size > 0 ? html`<${Legend} items=${[{ label: "Chosen by", ramp: ["nobody", number(most)] }]} />` : html`<p class="note">The thicker an edge, the more students chose it.</p>`}`;
}

/** @param {{ set: ExerciseSet, result: MarkResult }} props */
function Pictures({ set, result }) {
  const several = set.exercises.length > 1;
  const [picked, setPicked] = useState(0);
  const at = Math.min(picked, result.exercises.length - 1);
  const summary = result.exercises[at];
  /** @param {string} title @param {ExerciseSummary} of */
  const histogram = (title, { histogram: y, mean }) =>
    html`<${Chart} title=${title} height=${several ? 120 : 190} x=${{ label: "Mark", min: 0, max: 100 }} y=${{ label: "Students", whole: true }}
      series=${[{ kind: "bars", color: "best", width: 10, y, x: y.map((_, i) => 10 * i + 5) }]} marks=${[{ x: mean, label: "Mean" }]} />`;
  const mapped = summary.chosen.some(({ nodes }) => nodes.length > 0);
  const bars = summary.chosen.slice(0, MOST_BARS).map(({ label, count: value }) => ({ label, value }));
  const commonest =
    bars.length > 0 ? html`<${Bars} bars=${bars} />` : html`<p class="note">Nobody has a valid answer to this one.</p>`;
  return html`<div class="course-columns course-pictures">
    <section class="course-card section" aria-label="What the class chose">
      ${several ? html`<${Select} label="What the class chose in" value=${at} options=${set.exercises.map(({ title }, i) => ({ value: i, label: `${i + 1}. ${title}` }))} onChange=${setPicked} />` : html`<h2>What the class chose</h2>`}
      ${mapped && html`<${ClassMap} link=${set.exercises[at].link} summary=${summary} />`}
      ${!mapped && commonest}
    </section>
    <section class="course-card section" aria-label="How the marks fell">
      <h2>${several ? "The whole set" : "How the marks fell"}</h2>
      ${histogram("Marks of the class", result.overall)}
      ${several && html`<h2>Exercise ${at + 1}</h2>${histogram(`Marks in exercise ${at + 1}`, summary)}`}
      ${mapped && html`<h2>The commonest choices</h2>${commonest}`}
    </section>
  </div>`;
}

/** @param {{ result: MarkResult }} props */
function Rows({ result }) {
  const columns = result.exercises.length > 1 ? result.exercises.map((_, i) => i) : [];
  // What needs the lecturer's eye comes first.
  const rows = result.rows.toSorted(
    (a, b) => Number(a.status === "marked") - Number(b.status === "marked") || a.name.localeCompare(b.name),
  );
  return html`<${Table} label="Marks" header=${["Name", "Mark", ...columns.map((i) => `Ex. ${i + 1}`), "Status"]}
    rows=${rows.map(({ name, email, source, mark, results, status, reason }) => [
      html`<bdi>${name}</bdi>${email && html`<small>${email}</small>`}`,
      mark === undefined ? "–" : html`<b>${number(mark)}</b>`,
      ...columns.map((i) => (mark === undefined ? "" : html`<span title=${results[i].text}>${number(results[i].mark)}</span>`)),
      html`<span class="course-status" data-status=${status}>${status}</span>
        <small>${reason ? sentence(reason) : columns.length === 0 && results[0].text}${status !== "marked" && source !== name && ` (${source})`}</small>`,
    ])} />`;
}

/** @param {{ set: ExerciseSet, result: MarkResult, stale?: boolean }} props */
export function MarksView({ set, result, stale }) {
  const { rows, counted, overall, skipped, gradebook } = result;
  const flagged = rows.filter(({ status }) => status !== "marked").length;
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  const showTable = () => table.current?.querySelector("div")?.focus();
  return html`<div class="course-summary">
      <${Stat} value=${number(counted)}>of ${count(rows.length, "hand-in")} ${counted === 1 ? "counts" : "count"}.${counted > 0 && ` The mean mark is ${number(overall.mean)} of 100.`}<//>
      ${flagged > 0 && html`<${Button} icon=${TriangleAlert} onClick=${showTable}>${count(flagged, "needs", "need")} a look<//>`}
      <${Button} kind="primary" icon=${Download} disabled=${stale} onClick=${() => downloadCSV(fileName(".csv", "marks"), gradebook.header, gradebook.rows).catch(complain)}>CSV for the gradebook<//>
    </div>
    ${counted > 0 && html`<${Pictures} set=${set} result=${result} />`}
    <section class="course-card section course-table" aria-label="All hand-ins" ref=${table}>
      <${Rows} result=${result} />
      ${skipped.length > 0 && html`<details><summary>${count(skipped.length, "line")} without a code</summary><${Notes} notes=${skipped.slice(0, 500)} /></details>`}
    </section>`;
}

/**
 * Scores hand-ins, and shows the marks. While a longer list is being marked, those of the last one stay.
 * @param {{ set: ExerciseSet, handIns: FileField[] }} props
 *   `handIns` are texts that hold codes, in order of arrival
 */
export function Marks({ set, handIns }) {
  const text = useMemo(() => JSON.stringify(set), [set]);
  const marks = useOp("mark", handIns.length > 0 && { set: text, handIns }, { network: null });
  /** @param {MarkResult} result */
  const show = (result) => html`<${MarksView} set=${set} result=${result} stale=${!marks.result} />`;
  return html`<${Outcome} of=${marks} waiting="Marking…">${show}<//>`;
}
