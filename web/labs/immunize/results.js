// The right-hand panel: the verdict on a plan, the methods side by side, and one chart.

import { useState } from "preact/hooks";
import { isLarge } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Chart, estimateSeries, histogramSeries } from "../../ui/chart.js";
import { Section, Segmented } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, list, margin, number, percent, tenths } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Outcome, OwnNotes, Problem, Stat } from "../../ui/results.js";
import { baselinesOf, METHODS } from "./settings.js";
import { amountOf } from "./tasks.js";

/** @import { AttackResult, DefencesResult, ImmunizeResult } from "../../generated/operations.js" */
/** @typedef {AttackResult | ImmunizeResult} Judged */
/** @typedef {{ settings: import("./settings.js").Settings, tasks: import("./tasks.js").Tasks }} Props */

const THREATS = { worst: "in the worst case", random: "by a random outbreak", known: "from the known seeds" };

/** The plan on the stage, and how it fares. @param {Props} props */
export function Verdict({ settings: { against, method }, tasks: { ready, bare, mine, rival, showsRival } }) {
  const network = useNetwork();
  const task = showsRival ? rival : mine;
  const before = bare.result;
  /** @param {string[]} ids */
  const names = (ids) => list(network.findAll(ids).map(network.name));
  /** @param {Judged} result */
  const answer = ({ attack, spent }) => {
    if (attack.length === 0) return "The attacker has nobody left to start at.";
    const moved = attack.filter((id) => before && !before.attack.includes(id));
    if (spent === 0 || !before) return `The attacker starts at ${names(attack)}.`;
    return moved.length > 0
      ? `The attacker saw the plan, and moved to ${names(moved)}.`
      : `The attacker stays at ${names(attack)}.`;
  };
  /** @param {Judged} result */
  const verdict = (result) => {
    if (result.runs === 0)
      return task.running ? html`<p class="note">Planning…</p>` : html`<${Problem} of=${{ ...task, cancelled: true }} />`;
    return html`<${Stat} value=${tenths(result.after)}>of ${number(network.nodes)} reached ${THREATS[against]}<//>
      <p class="note">${margin({ interval: result.afterInterval })} (95% interval), over ${count(result.runs, "run")}.</p>
      <p>${before && result.spent > 0 && `With no defence it is ${tenths(before.after)} ${margin({ interval: before.afterInterval })}. `}${against === "worst" && answer(result)}</p>
      <${OwnNotes} of=${result} />`;
  };
  const waiting = network.nodes === 0 ? "There is nobody to defend." : "Choose where the outbreak starts, with the Seed tool.";
  return html`<${Section} title=${showsRival ? `${METHODS[method].label}'s plan` : "Your plan"}>
    ${ready ? html`<${Outcome} of=${task}>${verdict}<//>` : html`<p class="note">${waiting}</p>`}
  <//>`;
}

/** @typedef {{ method: string, mean: number, interval: [number, number] }} Row */

/** @param {string} method @param {Judged | undefined} result @returns {Row[]} */
const rowOf = (method, result) => (result?.runs ? [{ method, mean: result.after, interval: result.afterInterval }] : []);

/** @param {Row[]} rows */
function leadOf(rows) {
  const [you, best] = ["you", "best"].map((method) => rows.find((row) => row.method === method));
  const rule = rows.filter((row) => row !== you && row !== best).sort((a, b) => a.mean - b.mean)[0];
  const other = you ?? rule;
  if (!best || !other) return "";
  const name = you ? "you" : "the best rule of thumb";
  if (best.interval[1] < other.interval[0])
    return `The optimiser leaves ${percent(1 - best.mean / other.mean)} fewer reached than ${name}.`;
  if (you && you.interval[1] < best.interval[0]) return `You beat the optimiser, by ${number(best.mean - you.mean)}.`;
  return `${you ? "You" : "The best rule of thumb"} and the optimiser are too close to call.`;
}

/** @param {Props} props */
export function Rivals({ settings: { plan, view, set }, tasks: { comparing, mine, best, others } }) {
  if (!comparing)
    return html`<${Section} title="Against the algorithms">
      <p class="note">Spend the whole budget, or ask for the optimiser, to see how you compare with it and with the usual rules of thumb.</p>
    <//>`;
  const own = plan.length > 0 ? rowOf("you", mine.result ?? mine.last) : [];
  /** @param {DefencesResult} result */
  const bars = ({ defences }) => {
    const rows = [...own, ...rowOf("best", best.result), ...defences.toSorted((a, b) => a.mean - b.mean)];
    /** @param {string} method */
    const show = (method) =>
      set({
        ...(method !== "you" && { method }),
        ...(view === "replay" ? { whose: method === "you" ? "you" : "rival" } : { view: method === "you" ? "plan" : "rival" }),
      });
    const shown = rows.map(({ method, mean, interval }) => ({
      label: METHODS[method].label,
      color: method === "you" || method === "best" ? METHODS[method].color : "other",
      value: mean,
      text: tenths(mean),
      interval,
      strong: method === "you",
      title: "Show this plan",
      onClick: () => show(method),
    }));
    const { winner = "optimiser", runs } = best.result ?? {};
    return html`<p><b>${leadOf(rows)}</b></p>
      <${Bars} bars=${shown} />
      <p class="note">Shorter is better. Each plan met its own attack; pick one to see it.${runs && winner !== "optimiser" ? ` The optimiser tries the rules too, and took the plan of ${METHODS[winner].label}.` : ""}</p>`;
  };
  return html`<${Section} title="Against the algorithms">
    <${Problem} of=${best} />
    <${Outcome} of=${{ ...others, running: others.running || best.running }} waiting="The optimiser is planning…">${bars}<//>
  <//>`;
}

