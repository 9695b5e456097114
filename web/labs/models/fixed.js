// The three classic results on fixed thresholds: Granovetter's crowd, Watts's window and Morris's cohesive groups.
import { Users } from "lucide-static";
import { useOp } from "../../engine/hooks.js";
import { openNamed } from "../../state/open.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Toggle } from "../../ui/controls.js";
import { count, list, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { complain } from "../../ui/notices.js";
import { Outcome } from "../../ui/results.js";

/** @import { ModelResult, SweepResult } from "../../generated/operations.js" */
/** @import { ModelProps, ModelSettings } from "../../network/models.js" */

const CROWD = 20;
const WINDOW_NODES = 1000;

/** @param {ModelProps} props */
export function Crowd({ settings, set }) {
  const { crowd } = settings;
  if (crowd.length > 1) {
    return html`<${Toggle} label="Person 1 needs two others" value=${crowd[1] === 2} onChange=${(/** @type {boolean} */ on) => set({ crowd: crowd.with(1, on ? 2 : 1) })} />
      <${Button} onClick=${() => set({ crowd: [] })}>One threshold for all<//>`;
  }
  const models = { ...settings, values: "", chose: true, crowd: Array.from({ length: CROWD }, (_, person) => person) };
  return html`<${Button} icon=${Users} onClick=${() => openNamed(`complete,nodes=${CROWD}`, "A crowd", { labs: { models } }).catch(complain)}>Open Granovetter's crowd<//>`;
}

/** @param {{ share: number, window?: [number, number] }} props */
function Window({ share, window }) {
  const to = Math.min(40, Math.max(6, 1.4 * (window?.[1] ?? 0)));
  const request = {
    network: `erdos-renyi,nodes=${WINDOW_NODES}`,
    threshold: [share],
    parameter: "degree",
    from: 0,
    to,
    steps: 25,
    k: 1,
    runs: 100,
  };
  const sweep = useOp("sweep", { ...request, model: "watts", method: "random" }, { network: null });
  /** @param {SweepResult} result */
  const chart = ({ points }) => {
    /** @param {"mean" | "low" | "high"} column */
    const shares = (column) => points.map((point) => point[column] / WINDOW_NODES);
    return html`<${Chart} title=${`One random seed among ${number(WINDOW_NODES)} nodes`} height=${150} x=${{ label: "Mean neighbours", min: 0, max: to }}
      y=${{ label: "Reached", min: 0, max: 1, format: percent }} marks=${window?.filter((x) => x <= to).map((x) => ({ x }))}
      series=${[{ x: points.map((point) => point.value), y: shares("mean"), low: shares("low"), high: shares("high"), color: "you" }]} />`;
  };
  return html`<${Outcome} of=${sweep}>${chart}<//>`;
}

/** @param {{ model: import("../../engine/hooks.js").Task<ModelResult>, settings: ModelSettings }} props */
export function FixedTheory({ model, settings }) {
  const network = useNetwork();
  /** @param {ModelResult} result */
  const watts = ({ window, branching = 0 }) =>
    html`<p>${
      window
        ? html`In a large random network, one seed can go global only between <b>${number(window[0])} and ${number(window[1])}</b> neighbours on average. With fewer it falls apart; with more, one friend is not enough.`
        : "At these thresholds, theory gives a large random network no window with two ends."
    }</p>
      <${Window} share=${settings.watts} window=${window} />
      <p class="note">In your network, someone whom one neighbour can sway leads on to ${number(branching)} more such people. Above 1, one seed can go global.</p>`;
  /** @param {ModelResult} result */
  const morris = ({ holdouts, cohesion = 0 }) => {
    if (!holdouts) return html`<p>The seeds take over: they leave no group close enough to hold out.</p>`;
    const names = list(network.findAll(holdouts.slice(0, 5)).map(network.name).concat(holdouts.slice(5)));
    return html`<p><b>${count(holdouts.length, "node holds", "nodes hold")} out</b>: ${names}. Each has at least ${percent(cohesion)} of its neighbours on its side,
      and more than 1 − <i>q</i> is enough. Only a seed inside such a group can break it.</p>`;
  };
  const granovetter = () =>
    settings.crowd.length > 0
      ? html`<p>Everyone sees everyone, and person <i>i</i> joins once <i>i</i> others have. So 0 starts unprompted and all follow. Make person 1 a little
          more cautious, and an almost identical crowd stays still.</p>`
      : html`<p>When one neighbour is not enough, it cannot cross a lone bridge: seeds must share neighbours. A node attribute named “threshold” gives a node its own number.</p>`;
  const [title, told] = { watts: ["The cascade window", watts], morris: ["Who holds out", morris] }[settings.model] ?? [
    "Safety in numbers",
    granovetter,
  ];
  return html`<${Section} title=${title}><${Outcome} of=${model}>${told}<//><//>`;
}
