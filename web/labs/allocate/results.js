// The right-hand panel: what the plan reaches, the optimiser's answer, and the price of robustness.
import { Button } from "../../ui/buttons.js";
import { Section } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, list, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Notes, Outcome, Problem, Stat, Table } from "../../ui/results.js";
import { unitsOn } from "./tasks.js";

/** @import { AllocationResult } from "../../generated/operations.js" */
/** @import { Setup } from "./settings.js" */
/** @import { Best, Tasks } from "./tasks.js" */

/** @type {Record<string, string>} */
const WHOSE = { you: "Your plan", best: "The optimiser's plan", plain: "The plain plan" };

/** @type {Record<string, [string, string]>} */
const KINDS = {
  whole: ["Whole", "whole tokens within the budget, the only kind that you can play here."],
  randomised: ["Randomised", "the mean over a lottery of plans, if the adversary cannot see the draw."],
  fractional: ["Fractional", "tokens may be split."],
  overspent: ["Overspent", "SATURATE's own answer, which breaks the budget."],
};

/** A number of customers, with enough digits to tell close plans apart. @param {number} value */
const reach = (value) => number(value, value < 100 ? 2 : value < 1000 ? 1 : 0);

/** A difference, which never rounds to nothing. @param {number} value */
const gap = (value) => (value < 0.01 ? number(value) : reach(value));

/** @param {Record<string, number>} units */
const inWords = (units) =>
  list(
    Object.entries(units).map(([name, n]) => (n > 1 ? `${name} × ${number(n)}` : name)),
    5,
  );

/** @param {{ worth: AllocationResult, customers: number, nameOf: Tasks["nameOf"] }} props */
function Worth({ worth: { value, nominal, spent, reply, robust }, customers, nameOf }) {
  if (spent === 0)
    return html`<${Stat} value="0">of ${count(customers, "customer")} reached<//><p>There are no tokens on any source yet.</p>`;
  const spoiled = reply?.spoiled ?? [];
  const scenarios = Object.entries(reply?.byScenario ?? {}).sort((a, b) => a[1] - b[1]);
  const bars = scenarios.slice(0, 10).map(([label, value]) => {
    const strong = label === reply?.scenario;
    return { label, value, text: reach(value), strong, color: strong ? "bad" : "other" };
  });
  return html`<${Stat} value=${reach(value)}>of ${count(customers, "customer")} reached${reply ? " in the worst case" : ", on average"}<//>
    ${
      reply &&
      html`<p data-testid="reply">
        It reaches ${reach(nominal)} in the nominal case.
        ${reply.scenario && html` Its worst scenario is <b>${reply.scenario}</b>.`}
        ${robust === "intervals" && " In the worst, every chance is at its lowest."}
        ${spoiled.length > 0 && html` The adversary spoils <b>${count(spoiled.length, "edge")}</b>: ${list(spoiled.map((edge) => `${nameOf(edge.source)}\u00a0→\u00a0${nameOf(edge.customer)}`))}.`}
      </p>`
    }
    ${bars.length > 0 && html`<${Bars} bars=${bars} />`}`;
}

/** @param {AllocationResult} yours @param {Best} best */
function verdictOf(yours, best) {
  if (yours.spent === 0) return `The optimiser reaches ${reach(best.value)}.`;
  if (!yours.feasible) return "Your plan breaks the budget or a cap, so it does not count.";
  const lead = best.value - yours.value;
  if (Math.abs(lead) <= 1e-9 * best.value) return best.optimal ? "Your plan is optimal." : "You match the optimiser.";
  return lead > 0 ? `The optimiser reaches ${gap(lead)} more than you.` : `You beat this method, by ${gap(-lead)}.`;
}

/** @param {{ best: Best, yours?: AllocationResult, onTake: () => void }} props */
function Comparison({ best, yours, onTake }) {
  const bars = [
    yours?.spent && { label: "You", value: yours.value, color: "you", strong: true },
    { label: "Optimiser", value: best.value, color: "best" },
    !best.optimal && { label: "Upper bound", value: best.upperBound },
  ].flatMap((bar) => (bar ? [{ ...bar, text: reach(bar.value) }] : []));
  return html`${yours && html`<p data-testid="verdict"><b>${verdictOf(yours, best)}</b></p>`}
    <${Bars} bars=${bars} />
    <div class="callout" data-testid="certificate">
      ${
        best.optimal
          ? html`<p><b>Proved optimal:</b> no plan of whole tokens does better than the optimiser's.</p>`
          : html`<p><b>Certified:</b> the optimiser reaches at least <b>${percent(Math.floor(1000 * best.certified) / 1000, 1)}</b> of the best possible.</p>`
      }
      ${best.guarantee && html`<small>Greedy alone is sure of ${percent(Math.floor(100 * best.guarantee) / 100)}.</small>`}
    </div>
    <${Button} wide onClick=${onTake}>Take this plan<//>`;
}

