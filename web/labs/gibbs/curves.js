// What an Ising model does in equilibrium: its order against temperature, and the decay of correlation.
import { useState } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { awaiting, useRested } from "../../messages/parts.js";
import { Button } from "../../ui/buttons.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome } from "../../ui/results.js";

/** @import { CorrelationsResult, MagnetizationResult } from "../../generated/operations.js" */

/** The curves of a lattice are measured on one of at most this side, in about a second. */
const SIDE = 24;
/** A network with more edges is measured only on request. */
const QUICK_EDGES = 3000;
const NETWORK_TEMPERATURES = [0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12];
const LATTICE_TEMPERATURES = [1.5, 1.9, 2.1, 2.2, 2.27, 2.35, 2.5, 2.75, 3, 3.5, 4];
const SWEEPS = 20;

/** @param {{ model: import("./model.js").Model }} props */
export function Curves({ model }) {
  const { lattice, settings, on } = model;
  const [asked, setAsked] = useState(/** @type {unknown} */ (null));
  const wanted = Boolean(lattice) || model.edges <= QUICK_EDGES || asked === model.subject;
  const side = lattice && Math.min(lattice, SIDE);
  const measured = { ...model.request, lattice: side, sweeps: SWEEPS };
  const unit = Math.max(0.1, Math.abs(settings.coupling));
  const temperatures = (lattice ? LATTICE_TEMPERATURES : NETWORK_TEMPERATURES).map((t) => Number((t * unit).toFixed(3)));
  const anyTemperature = { ...measured, temperature: undefined, temperatures };
  const orderRested = useRested({ ...anyTemperature, file: undefined });
  const decayRested = useRested({ ...measured, file: undefined });
  const order = useOp("magnetization", wanted && orderRested && anyTemperature, on);
  const decay = useOp("correlations", wanted && decayRested && { ...measured, reach: 10 }, on);

  /** @param {string} name @param {string[]} header @param {({ mean: number, interval: number[] } & Record<string, any>)[] | undefined} points @param {object} request */
  const saver = (name, [x, theory], points, request) =>
    points &&
    (() =>
      downloadCSV(
        name,
        [x, "mean", "low", "high", theory],
        points.map((p) => [p[x], p.mean, ...p.interval, p[theory]]),
        { ...request, file: model.file?.name },
      ));
  useExport(
    "Order against temperature (CSV)",
    saver("order.csv", ["temperature", "infinite"], order.result?.points, anyTemperature),
  );
  useExport("Correlations (CSV)", saver("correlations.csv", ["distance", "tree"], decay.result?.points, measured));

  if (!wanted) {
    return html`<${Section} title="In the long run">
      <p>With ${count(model.edges, "edge")}, the curves of order and correlation take a while.</p>
      <${Button} onClick=${() => setAsked(model.subject)}>Measure them<//>
    <//>`;
  }
  const here = side ? `${side} × ${side}` : "Measured";
  return html`<${Section} title="In the long run">
    <${Outcome} of=${awaiting(order, orderRested)}>${(/** @type {MagnetizationResult} */ result) => html`<${Order} result=${result} here=${here} model=${model} />`}<//>
    <${Outcome} of=${awaiting(decay, decayRested)}>${(/** @type {CorrelationsResult} */ result) => html`<${Decay} result=${result} here=${here} />`}<//>
    <p class="note">Bands are 95% intervals over 16 chains, which also flip whole clusters so as to settle quickly.</p>
  <//>`;
}

/** @param {{ result: MagnetizationResult, here: string, model: import("./model.js").Model }} props */
function Order({ result: { points, critical }, here, model }) {
  const { temperature } = model.settings;
  const x = points.map((point) => point.temperature);
  const verdict = critical && temperature < critical ? "below the critical" : "above the critical";
  const consequence = critical && temperature < critical ? "one side wins in the end" : "neither side wins";
  const series = [
    { x, ...estimateSeries(points), label: here, kind: "both" },
    critical && { x, y: points.map((point) => point.infinite ?? 0), label: "Endless", color: "series6", dashed: true },
  ];
  const marks = [
    critical && { x: critical, label: `Critical ${number(critical, 3)}` },
    temperature < 2 * x[x.length - 1] && { x: temperature, label: "Now", color: "you" },
  ];
  return html`${critical && html`<p>At ${temperature}, ${verdict} ${number(critical, 3)}, ${consequence} on an endless lattice.</p>`}
    <${Chart} title="Order against temperature" height=${150} x=${{ label: "Temperature" }} y=${{ label: "|Mean spin|", max: 1 }} series=${series} marks=${marks}
      onCursor=${(/** @type {number} */ at) => model.set({ temperature: at }, "order")} />`;
}

/** @param {{ result: CorrelationsResult, here: string }} props */
function Decay({ result: { points }, here }) {
  const far = points.at(-1);
  if (!far) return html`<p>No two spins are joined, so none is correlated.</p>`;
  const x = points.map((point) => point.distance);
  const series = [
    { x, ...estimateSeries(points), label: here, kind: "both" },
    far.tree !== undefined && { x, y: points.map((point) => point.tree), label: "On a tree", color: "series6", dashed: true },
  ];
  return html`<p>Spins ${count(far.distance, "edge")} apart have a correlation of ${number(far.mean, 2)}.</p>
    <${Chart} title="The decay of correlation" height=${150} x=${{ label: "Distance", whole: true }} y=${{ label: "Mean product of two spins", max: 1 }} series=${series} />`;
}
