// The messages of a whole formula, sweep by sweep, before any variable is set.
import { isLarge, NetworkView } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { flightOf, leaning, paintMessages } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Outcome, Stat } from "../../ui/results.js";
import { Blank } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { Board } from "./board.js";
import { biasLeaning, biasText } from "./drawing.js";
import { FormulaSection, METHODS, MethodSection } from "./formula.js";

/** @import { SurveysResult } from "../../generated/operations.js" */

const PASSING = METHODS.slice(3);
const CLAUSE = { shape: /** @type {const} */ ("square"), fill: "other", size: 0.6 };

/** @param {import("./formula.js").TopicProps} props */
export function Surveys({ formula, topics }) {
  const { settings, drawing, reading, request } = formula;
  const method = settings.passing === "wp" || settings.passing === "sp" ? settings.passing : "bp";
  const task = useOp("surveys", { ...request, method, rho: settings.rho, sweeps: 200 }, { network: null });
  const result = useSteady(task, drawing);
  const sweeps = result?.sweeps ?? [];
  const clock = usePlayback(Math.max(0, sweeps.length - 1), result);
  const now = sweeps[clock.step];

  /** @param {SurveysResult} shown @returns {import("../../ui/chart.js").ChartProps} */
  const chartOf = (shown) => ({
    title: "The messages after each sweep",
    x: { label: "Sweep", whole: true },
    y: { label: "η", max: 1 },
    series: [
      { y: shown.sweeps.map(({ strongest }) => strongest), label: "Strongest" },
      { y: shown.sweeps.map(({ change }, sweep) => (sweep > 0 ? change : Number.NaN)), label: "Change" },
    ],
    cursor: clock.step,
    onCursor: (sweep) => clock.seek(sweep),
  });
  /** @param {SurveysResult} shown */
  function summary(shown) {
    const after = count(shown.sweeps.length - 1, "sweep");
    const [headline, story] = !shown.converged
      ? ["Not settled", `The messages still move after ${after}, so they cannot guide a search.`]
      : shown.vanished
        ? ["Silent", `After ${after} no clause asks for anything, so no variable looks forced.`]
        : ["Settled", `After ${after} the messages stand still. Decimation would now set the most biased variable.`];
    return html`<${Stat} value=${headline} /><p>${story}</p>
      ${drawing && html`<${Chart} ...${chartOf(shown)} />`}
      <p class="note">A clause's message η, from 0 to 1, is how likely it thinks that its other variables will all let it down.</p>`;
  }
  const legend = [
    { label: "Leans true", node: leaning(1) },
    { label: "Leans false", node: leaning(0) },
    { label: "Clause", node: CLAUSE },
    drawing && {
      label: isLarge(drawing.network) ? "Too many messages to draw" : "▸ A plea: the larger, the more urgent",
      edge: {},
    },
  ];

  /** @param {NonNullable<typeof drawing>} drawn */
  function graph({ network, literals, variables, clauseText }) {
    const biases = now?.biases;
    /** @type {import("../../canvas/network-view.js").Look} */
    const look = {
      node: (v) => (v < variables ? leaning(biases ? biasLeaning(biases, v) : 0.5) : CLAUSE),
      label: (v) => (v < variables ? network.name(v) : ""),
      under(scene) {
        const { step, travelled } = flightOf(clock);
        const messages = sweeps[step]?.messages;
        if (messages && !isLarge(network))
          paintMessages(scene, network.to, network.from, (e) => (1 + Math.sign(literals[e]) * messages[e]) / 2, travelled);
      },
    };
    return html`<${NetworkView} network=${network} look=${look} clock=${clock} label="Variables and clauses"
      describe=${(/** @type {number} */ v) => (v < variables ? biases && biasText(biases, v) : `${clauseText(v)}.`)} />`;
  }

  return html`<${Workspace} question="What do the clauses tell their variables?" hint="Slide ρ from beliefs to surveys, and see which pleas survive."
      tools=${topics} controls=${html`<${MethodSection} formula=${formula} name="passing" methods=${PASSING} /><${FormulaSection} formula=${formula} />`}
      results=${html`<${Section} title="The messages"><${Outcome} of=${task}>${summary}<//><//>`} legend=${drawing && html`<${Legend} items=${legend} />`}
      transport=${html`<${Transport} clock=${clock} unit="Sweep" status=${now && `strongest ${number(now.strongest, 2)}`} />`}>
    ${
      drawing
        ? graph(drawing)
        : result && !reading.running
          ? html`<${Board} charts=${[chartOf(result)]} />`
          : html`<${Blank}><${Outcome} of=${reading.error || reading.running ? reading : task}>${() => null}<//><//>`
    }
  <//>`;
}