/** @param {Props} props */
function BudgetChart({ settings: { unit, budget, most, plan, against }, tasks: { problem, own } }) {
  const steps = isLarge(useNetwork()) ? 3 : 6;
  const methods = ["best", ...baselinesOf(unit).filter((method) => method !== "adaptive-count")];
  const theirs = useOp("defences", { ...problem, budget: amountOf(unit, Math.max(most, budget)), steps, methods, runs: 1000 });
  const yours = useOp("defences", plan.length > 0 && { ...problem, ...own, steps, methods: ["you"], runs: 1000 });
  /** @param {DefencesResult} result */
  const rowsOf = ({ defences, total }) =>
    [...defences, ...(yours.result?.defences ?? [])].map((row) => ({
      ...row,
      x: unit === "arcs" ? (100 * row.spent) / (total || 1) : row.spent,
    }));
  const done = theirs.result;
  useExport(
    "Spread against budget (CSV)",
    done &&
      (() => {
        const rows = rowsOf(done).map((row) => [row.method, row.spent, row.mean, ...row.interval]);
        return downloadCSV("defences.csv", ["method", "spent", "mean", "low", "high"], rows, { ...problem, budget: undefined });
      }),
  );
  /** @param {DefencesResult} result */
  const chart = (result) => {
    const series = ["you", ...methods].toReversed().map((method) => {
      const rows = rowsOf(result).filter((row) => row.method === method);
      const { label, short, color } = METHODS[method];
      const [strong, dashed] = [method === "you" || method === "best", ["degree", "netmelt", "random"].includes(method)];
      return {
        label: short ?? label,
        color,
        strong,
        dashed,
        kind: method === "you" ? "both" : "line",
        x: rows.map((row) => row.x),
        ...estimateSeries(rows),
      };
    });
    const label = { nodes: "Vaccines", doses: "Doses", arcs: "% of the weight" }[unit];
    return html`<${Chart} title=${against === "worst" ? "The worst case against budget" : "Spread against budget"} height=${220}
      x=${{ label, min: 0, max: Math.max(most, budget) }} y=${{ label: "Reached" }} series=${series} marks=${[{ x: budget }]} />`;
  };
  return html`<${Outcome} of=${theirs}>${chart}<//><${Problem} of=${yours} />`;
}

/** @param {Props} props */
export function Charts({ settings, tasks }) {
  const [chart, setChart] = useState("sizes");
  const options = [
    { value: "sizes", label: "Before and after" },
    { value: "budget", label: "By budget" },
  ];
  const [before, shown] = [tasks.bare.result, tasks.showsRival ? tasks.rival : tasks.mine];
  /** @param {Judged} after */
  const sizes = (after) => {
    const sides = (after.spent > 0 ? [before, after] : [before]).flatMap((side) =>
      side?.histogram ? [{ ...side, histogram: side.histogram }] : [],
    );
    const max = Math.max(...sides.map(({ histogram: h }) => h.start + h.width * h.counts.length));
    return sides.map(
      (
        side,
      ) => html`<${Chart} title=${side.spent > 0 ? "How outbreaks end with the plan" : "How outbreaks end with no defence"} height=${112}
        x=${{ label: "Reached in the end", whole: true, min: 0, max }} y=${{ label: "Share of runs", format: percent }} marks=${[{ x: side.after, label: "Mean" }]}
        series=${[histogramSeries(side.histogram, side.spent === 0 ? "other" : tasks.showsRival ? "best" : "you")]} />`,
    );
  };
  return html`<${Section}>
    <${Segmented} label="Chart" value=${chart} options=${options} onChange=${setChart} />
    ${chart === "budget" ? html`<${BudgetChart} settings=${settings} tasks=${tasks} />` : html`<${Outcome} of=${shown}>${sizes}<//>`}
  <//>`;
}

/** @param {Props} props */
export function useExports({ settings: { plan, method }, tasks: { problem, mine, rival, best, others } }) {
  const [network, { title }] = [useNetwork(), useScenario().network];
  /** @param {string} whose @param {Judged} result */
  const save = (whose, { arcs, doses, nodes = [], weights, budget, spent, after, afterInterval, attack, runs }) => {
    const facts = { network: title, method: whose, ...problem, weights, budget, spent, after, afterInterval, attack, runs };
    const rows = arcs?.map(({ from, to, amount }) => [from, to, amount]);
    if (rows) return downloadCSV("plan.csv", ["from", "to", "amount"], rows, facts);
    const given = doses ?? nodes.map((node) => ({ node, amount: 1 }));
    const named = given.map(({ node, amount }) => [node, network.name(network.find(node)), amount]);
    return downloadCSV("plan.csv", ["node", "label", "amount"], named, facts);
  };
  const [yours, theirs, rules] = [plan.length > 0 && mine.result, rival.result, others.result];
  useExport("Your plan (CSV)", yours && (() => save("you", yours)));
  useExport(`${METHODS[method].label}'s plan (CSV)`, theirs?.runs ? () => save(method, theirs) : null);
  useExport(
    "Comparison (CSV)",
    rules &&
      (() => {
        const rows = [...rowOf("you", yours || undefined), ...rowOf("best", best.result), ...rules.defences];
        const cells = rows.map((row) => [row.method, row.mean, ...row.interval]);
        return downloadCSV("defences.csv", ["method", "mean", "low", "high"], cells, { network: title, ...problem });
      }),
  );
}
