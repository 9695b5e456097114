// One method on one formula, step by step.
import { Flame } from "lucide-static";
import { NetworkView } from "../../canvas/network-view.js";
import { EDGE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { leaning } from "../../messages/paint.js";
import { awaiting, useRested, useSteady } from "../../messages/parts.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Slider } from "../../ui/controls.js";
import { download, useExport } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Facts, Outcome, Stat } from "../../ui/results.js";
import { Blank } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { Board } from "./board.js";
import { biasLeaning, biasText, CLAUSES, HOLDS, NEGATED, OPEN, PLAIN, VALUES } from "./drawing.js";
import { FormulaSection, METHODS, MethodSection } from "./formula.js";

/** @import { SatResult, SatStep } from "../../generated/operations.js" */
/** @import { ChartProps } from "../../ui/chart.js" */
/** @import { TopicProps } from "./formula.js" */

const CAUSE = { color: "accent", width: 3.5 };

const HARD = { variables: 5000, density: 4.1, planted: false, method: "sp", rho: 1 };
const MOST_POINTS = 400;
const MOST_LISTED = 60;

/** @param {SatStep} step */
function stepText({ literal, reason, clause }) {
  const why = {
    pure: "no clause objects",
    forced: `c${clause + 1} forces it`,
    guessed: "a guess",
    biased: "the messages favour it",
    greedy: `the cheapest flip in c${clause + 1}`,
    noisy: `a random flip in c${clause + 1}`,
  }[reason];
  return why ? `x${Math.abs(literal)} ${literal > 0}: ${why}` : "WalkSAT starts at random";
}

/** @param {TopicProps} props */
export function Solve({ formula, topics }) {
  const { settings, bind, drawing, reading, request, variables } = formula;
  const { rho, noise, patience } = settings;
  const method = (METHODS.find(({ value }) => value === settings.method) ?? METHODS[0]).value;
  const flips = Math.min(2e9, patience * Math.max(100, variables ?? 0));
  const search = { ...request, method, rho, noise, flips, trace: true };
  const rested = useRested({ ...search, file: undefined }) || Boolean(drawing);
  const task = awaiting(useOp("sat", rested && variables !== undefined && search, { network: null }), rested);
  const result = useSteady(task, drawing);
  const steps = (drawing && result?.trace?.steps) || [];
  const clock = usePlayback(steps.length, drawing && result, { stepMs: Math.max(40, Math.min(600, 20000 / steps.length)) });
  const step = steps[clock.step - 1];
  const solution = task.result?.status === "satisfied" && task.result.assignment;
  useExport(
    "The solution (DIMACS)",
    solution && (() => download("solution.txt", `s SATISFIABLE\nv ${[...solution, 0].join(" ")}\n`)),
  );

  /** @param {SatResult} shown */
  function summary(shown) {
    const { status, assignment, clauses, fixed, sweeps } = shown;
    const solved = status === "satisfied";
    const listed = assignment.slice(0, MOST_LISTED).map((literal) => `${literal < 0 ? "¬" : ""}x${Math.abs(literal)}`);
    const facts = [
      shown.method !== "walksat" && ["Set by the method", `${number(fixed)} of ${number(shown.variables)}`],
      sweeps > 0 && ["Sweeps of messages", number(sweeps)],
      shown.flips > 0 && ["Flips of WalkSAT", number(shown.flips)],
    ];
    return html`<${Stat} value=${solved ? "Satisfied" : "Unknown"} />
      <p>${shown.summary} ${solved ? `The solution was checked against ${count(clauses, "clause")}.` : "There may still be a solution: no method here can rule one out."}</p>
      ${solved && fixed === 0 && shown.rho !== undefined && shown.flips > 0 && html`<p class="callout">The messages set nothing, so this success is WalkSAT's. Surveys speak up only in large formulas, above about 3.9 clauses per variable.</p>`}
      <${Facts} rows=${facts} />
      ${drawing && chartsOf(shown, clock).map((chart) => html`<${Chart} ...${chart} height=${140} />`)}
      ${drawing && shown.trace?.cut && html`<p class="note">Only the first ${count(steps.length, "step")} are played.</p>`}
      ${solved && html`<p class="sat-assignment">${listed.join(" ")}${assignment.length > MOST_LISTED && " … The Export menu has the rest."}</p>`}`;
  }
  const more = html`<${Slider} label="WalkSAT's random flips" min=${0} max=${1} step=${0.001} ...${bind("noise")} />
    <${Slider} label="Flips per variable" min=${10} max=${100000} log ...${bind("patience")} />`;
  const controls = html`<${MethodSection} formula=${formula} name="method" methods=${METHODS} more=${more} />
    <${FormulaSection} formula=${formula}>
      ${!formula.file && html`<${Button} icon=${Flame} onClick=${() => formula.set(HARD)}>A large, hard one<//>`}
    <//>`;
  const legend = [
    { label: "True", node: VALUES[1] },
    { label: "False", node: VALUES[2] },
    { label: "Unset", node: leaning(0.5) },
    ...CLAUSES,
    { label: "Negated", edge: NEGATED },
  ];
  const charts = result && !reading.running ? chartsOf(result) : [];

  return html`<${Workspace} question="Can every clause be satisfied at once?"
      hint=${drawing || reading.running ? "Each square needs one of its variables to go its way. Add clauses until the method fails." : "This formula is too large to draw, so here is the course of the search."}
      tools=${topics} controls=${controls} results=${html`<${Section} title="The search"><${Outcome} of=${task} waiting="Searching…">${summary}<//><//>`}
      legend=${drawing && html`<${Legend} items=${legend} />`}
      transport=${(drawing || reading.running) && html`<${Transport} clock=${clock} unit="Step" status=${step && stepText(step)} />`}>
    ${
      drawing
        ? html`<${Search} drawing=${drawing} result=${result} done=${clock.step} />`
        : charts.length > 0
          ? html`<${Board} charts=${charts} />`
          : html`<${Blank}><${Outcome} of=${reading.error || reading.running ? reading : task}>${() => null}<//><//>`
    }
  <//>`;
}

/** The formula after some steps. @param {{ drawing: import("./drawing.js").Drawing, result?: SatResult, done: number }} props */
function Search({ drawing: { network, literals, variables, clauseText }, result, done }) {
  const step = result?.trace?.steps[done - 1];
  // The round of messages that the next step follows.
  const biases = result?.trace?.rounds.findLast(({ free }) => variables - free <= done)?.biases;
  /** @param {number} v */
  const stateOf = (v) => (v < variables ? step?.variables?.[v] : step?.clauses?.[v - variables]) ?? OPEN;
  const [moved, cause] = [Math.abs(step?.literal ?? 0) - 1, step && step.clause >= 0 ? variables + step.clause : -1];
  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) =>
      v >= variables
        ? CLAUSES[stateOf(v)].node
        : stateOf(v) === OPEN
          ? leaning(biases ? biasLeaning(biases, v) : 0.5)
          : VALUES[stateOf(v)],
    edge(e) {
      if (network.to[e] === cause && network.from[e] === moved) return CAUSE;
      return stateOf(network.to[e]) === HOLDS ? EDGE.faded : literals[e] < 0 ? NEGATED : PLAIN;
    },
    over: (scene) => moved >= 0 && scene.halo(moved, "accent"),
    label: (v) => (v < variables || v === cause ? network.name(v) : ""),
  };
  /** @param {number} v */
  function describe(v) {
    if (v >= variables) return `${clauseText(v)}. ${CLAUSES[stateOf(v)].label}.`;
    if (stateOf(v) !== OPEN) return stateOf(v) === HOLDS ? "True." : "False.";
    return biases ? `Unset. The messages say ${biasText(biases, v)}` : "Unset.";
  }
  return html`<${NetworkView} network=${network} look=${look} describe=${describe} label="Variables and clauses" />`;
}

