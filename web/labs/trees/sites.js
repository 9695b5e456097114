// The sites that it takes to find a tree, against its leaves, on both sides of the transition.
import { useOp } from "../../engine/hooks.js";
import { Chart } from "../../ui/chart.js";
import { Section, Select } from "../../ui/controls.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome } from "../../ui/results.js";
import { useSettings } from "../../ui/topics.js";

/** @import { Result } from "../../engine/client.js" */

const LEAVES = [8, 16, 32, 64, 128, 256];
const LARGEST = LEAVES.slice(2).map((value) => ({ value, label: `${value} leaves` }));

/** @param {Result<"sitescurve">} result */
function sitesChart({ points, threshold, trials, limit }) {
  const series = [...new Set(points.map(({ length }) => length))].map((length) => {
    const own = points.filter((point) => point.length === length && point.sites);
    return {
      label: `Edges ${length}`,
      color: length < threshold ? "series3" : "series2",
      kind: "both",
      x: own.map(({ leaves }) => leaves),
      y: own.map(({ sites }) => sites),
      low: own.map(({ fewest }) => fewest),
      high: own.map(({ most }) => most ?? limit),
    };
  });
  return html`<${Chart} title="Sites needed to find a complete tree" height=${200} x=${{ label: "Leaves", log: true }} y=${{ label: "Sites", log: true }} series=${series} />
    <p class="note">The transition 2θ² = 1 lies at edges of ${number(threshold, 4)}. Below it the best methods need sites in proportion to log n; above it, every method needs a power of n.</p>
    <p class="note">Median and range of ${trials} trees, with up to ${number(limit)} sites.</p>`;
}

/** @param {{ methods: { value: string, label: string }[], ready: boolean }} props */
export function SitesNeeded({ methods, ready }) {
  const [{ charted, largest }, , bind] = useSettings({ charted: "levels", largest: 64 });
  const request = { method: /** @type {"levels"} */ (charted), leaves: LEAVES.filter((n) => n <= largest), trials: 5 };
  const curve = useOp("sitescurve", ready && request, { network: null });
  return html`<${Section} title="The known result">
    <${Outcome} of=${curve}>${sitesChart}<//>
    <${Select} label="Method in the chart" options=${methods} ...${bind("charted")} />
    <${Select} label="Largest tree" options=${LARGEST} ...${bind("largest")} />
  <//>`;
}
