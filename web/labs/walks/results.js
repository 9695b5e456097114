// Hitting times, the curves of the race with their bounds, and who wins as landscapes get rougher.
import { useOp } from "../../engine/hooks.js";
import { useNetwork } from "../../state/scenario.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section, Segmented } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { margin, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Notes, Outcome, Stat, Table } from "../../ui/results.js";
import { brief, WALKERS } from "./walkers.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { WalkOutcome } from "../../generated/operations.js" */

/** @type {{ value: "distance" | "lazy" | "missed", label: string, title: string, axis: string }[]} */
const CURVES = [
  { value: "distance", label: "Mixing", title: "Distance from the long-run law", axis: "Total variation" },
  { value: "lazy", label: "Lazy", title: "The same, resting half the time", axis: "Total variation" },
  { value: "missed", label: "Missed", title: "Chance of no summit yet", axis: "Chance" },
];

/** The most nodes on which the study is quick. A larger network is replaced by a grid. */
const STUDY_NODES = 300;

/** @param {WalkOutcome} outcome */
const stepsOf = ({ exact, simulated }) => exact ?? simulated.mean;
/** @param {number} log10 */
const power = (log10) => (log10 < 6 ? number(10 ** log10) : html`10<sup>${Math.ceil(log10)}</sup>`);
/** @param {WalkOutcome} outcome */
const styleOf = ({ walk }) => ({ label: WALKERS[walk].label, color: WALKERS[walk].color });

/** @param {{ result: Result<"walks"> }} props */
function Standings({ result: { walks, fastest, runs, notes } }) {
  const winner = walks.find(({ walk }) => walk === fastest) ?? walks[0];
  const exact = walks.every((walk) => walk.exact !== undefined);
  const steps = exact ? stepsOf(winner) : winner.simulated.mean;
  /** @param {WalkOutcome} rival */
  const close = (rival) =>
    exact ? stepsOf(rival) <= steps * (1 + 1e-9) : rival.simulated.interval[0] <= winner.simulated.interval[1];
  const verdict = walks.some((rival) => rival !== winner && close(rival))
    ? `The race is ${exact ? "a tie" : "too close to call"}`
    : "It is the fastest of the three";
  const rows = walks.map((walk) => [
    WALKERS[walk.walk].label,
    walk.exact === undefined ? "–" : brief(walk.exact),
    walk.unfinished > 0
      ? `over ${number(Math.max(0, walk.simulated.interval[0]))}`
      : `${number(walk.simulated.mean)} ${margin(walk.simulated)}`,
    walk.log10Bound === undefined ? "–" : power(walk.log10Bound),
  ]);
  return html`<${Stat} value=${brief(steps)}>steps take the ${WALKERS[fastest].label} walk to the top, on average. ${verdict}.<//>
    <${Bars} bars=${walks.map((walk) => ({ ...styleOf(walk), value: stepsOf(walk), text: brief(stepsOf(walk)), strong: walk === winner, interval: walk.exact === undefined ? walk.simulated.interval : undefined }))} />
    <${Table} label="Hitting times" header=${["Steps", "Exact", `${number(runs)} runs`, "Bound"]} rows=${rows} />
    <${Notes} notes=${notes} />`;
}

/** @param {{ unweighted: boolean, ready: boolean }} props */
function Study({ unweighted, ready }) {
  const small = useNetwork().nodes <= STUDY_NODES;
  const study = useOp(
    "walkcurve",
    ready && {
      smoothness: [2, 4, 7, 11, 16, 22],
      gammas: [5],
      unweighted,
      network: small ? undefined : "grid,rows=12,columns=12",
    },
  );
  /** @param {Result<"walkcurve">} result */
  const chart = ({ rows, functions }) => {
    const series = Object.entries(WALKERS).map(([name, { label, color }]) => {
      const own = rows.filter(({ walk }) => walk === name);
      const [low, high] = [0, 1].map((end) => own.map(({ quartiles }) => quartiles[end]));
      return { label, color, kind: "both", x: own.map((row) => row.smoothness), y: own.map((row) => row.median), low, high };
    });
    return html`<${Chart} title="Who wins as landscapes get rougher?" x=${{ label: "Eigenvectors (k)", whole: true }} y=${{ label: "Steps to the top" }} series=${series} />
      <p class="note">Median and quartiles of the exact time over ${functions} random landscapes on ${small ? "this network" : "a 12 × 12 grid"}, with γ = 5. Climbing pays on smooth ground, and gets stuck at false peaks on rough ground.</p>`;
  };
  return html`<${Section} title="The known result"><${Outcome} of=${study}>${chart}<//><//>`;
}

/** @param {Result<"walks">} result */
function saveCurves({ walks, checkpoints, gamma, smoothness, runs, rng, function: heights }) {
  const exact = /** @type {const} */ (["missed", "missedBound", "distance", "distanceBound", "lazy", "lazyBound"]);
  const rows = walks.flatMap(({ walk, curves }) =>
    checkpoints.map((step, i) => [
      walk,
      step,
      curves.best[i].mean,
      ...curves.best[i].interval,
      ...exact.map((name) => curves[name]?.[i]),
    ]),
  );
  return downloadCSV("walks.csv", ["walk", "step", "best", "bestLow", "bestHigh", ...exact], rows, {
    heights,
    gamma,
    smoothness,
    runs,
    rng,
  });
}

/**
 * @param {object} props
 * @param {import("../../engine/hooks.js").Task<Result<"walks">>} props.race
 * @param {import("../../ui/playback.js").Clock} props.clock
 * @param {{ value: string }} props.curve the props of the switch between the exact curves
 * @param {boolean} props.unweighted
 */
export function Results({ race, clock, curve, unweighted }) {
  const { result } = race;
  useExport("Curves of the walks (CSV)", result && (() => saveCurves(result)));
  const { value, title, axis } = CURVES.find((each) => each.value === curve.value) ?? CURVES[0];
  const along = {
    x: { label: "Steps", log: true },
    cursor: clock.step || undefined,
    onCursor: (/** @type {number} */ step) => clock.seek(step),
  };
  /** @param {Result<"walks">} race */
  const charts = ({ walks, checkpoints: x, highest }) => {
    const exact = walks.flatMap((walk) => [
      { ...styleOf(walk), x, y: walk.curves[value] ?? [] },
      { color: styleOf(walk).color, dashed: true, x, y: walk.curves[`${value}Bound`] ?? [] },
    ]);
    return html`<${Chart} title="Best height seen so far" ...${along} y=${{ label: "Mean height", tight: true, max: highest }} 
        series=${walks.map((walk) => ({ ...styleOf(walk), x, ...estimateSeries(walk.curves.best) }))} />
      ${
        walks[0].curves[value] &&
        html`<${Segmented} label="Exact curve" options=${CURVES} ...${curve} />
          <${Chart} title=${title} ...${along} y=${{ label: axis, min: 0, max: 1, format: value === "missed" ? percent : undefined }} series=${exact} />
          <p class="note">Solid lines are exact. Dashed ones are upper bounds, where one holds: ${value === "distance" ? "by the second eigenvalue" : "by the diameter, and so loose that they hardly leave 1"}.</p>`
      }`;
  };
  return html`<${Section} title="Time to the top">
      <${Outcome} of=${race}>${(/** @type {Result<"walks">} */ shown) => html`<${Standings} result=${shown} />`}<//>
    <//>
    ${!race.error && !race.cancelled && html`<${Section} title="Step by step"><${Outcome} of=${race}>${charts}<//><//>`}
    <${Study} unweighted=${unweighted} ready=${Boolean(result ?? race.last)} />`;
}