/** @param {{ best: Best, yours?: AllocationResult }} props */
function Price({ best: { price }, yours }) {
  if (!price) return null;
  const [plain, robust] = price;
  const [gained, paid] = [robust.worst - plain.worst, plain.nominal - robust.nominal];
  const rows = [
    ["Plain", plain.nominal, plain.worst],
    ["Robust", robust.nominal, robust.worst],
    ...(yours?.spent ? [["Yours", yours.nominal, yours.value]] : []),
  ];
  return html`<p>${
    gained > 0
      ? `The robust plan gains ${gap(gained)} in the worst case, and gives up ${paid > 0 ? gap(paid) : "nothing"} in the nominal one.`
      : "Nothing was found that does better in the worst case than the plain plan."
  }</p>
    <${Table} label="The price of robustness" header=${["Plan", "Nominal", "Worst case"]} rows=${rows.map(([name, ...values]) => [name, ...values.map(Number).map(reach)])} />`;
}

/** @param {{ best: Best }} props */
function Kinds({ best: { answers = [], lottery = [] } }) {
  const likeliest = lottery.slice(0, 8).map(({ chance, units }) => html`<li><b>${percent(chance)}</b> ${inWords(units)}</li>`);
  return html`<${Table} label="Kinds of answer" header=${["Answer", "Spends", "Worst case"]} rows=${answers.map(({ kind, spent, value }) => [KINDS[kind][0], spent, reach(value)])} />
    <ul class="notes">${answers.map(({ kind }) => html`<li><b>${KINDS[kind][0]}:</b> ${KINDS[kind][1]}</li>`)}</ul>
    ${lottery.length > 1 && html`<details><summary>The lottery${lottery.length > 8 ? "'s likeliest plans" : ""}</summary><ul class="notes">${likeliest}</ul></details>`}`;
}

/** @param {{ setup: Setup, tasks: Tasks }} props */
export function Results({ setup: { settings, set, requests }, tasks }) {
  const { market, drawn, yours, best, view, shown, wanted } = tasks;
  const answer = wanted ? best.result : undefined;

  const savePlans = () => {
    const plans = Object.entries({ you: tasks.units, optimiser: answer?.units, plain: answer?.price?.[0].units }).flatMap(
      ([name, units]) => (units ? [{ name, units }] : []),
    );
    const rows = (drawn?.sources ?? []).map((source) => [source, ...plans.map(({ units }) => unitsOn(units, source))]);
    const { file, sourceTable, ...fields } = requests.risky;
    const facts = {
      ...fields,
      file: file?.name,
      sourceTable: sourceTable?.name,
      budget: settings.budget,
      method: settings.method,
    };
    const values = { yourValue: yours.result?.value, value: answer?.value, upperBound: answer?.upperBound };
    return downloadCSV("allocation.csv", ["source", ...plans.map(({ name }) => name)], rows, { ...facts, ...values });
  };
  useExport("The plans (CSV)", yours.result && savePlans);

  if (market.error || market.cancelled) return html`<${Section}><${Problem} of=${market} /><//>`;
  const notes = [...new Set([...(yours.result?.notes ?? []), ...(answer?.notes ?? [])])];
  /** @param {string} title @param {(best: Best) => unknown} draw */
  const ofBest = (title, draw) =>
    html`<${Section} title=${title}><${Outcome} of=${best} waiting="The optimiser is working…">${draw}<//><//>`;
  const latest = answer ?? best.last;
  const mine = yours.result ?? yours.last;
  return html`<${Section} title=${WHOSE[view]}>
      <div role="status"><${Outcome} of=${{ ...shown.task, running: shown.task.running || market.running || (view !== "you" && best.running) }}>
        ${(/** @type {AllocationResult} */ worth) => html`<${Worth} worth=${worth} nameOf=${tasks.nameOf} customers=${drawn?.customers ?? 0} />`}
      <//></div>
      <${Notes} notes=${notes} />
    <//>
    ${
      wanted
        ? ofBest(
            "Against the optimiser",
            (result) =>
              html`<${Comparison} best=${result} yours=${yours.result} onTake=${() => set({ units: Object.entries(result.units), view: "you", revealed: true })} />`,
          )
        : html`<${Section} title="Against the optimiser">
            <p class="note">Spend the whole budget to see how you compare.</p>
            <${Button} wide onClick=${() => set({ revealed: true })}>Compare now<//>
          <//>`
    }
    ${wanted && latest?.price && ofBest("The price of robustness", (result) => html`<${Price} best=${result} yours=${mine} />`)}
    ${wanted && (latest?.answers?.length ?? 0) > 1 && ofBest("If the rules may bend", (result) => html`<${Kinds} best=${result} />`)}`;
}
