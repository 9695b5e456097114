// The methods side by side: spread, proof, evaluations and time.
import { CircleDot, Timer } from "lucide-static";
import { isLarge, NetworkView } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { METHODS, MODELS } from "../../network/models.js";
import { change, useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section, Segmented, Toggle } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, list, margin, number, percent, sentence } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Bars, Notes, Outcome, OwnNotes, Table } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { useEntry } from "./entry.js";

/** @import { RaceEntry, RaceResult } from "../../generated/operations.js" */

/** @param {number} share */
const proved = (share) => (share === 1 ? "optimal" : `≥ ${percent(Math.floor(1000 * share) / 1000, 1)}`);

/** @type {Record<string, { label: string, of: (entry: RaceEntry) => number, text: (entry: RaceEntry) => string, note: (result: RaceResult) => string }>} */
const MEASURES = {
  mean: {
    label: "Spread",
    of: (entry) => entry.mean,
    text: (entry) => number(entry.mean),
    note: ({ runs }) => (runs > 0 ? `Mean of the same ${count(runs, "run")}, with 95% intervals.` : "These spreads are exact."),
  },
  certified: {
    label: "Proved",
    of: (entry) => entry.certified,
    text: (entry) => proved(entry.certified),
    note: ({ delta }) => `The share of the best possible. The proofs fail at most 1 time in ${number(Math.round(1 / delta))}.`,
  },
  evaluations: {
    label: "Work",
    of: (entry) => entry.evaluations ?? 0,
    text: ({ evaluations, sets }) => (evaluations ? number(evaluations) : sets ? `${number(sets)} sets` : "none"),
    note: () => "Evaluations: how often a method asked what one more seed would add.",
  },
  milliseconds: {
    label: "Time",
    of: (entry) => entry.milliseconds ?? 0,
    text: ({ milliseconds = 0 }) => (milliseconds < 0.01 ? "< 0.01 ms" : `${number(milliseconds)} ms`),
    note: () => "The time to choose, on this device.",
  },
};

/** The methods that race until the user says otherwise. @param {import("./lab.js").PageProps["lab"]["settings"]} settings @param {boolean} large */
function usualMethods({ model, values, cap }, large) {
  const counting = !values && !cap;
  const reversible = !cap && ["ic", "lt", "triggering", "sir"].includes(model);
  const bounds = counting && !MODELS[model].fixed ? (model === "lt" ? ["lb1", "lb2", "lb3"] : ["paths"]) : [];
  return [...(reversible ? ["rr"] : []), ...(large ? [] : ["greedy", "celf"]), ...bounds, "degree", "random"];
}

/** @param {RaceResult} result */
function verdictOf({ methods, winner: top = methods[0], runs }) {
  const level = methods.filter((entry) => entry.interval[1] >= top.interval[0] - 1e-9);
  const quickest = level.reduce((a, b) => ((b.milliseconds ?? 0) < (a.milliseconds ?? 0) ? b : a));
  const names = list(level.map((entry) => METHODS[entry.method]));
  return level.length > 1
    ? `${names} ${runs > 0 ? "are too close to call, at about" : "tie, at"} ${number(top.mean)}. ${METHODS[quickest.method]} gets there fastest.`
    : `${names} wins, with ${number(top.mean)}.`;
}

