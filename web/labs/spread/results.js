// The right-hand panel: the reach of the user's seeds, the rivals, and one chart.

import { useState } from "preact/hooks";
import { sameSeeds } from "../../network/optimiser.js";
import { OverTime, Sizes, useChancesExport } from "../../network/runs.js";
import { change, useNetwork, useScenario } from "../../state/scenario.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section, Segmented } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, margin, number, percent, tenths } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Outcome, OwnNotes, Problem, Stat } from "../../ui/results.js";

/** @import { CompareResult, GainsResult, SpreadResult } from "../../generated/operations.js" */
/** @import { Clock } from "../../ui/playback.js" */
/** @import { Tasks } from "./tasks.js" */

/** @type {Record<string, { label: string, short?: string, color: string }>} */
const STRATEGIES = {
  you: { label: "You", color: "you" },
  rr: { label: "Greedy", color: "best" },
  degree: { label: "Most connected", short: "Connected", color: "series3" },
  discount: { label: "Degree discount", short: "Discount", color: "series4" },
  pagerank: { label: "PageRank", color: "series5" },
  random: { label: "Random", color: "series6" },
};

/** @param {CompareResult} result */
function verdictOf({ strategies: [you, ...rivals] }) {
  const top = rivals.reduce((a, b) => (b.mean > a.mean ? b : a));
  const { label } = STRATEGIES[top.method];
  const lead = (Math.abs(top.lead.mean) < 0.1 ? number : tenths)(Math.abs(top.lead.mean));
  if (sameSeeds(top.seeds, you.seeds)) return `No rival does better: these are the seeds of ${label}.`;
  if (top.lead.interval[0] > 0) return `${label} reaches ${lead} more than you.`;
  if (top.lead.interval[1] < 0) return `You beat every rival, by ${lead}.`;
  return `You and ${label} are too close to call.`;
}

/** @param {{ optimiser: Tasks["optimiser"] }} props */
function Certificate({ optimiser: { task: best, choice } }) {
  const answer = best.result ?? best.partial;
  if (!answer?.upper) return null;
  const whose = choice ? "These seeds reach" : "Greedy reaches";
  return html`<div class="callout" data-testid="certificate">
    <p><b>Certified:</b> ${whose} at least <b>${percent(answer.certified, 1)}</b> of the best possible.
      ${best.running ? " Still improving…" : answer.stopped && " It was stopped early."}</p>
    <small>No ${answer.seeds.length === 1 ? "single seed" : count(answer.seeds.length, "seed")} can pass ${number(answer.upper)} on average.
      ${answer.delta ? ` The proof fails at most 1 time in ${number(Math.round(1 / answer.delta))}.` : ""}</small>
  </div>`;
}

/** @param {{ tasks: Tasks, onPreview: (seeds: string[]) => void }} props */
function Rivals({ tasks: { compare, optimiser }, onPreview }) {
  const best = optimiser.task;
  /** @param {CompareResult} result */
  const barsOf = ({ strategies }) =>
    strategies.map(({ method, mean, interval, seeds }) => ({
      ...STRATEGIES[method],
      value: mean,
      text: tenths(mean),
      interval,
      strong: method === "you",
      ...(method !== "you" && {
        title: "Take these seeds",
        onClick: () => change({ seeds }),
        onHover: (/** @type {boolean} */ over) => onPreview(over ? seeds : []),
      }),
    }));
  return html`<${Section} title="Against the algorithms">
    <${Problem} of=${best} />
    <${Outcome} of=${{ ...compare, running: compare.running || best.running }} waiting="The rivals are choosing…">
      ${(/** @type {CompareResult} */ result) => html`<p><b>${verdictOf(result)}</b></p>
        <${Bars} bars=${barsOf(result)} />
        <p class="note">Mean of the same ${count(result.runs, "run")}, with 95% intervals. Pick a rival to take its seeds.</p>`}
    <//>
    <${Certificate} optimiser=${optimiser} />
  <//>`;
}

/** @param {{ tasks: Tasks, clock: Clock }} props */
function Charts({ tasks: { spread, trace, compare, spent }, clock }) {
  const [picked, setPicked] = useState("time");
  const chart = picked === "budget" && !spent ? "time" : picked;
  const options = [
    { value: "time", label: "Over time" },
    { value: "sizes", label: "Sizes" },
    { value: "budget", label: "By budget", disabled: !spent },
  ];
  /** @param {SpreadResult} result */
  const ofRuns = (result) =>
    html`<${chart === "time" ? OverTime : Sizes} result=${result} run=${trace.result?.trace} clock=${clock} />`;
  /** @param {CompareResult} result */
  const byBudget = ({ strategies }) => {
    const series = strategies.toReversed().map(({ method, byBudget: steps }) => {
      const { label, short, color } = STRATEGIES[method];
      return {
        label: short ?? label,
        color,
        strong: method === "you",
        ...estimateSeries([{ mean: 0, interval: [0, 0] }, ...steps]),
      };
    });
    const gains = strategies[0].byBudget.map(({ mean }, i, all) => mean - (all[i - 1]?.mean ?? 0));
    return html`<${Chart} title="Reach against budget" height=${150} x=${{ label: "Seeds", whole: true }} y=${{ label: "Reached" }} series=${series} />
      <${Chart} title="What each of your seeds adds" height=${120} x=${{ label: "Seed", whole: true }} y=${{ label: "Gain" }}
        series=${[{ kind: "bars", color: "you", y: gains, x: gains.map((_, i) => i + 1) }]} />`;
  };
  return html`<${Section}>
    <${Segmented} label="Chart" value=${chart} options=${options} onChange=${setPicked} />
    ${chart === "budget" ? html`<${Outcome} of=${compare}>${byBudget}<//>` : html`<${Outcome} of=${spread}>${ofRuns}<//>`}
  <//>`;
}

