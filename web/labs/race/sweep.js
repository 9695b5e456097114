// The spread against one parameter, with its intervals.
import { Download } from "lucide-static";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { catalog } from "../../network/gallery.js";
import { dialOf, METHODS, MODELS } from "../../network/models.js";
import { runsOn } from "../../network/runs.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { NumberField, Section, Select } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, margin, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome, OwnNotes, Table } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";

/** @import { SweepResult } from "../../generated/operations.js" */
/** @import { PageProps } from "./lab.js" */
/** @typedef {{ value: string, label: string, range: [number, number], generated?: boolean }} Parameter */

/** What can be varied as things stand. @param {PageProps["lab"]["settings"]} settings @param {string} source @param {number} open @param {boolean} choosing */
function parametersOf(settings, source, open, choosing) {
  const { fixed } = MODELS[settings.model];
  const dial = dialOf(settings);
  /** @type {Parameter[]} */
  const all = [];
  if (dial) all.push({ value: fixed ? "threshold" : dial.field, label: dial.label, range: [dial.min || dial.step, dial.max] });
  if (!fixed)
    all.push(
      settings.weights === "same"
        ? { value: "weights", label: "Weight of every edge", range: [0, 1] }
        : { value: "strength", label: "Strength of every tie", range: [0, 1] },
    );
  if (choosing && !settings.costs) all.push({ value: "k", label: "Seeds (k)", range: [1, Math.min(10, open)] });
  if (choosing && settings.costs) all.push({ value: "budget", label: "Budget", range: [5, 50] });
  if (settings.cap) all.push({ value: "cap", label: "Cap", range: [1, 2 * settings.cap] });
  for (const { name, label, min, max, default: usual } of catalog.find((entry) => entry.name === source.split(",")[0])
    ?.parameters ?? []) {
    if (name !== "rng")
      all.push({
        value: name,
        label: `Network: ${label.toLowerCase()}`,
        range: [Math.max(min, usual / 4), Math.min(max, 2 * usual)],
        generated: true,
      });
  }
  return all;
}

/** The height of the element that the returned ref is given to. */
function useHeight() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [height, setHeight] = useState(300);
  useLayoutEffect(() => {
    const watching = new ResizeObserver(([{ contentRect }]) => setHeight(contentRect.height));
    if (box.current) watching.observe(box.current);
    return () => watching.disconnect();
  }, []);
  return /** @type {const} */ ([box, height]);
}

/** @param {PageProps} props */
export function Sweep({ lab: { settings, set }, aiming, limit, pages, controls }) {
  const { edges, nodes } = useNetwork();
  const { seeds, immunized, network: named } = useScenario();
  const seeding = settings.seeding === "yours" && seeds.length === 0 ? "best" : settings.seeding;
  const parameters = parametersOf(settings, named.source ?? "", nodes - immunized.length, seeding !== "yours");
  const parameter = parameters.find(({ value }) => value === settings.parameter) ?? parameters[0];
  const rangeKey = parameter.value === "threshold" ? settings.model : parameter.value;
  const [from, to] = settings.ranges[rangeKey] ?? parameter.range;
  const request = {
    ...aiming,
    ...(seeding === "yours" ? { seeds } : { ...limit, method: /** @type {"best"} */ (seeding) }),
    ...(parameter.generated && { network: named.source }),
    parameter: parameter.value,
    from,
    to,
    steps: settings.steps,
    runs: runsOn(edges, 1e6),
  };
  const task = useOp("sweep", request);
  const sweep = { ...task, last: task.last?.parameter === parameter.value ? task.last : undefined };
  const rows = sweep.result?.points.map((point) => [
    point.value,
    point.mean,
    point.stderr,
    point.low,
    point.high,
    point.runs,
    point.seeds,
  ]);
  const save =
    rows &&
    (() =>
      downloadCSV("sweep.csv", [parameter.value, "mean", "stderr", "low", "high", "runs", "seeds"], rows, {
        network: named.title,
        ...request,
      }));
  useExport("Sweep (CSV)", save);
  const [box, height] = useHeight();
  const measured = settings.values || settings.cap ? "Worth" : "Reached";

  /** @param {SweepResult} result */
  const chart = ({ points }) => {
    /** @param {"value" | "mean" | "low" | "high"} name */
    const column = (name) => points.map((point) => point[name]);
    return html`<${Chart} title=${`${measured} on average, with 95% intervals`} height=${Math.max(120, height - 24)}
      x=${{ label: parameter.label, min: Math.min(from, to, ...column("value")), max: Math.max(from, to, ...column("value")) }} y=${{ label: measured }}
      series=${[{ kind: "both", strong: true, x: column("value"), y: column("mean"), low: column("low"), high: column("high"), color: "best" }]} />`;
  };
  /** @param {SweepResult} result */
  const told = (result) => {
    const { points } = result;
    const [least, most] = [
      points.reduce((a, b) => (b.mean < a.mean ? b : a)),
      points.reduce((a, b) => (b.mean > a.mean ? b : a)),
    ];
    const runs = Math.max(...points.map((point) => point.runs));
    return html`<p><b>The spread ranges from ${number(least.mean)} to ${number(most.mean)}.</b> It is least at ${number(least.value)} and greatest at ${number(most.value)}.</p>
      <${Table} label="The sweep" header=${[parameter.label, measured, "95%"]}
        rows=${points.map((point) => [point.value, point.mean, point.runs > 0 ? margin({ interval: [point.low, point.high] }) : "exact"])} />
      ${runs > 0 && html`<p class="note">Every value meets the same ${count(runs, "run")}.${result.partial && !sweep.running && " The sweep was stopped early."}</p>`}
      <div><${Button} icon=${Download} disabled=${!save} onClick=${save}>Save as CSV<//></div>
      <${OwnNotes} of=${result} />`;
  };
  const seedings = [
    { value: "best", label: "The best at each value" },
    { value: "yours", label: "Yours, from the other labs", disabled: seeds.length === 0 },
    { value: "random", label: "Random, anew for each run" },
    { value: "degree", label: METHODS.degree },
  ];
  /** @param {[number, number]} range */
  const setRange = (range) => set({ ranges: { ...settings.ranges, [rangeKey]: range } });
  const more = html`<${NumberField} label="Values" value=${settings.steps} min=${2} max=${200} whole onChange=${(/** @type {number} */ steps) => set({ steps })} />
    <${Select} label="Seeds" value=${seeding} options=${seedings} onChange=${(/** @type {string} */ value) => set({ seeding: value })} />`;
  const own = html`<${Section} title="Sweep" more=${more}>
    <${Select} label="Vary" value=${parameter.value} options=${parameters} onChange=${(/** @type {string} */ value) => set({ parameter: value })} />
    <${NumberField} label="From" value=${from} min=${0} onChange=${(/** @type {number} */ value) => setRange([value, to])} />
    <${NumberField} label="To" value=${to} min=${0} onChange=${(/** @type {number} */ value) => setRange([from, value])} />
  <//>`;
  return html`<${Workspace} question="What happens as one thing changes?" hint=${`Seeds: ${seedings.find(({ value }) => value === seeding)?.label.toLowerCase()}.`}
      controls=${controls(own)} tools=${pages} results=${html`<${Section} title="The sweep"><${Outcome} of=${sweep} waiting="Sweeping…">${told}<//><//>`}>
    <div class="race-sweep" ref=${box}>${!sweep.error && html`<${Outcome} of=${sweep} waiting="Sweeping…">${chart}<//>`}</div>
  <//>`;
}