/** @param {import("./lab.js").PageProps} props */
export function Race({ lab: { settings, set }, aiming, limit, runs, yours, pages, controls }) {
  const network = useNetwork();
  const usual = usualMethods(settings, isLarge(network));
  const methods = Object.keys(METHODS).filter((method) => settings.racing[method] ?? usual.includes(method));
  const request = { ...aiming, ...limit, methods, runs };
  const race = useOp("race", methods.length > 0 && request);
  const { picked } = settings;
  const { methods: entries, winner: top } = race.result ?? race.partial ?? {};
  const shown =
    picked === "none"
      ? undefined
      : (entries?.find((entry) => entry.method === picked) ?? entries?.find((entry) => entry.method === top?.method));
  const you = useEntry(yours, limit.k, shown, top);
  const measure = MEASURES[settings.measure];
  const rows = race.result?.methods.map((e) => [
    e.method,
    e.mean,
    ...e.interval,
    e.certified,
    e.evaluations,
    e.sets,
    e.milliseconds,
    e.seeds,
  ]);
  useExport(
    "Race (CSV)",
    rows &&
      (() =>
        downloadCSV(
          "race.csv",
          ["method", "mean", "low", "high", "certified", "evaluations", "sets", "milliseconds", "seeds"],
          rows,
          request,
        )),
  );

  function keep() {
    change({ seeds: shown?.seeds });
    notify("These are now your seeds, in the sweep and in the other labs.");
  }
  /** @param {RaceResult} result */
  const told = (result) => {
    const bars = result.methods.map((entry) => ({
      label: METHODS[entry.method],
      value: measure.of(entry),
      text: measure.text(entry),
      interval: settings.measure === "mean" ? entry.interval : undefined,
      color: entry === shown ? "best" : "other",
      strong: entry === shown,
      title: "Show its seeds",
      onClick: () => set({ picked: entry.method }),
    }));
    return html`<p><b>${verdictOf(result)}</b> No seeds can pass ${number(Math.ceil(10 * result.upper - 1e-6) / 10, 1)}.${result.partial && (race.running ? " Still running…" : " The race was stopped early.")}</p>
      <${Segmented} label="Measure" value=${settings.measure} options=${Object.entries(MEASURES).map(([value, { label }]) => ({ value, label }))}
        onChange=${(/** @type {string} */ value) => set({ measure: value })} />
      <${Bars} bars=${bars} max=${settings.measure === "certified" ? 1 : undefined} />
      <p class="note">${measure.note(result)} Pick a method to see its seeds.</p>
      <div class="row">
        <${Button} icon=${CircleDot} disabled=${!shown} onClick=${keep}>Keep its seeds<//>
        <${Button} icon=${Timer} disabled=${race.running} onClick=${race.retry}>Race again<//>
      </div>
      <${Notes} notes=${result.refused.map(({ method, reason }) => `${METHODS[method]} did not run: ${sentence(reason)}`)} />
      <${OwnNotes} of=${result} />`;
  };
  /** @param {RaceResult} result */
  const table = (result) =>
    html`<${Table} label="The race" header=${["Method", "Spread", "Proved share of the best", "Evaluations", "Time"]}
      rows=${result.methods.map((entry) => [
        entry === shown ? html`<b>${METHODS[entry.method]}</b>` : METHODS[entry.method],
        `${number(entry.mean)}${result.runs > 0 ? ` ${margin(entry)}` : ""}`,
        ...["certified", "evaluations", "milliseconds"].map((name) => MEASURES[name].text(entry)),
      ])} />`;
  const own = html`<${Section} title="Methods"><div class="race-methods">
    ${Object.entries(METHODS).map(
      ([method, label]) =>
        html`<${Toggle} label=${label} value=${methods.includes(method)} onChange=${(/** @type {boolean} */ on) => set({ racing: { ...settings.racing, [method]: on } })} />`,
    )}
  </div><p class="note">LB1 to LB3 and UB are greedy on a lower or an upper bound of the spread.</p><//>`;
  const results = html`${you.section}<${Section} title="The race">
    ${methods.length === 0 && html`<p class="note">Switch on a method to start the race.</p>`}
    <${Outcome} of=${race} waiting="Racing…">${told}<//>
  <//>`;
  return html`<${Workspace} question="Which method finds the best seeds, and at what price?" hint="All get the same budget and meet the same luck. Tap nodes to enter seeds of your own."
      controls=${controls(own)} tools=${html`${you.tokens}${pages}`} results=${results}
      legend=${html`<${Legend} items=${you.legend} />`}
      transport=${!race.error && methods.length > 0 && html`<div class="race-standings"><${Outcome} of=${race} waiting="Racing…">${table}<//></div>`}>
    <${NetworkView} look=${you.look} onNode=${you.toggle} describe=${you.describe} />
  <//>`;
}
