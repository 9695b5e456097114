// What the two halves of the lab share: the objectives, and the report on outbreaks that played no part in the choice.
import { ContestResults, percentage } from "../../greedy/results.js";
import { binder } from "../../ui/bind.js";
import { Section, Select, Slider } from "../../ui/controls.js";
import { count, margin, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome, Table } from "../../ui/results.js";

/** @import { SensorsFollowResult, SensorsReport, SensorsResult } from "../../generated/operations.js" */
/** @typedef {import("../../greedy/contest.js").Contest<"sensors" | "follow">} Contest */
/** The nouns of a setting. @typedef {{ outbreak: string, outbreaks: string, nodes: string, time: string }} Words */

/** @param {number} value */
const amount = (value) => number(value, value >= 1 && value < 1000 ? 2 : undefined);

/** @param {string} objective @param {Words} words @returns {import("../../greedy/results.js").Measure} */
export function measureOf(objective, { outbreak, outbreaks, nodes, time }) {
  if (objective === "likelihood") return { title: "You catch", what: `of the ${outbreaks}`, axis: "Share", format: percentage };
  if (objective === "time")
    return { title: "You gain", what: `${time} of warning on the average ${outbreak}`, axis: "Warning", format: amount };
  return { title: "You are ahead of", what: `${nodes} on the average ${outbreak}`, axis: "Spared", format: amount };
}

/** What the sensors are for, as the end of a question. @param {string} objective @param {Words} words */
export const aimOf = (objective, { outbreaks }) =>
  objective === "likelihood"
    ? `catch the most ${outbreaks}`
    : `catch ${outbreaks} ${objective === "time" ? "early" : "while they are small"}`;

/** @param {{ settings: { objective: string, horizon: number }, set: (fields: object, merge?: string) => void, words: Words, horizon?: number, children?: import("../../ui/html.js").Children }} props */
export function AimSection({ settings, set, words, horizon, children }) {
  const options = [
    { value: "likelihood", label: "Catch the most" },
    { value: "time", label: "Catch them soonest" },
    { value: "population", label: "Catch them small" },
  ];
  const bind = binder(settings, set);
  const more = html`<${Slider} label="Horizon" ...${bind("horizon")} min=${0} max=${Math.max(50, Math.ceil(horizon ?? 0))} step=${0.5} limit=${1e15} />
    <p class="note">What comes later than this many ${words.time} does not count. At 0 it is long enough for all.</p>
    ${children}`;
  return html`<${Section} title="Aim" more=${more}>
    <${Select} label="Objective" ...${bind("objective")} options=${options} />
  <//>`;
}

/** @param {{ contest: Contest, objective: string, words: Words, parameters: object }} props */
export function Results({ contest, objective, words, parameters }) {
  const { solved, scored, settings, rival } = contest;
  /** @param {SensorsResult | SensorsFollowResult} answer */
  function table({ report, fresh, outbreaks, horizon, unwatched }) {
    const yours = settings.mine.length > 0 ? scored.last?.yourReport : undefined;
    const reports = /** @type {SensorsReport[]} */ ([yours, report].filter(Boolean));
    /** @param {keyof SensorsReport} field @param {number} scale */
    const cells = (field, scale = 1, unit = "") =>
      reports.map(({ [field]: { mean, interval } }) => {
        const spread = fresh > 1 && margin({ interval: [scale * interval[0], scale * interval[1]] });
        return html`${number(scale * mean)}${unit} <small>${spread}</small>`;
      });
    const rows = [
      ["Caught", ...cells("caught", 100, "%")],
      ["Delay", ...cells("time")],
      ["Size by then", ...cells("affected")],
    ];
    const basis =
      fresh > 0
        ? `The scores above come from the ${count(outbreaks, words.outbreak, words.outbreaks)} that the choice was made on. These are from ${number(fresh)} others, with 95% intervals.`
        : `These are the same ${count(outbreaks, words.outbreak, words.outbreaks)} that the choice was made on, which flatters it. Set some aside for a fair test.`;
    return html`<${Table} label="How the choices fare" header=${["Mean", ...(yours ? ["You"] : []), rival]} rows=${rows} />
      <p class="note">${basis} One that is missed counts as ${number(horizon)} ${words.time} late. Unwatched, they reach ${number(unwatched)} ${words.nodes} on average.</p>`;
  }
  return html`<${ContestResults} contest=${contest} measure=${{ ...measureOf(objective, words), scope: ` on these ${words.outbreaks}` }} parameters=${{ ...parameters, objective, horizon: solved.result?.horizon }}>
    ${
      !solved.error &&
      !solved.cancelled &&
      html`<${Section} title=${solved.last?.fresh === 0 ? "In plain terms" : `On fresh ${words.outbreaks}`}><${Outcome} of=${solved}>${table}<//><//>`
    }
  <//>`;
}
