// Exact elimination: variables are summed out one by one, and each leaves its neighbours joined.
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { EDGE, NODE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { leaning } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Facts, Notes, Outcome, Stat } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { Comparison } from "./comparison.js";
import { HELD, leaningLegend, ModelSections, NoGraph, paintHeld } from "./model.js";

/** @import { EliminateResult } from "../../generated/operations.js" */

const SUMMED = { fill: "accent", least: 4, layer: 2 };
const JOINED = { fill: "accent-soft", stroke: "accent", least: 3, layer: 1 };
const ADDED = { color: "accent", width: 1.6, dash: [5, 4] };
const IN_TABLE = { color: "accent", width: 2.6 };
const MOST_POINTS = 300;

/** The step at which each variable goes, and the edges that steps add. @param {Int32Array[]} cliques @param {import("../../state/network.js").Network} network */
function scheduleOf(cliques, { nodes, from, to }) {
  /** @param {number} u @param {number} v */
  const keyOf = (u, v) => Math.min(u, v) * nodes + Math.max(u, v);
  const known = new Set(Array.from(from, (u, e) => keyOf(u, to[e])));
  const goes = new Int32Array(nodes);
  /** @type {{ u: number, v: number, step: number }[]} */
  const added = [];
  cliques.forEach((clique, i) => {
    goes[clique[clique.length - 1]] = i + 1;
    clique.forEach((u, k) => {
      for (const v of clique.subarray(0, k)) {
        if (!known.has(keyOf(u, v))) added.push({ u, v, step: i + 1 });
        known.add(keyOf(u, v));
      }
    });
  });
  return { goes, added };
}

/** @param {import("./model.js").TopicProps} props */
export function Elimination({ model, topics }) {
  const { network } = model;
  const task = useOp("eliminate", model.request, model.on);
  const trace = useSteady(task, model.subject);
  const schedule = useMemo(() => trace && network && scheduleOf(trace.cliques, network), [trace, network]);
  // One more step than variables, to show the marginals. The order does not depend on the forces, so a slider leaves the clock alone.
  const clock = usePlayback(trace ? trace.cliques.length + 1 : 0, trace && model.subject);
  const { step } = clock;
  const [clique, finished] = [trace?.cliques[step - 1], Boolean(trace) && step === clock.steps];
  const summed = clique?.at(-1) ?? -1;
  /** @param {number} v */
  const gone = (v) => schedule !== undefined && schedule.goes[v] < step;
  /** @param {number} v */
  const lastChance = (v) => trace?.marginals[v].at(-1) ?? 0;

  /** @type {import("../../canvas/network-view.js").Look} */
  const look = finished
    ? { node: (v) => leaning(lastChance(v)), label: (v) => `${network?.name(v)}: ${percent(lastChance(v))}` }
    : {
        node: (v) => (v === summed ? SUMMED : gone(v) ? NODE.faded : clique?.includes(v) ? JOINED : undefined),
        edge: (e) => (network && (gone(network.from[e]) || gone(network.to[e])) ? EDGE.faded : undefined),
        under(scene) {
          const live = schedule?.added.filter((edge) => edge.step <= step && !gone(edge.u) && !gone(edge.v)) ?? [];
          scene.links(
            live.flatMap(({ u, v }) => [u, v]),
            ADDED,
          );
          scene.links(
            [...(clique ?? [])].flatMap((v) => [summed, v]),
            IN_TABLE,
          );
        },
      };
  const legend = finished
    ? leaningLegend(model)
    : [
        { label: "Summed out now", node: SUMMED },
        { label: "In its table", node: JOINED },
        { label: "Added edge", edge: ADDED },
      ];
  const status = finished
    ? "going back gives every marginal"
    : trace && clique && `${network?.name(summed)} goes, by a table of ${count(trace.entries[step - 1], "entry", "entries")}`;

  /** @param {EliminateResult} result */
  function summary({ entries, width, log10Z, notes }) {
    const batch = Math.ceil(entries.length / MOST_POINTS);
    const x = [...entries.keys()].filter((i) => i % batch === 0).map((i) => i + 1);
    const y = x.map((first) => Math.max(...entries.subarray(first - 1, first - 1 + batch)));
    const digits = Array.from(entries, (_, v) => Math.log10(model.states(v))).reduce((a, b) => a + b, 0);
    const states = digits < 12 ? number(Math.round(10 ** digits)) : html`about 10<sup>${Math.round(digits)}</sup>`;
    return html`<${Stat} value=${number(entries.reduce((a, b) => a + b, 0))}>table entries<//>
      <p>That is all it takes to sum over ${states} joint states.</p>
      <${Facts} rows=${[["Most neighbours joined (width)", number(width)], ["Total weight (log₁₀ Z)", number(log10Z, 3)]]} />
      <${Chart} title="The size of each table" height=${130} x=${{ label: "Step", whole: true }} y=${{ label: "Entries", log: true, min: 1 }}
        series=${[{ x, y, kind: "steps" }]} cursor=${clique && step} onCursor=${(/** @type {number} */ at) => clock.seek(at)} />
      <${Notes} notes=${notes} />`;
  }
  const results = html`<${Section} title="The exact answer"><${Outcome} of=${task}>${summary}<//><//>
    ${trace && html`<${Comparison} model=${model} />`}`;

  return html`<${Workspace} question="What does the exact answer cost?"
      hint="A variable that is summed out leaves its neighbours joined. Tap one to hold it fixed." tools=${topics}
      controls=${html`<${ModelSections} model=${model} />`} results=${results}
      legend=${html`<${Legend} items=${[...legend, model.held.length > 0 && HELD]} />`} transport=${html`<${Transport} clock=${clock} unit="Step" status=${status} />`}>
    ${
      network
        ? html`<${NetworkView} network=${network} look=${{ ...look, over: (/** @type {any} */ scene) => paintHeld(scene, model) }} onNode=${model.observe}
            describe=${(/** @type {number} */ v) => trace && `Goes at step ${schedule?.goes[v]}. Exactly ${model.law(trace.marginals[v])}.`} />`
        : html`<${NoGraph} model=${model} />`
    }
  <//>`;
}