/** The course of a search. @param {SatResult} result @param {import("../../ui/playback.js").Clock} [clock] @returns {ChartProps[]} */
function chartsOf({ trace, variables }, clock) {
  if (!trace) return [];
  const { left, rounds, flips, violated } = trace;
  const set = [...left.keys()].filter((i) => i % Math.ceil(left.length / MOST_POINTS) === 0 || i === left.length - 1);
  const flipped = (clock?.step ?? 0) - left.length - 1;
  /** @type {(ChartProps | false)[]} */
  const charts = [
    left.length > 0 && {
      title: "Setting variables",
      x: { label: "Variables set", min: 0, whole: true },
      y: { label: "Clauses left", whole: true },
      series: [{ x: set.map((i) => i + 1), y: set.map((i) => left[i]) }],
      cursor: flipped < 0 ? clock?.step : undefined,
      onCursor: (at) => clock?.seek(at),
    },
    !clock &&
      rounds.length > 1 && {
        title: "The strongest message of each round",
        x: { label: "Variables set", min: 0, whole: true },
        y: { label: "η", max: 1 },
        series: [
          { x: rounds.map(({ free }) => variables - free), y: rounds.map(({ strongest }) => strongest), color: "series3" },
        ],
      },
    flips.length > 1 && {
      title: "WalkSAT",
      x: { label: "Flips", log: flips[flips.length - 1] > 200, whole: true },
      y: { label: "Clauses violated", whole: true },
      series: [{ x: flips, y: violated, color: "series2" }],
      cursor: flipped > 0 ? flipped : undefined,
      onCursor: (at) => clock?.seek(left.length + 1 + at),
    },
  ];
  return charts.filter((chart) => chart !== false);
}