/** @param {{ gains: Tasks["gains"], onSeed: (id: string) => void }} props */
function NextSeeds({ gains, onSeed }) {
  const network = useNetwork();
  /** @param {GainsResult} result */
  const top = ({ gains: { ids, values } }) =>
    [...ids.keys()]
      .filter((v) => values[v] > 0)
      .sort((u, v) => values[v] - values[u])
      .slice(0, 5)
      .map((v) => ({
        label: network.name(v),
        value: values[v],
        text: `+${number(values[v], 1)}`,
        color: "best",
        title: "Seed it",
        onClick: () => onSeed(ids[v]),
      }));
  return html`<${Section} title="The best next seeds">
    <${Outcome} of=${gains}>
      ${(/** @type {GainsResult} */ result) => html`<${Bars} bars=${top(result)} />
        <p class="note">Estimated from ${count(result.sets, "sample")}. Greedy takes the top one, and looks again.</p>`}
    <//>
  <//>`;
}

/** @param {Tasks} tasks */
function useExports({ spread: { result: many }, compare: { result: rivals }, optimiser: { choice } }) {
  const scenario = useScenario();
  const network = useNetwork();
  const { model, scale, tryChance, rng, seeds, immunized, cut } = scenario;
  const parameters = {
    network: scenario.network.title,
    model,
    weights: many?.weights,
    scale,
    tryChance,
    rng,
    seeds,
    immunized,
    cut,
  };
  useExport(
    "Seeds (CSV)",
    seeds.length > 0 &&
      (() => {
        const rows = network.findAll(seeds).map((v, i) => [i + 1, network.ids[v], network.name(v)]);
        return downloadCSV("seeds.csv", ["order", "id", "label"], rows, {
          ...parameters,
          seeds: undefined,
          certified: choice?.certified,
        });
      }),
  );
  useChancesExport(many, parameters);
  useExport(
    "Reach against budget (CSV)",
    rivals &&
      (() => {
        const rows = rivals.strategies.flatMap((s) =>
          s.byBudget.map((step, i) => [s.method, i + 1, s.seeds[i], step.mean, ...step.interval]),
        );
        return downloadCSV("strategies.csv", ["method", "budget", "seed", "mean", "low", "high"], rows, {
          ...parameters,
          runs: rivals.runs,
        });
      }),
  );
}

/** @param {{ tasks: Tasks, clock: Clock, showGains: boolean, onSeed: (id: string) => void, onPreview: (seeds: string[]) => void }} props */
export function Results({ tasks, clock, showGains, onSeed, onPreview }) {
  const { seeds } = useScenario();
  const { nodes } = useNetwork();
  const { spread, spent, k, optimiser } = tasks;
  useExports(tasks);
  /** @param {SpreadResult} result */
  const reach = (result) => html`<${Stat} value=${tenths(result.mean)}>of ${number(nodes)} reached on average<//>
    <p class="note">${margin(result)} (95% interval), over ${count(result.runs, "run")}.</p>
    <${OwnNotes} of=${result} />`;
  return html`<${Section} title="Your reach">
      ${seeds.length === 0 && html`<${Stat} value="?">of ${number(nodes)} reached on average<//><p class="note">Every run has its own luck, so your choice is scored over thousands of them.</p>`}
      <${Outcome} of=${spread}>${reach}<//>
      ${!spread.error && html`<${Problem} of=${tasks.trace} />`}
    <//>
    ${showGains && html`<${NextSeeds} gains=${tasks.gains} onSeed=${onSeed} />`}
    ${
      !spread.error &&
      (spent || optimiser.choosing
        ? html`<${Rivals} tasks=${tasks} onPreview=${onPreview} />`
        : html`<${Section} title="Against the algorithms">
            <p class="note">Place ${seeds.length > 0 ? count(k - seeds.length, "more seed") : count(k, "seed")} to see how you compare with the most connected, a greedy optimiser and pure chance.</p>
          <//>`)
    }
    ${seeds.length > 0 && !spread.error && html`<${Charts} tasks=${tasks} clock=${clock} />`}`;
}
