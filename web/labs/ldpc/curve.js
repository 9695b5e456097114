// How often words are lost at each level of noise, beside the threshold.
import { useState } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { awaiting, useRested } from "../../messages/parts.js";
import { Button } from "../../ui/buttons.js";
import { Chart, estimateSeries } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { downloadCSV, useExport } from "../../ui/files.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome } from "../../ui/results.js";

/** @import { ErrorCurveResult } from "../../generated/operations.js" */

/** About this many bits are sent at each level, which takes a few seconds in all. */
const BITS_SENT = 120_000;
const SHORT = 200;

/** @param {{ link: import("./link.js").Link, bits: number }} props */
export function ErrorCurve({ link, bits }) {
  const { code, decoding, noise, channel, file } = link;
  const [tenfoldFor, setTenfoldFor] = useState(0);
  const effort = tenfoldFor === bits ? 10 : 1;
  const words = effort * Math.max(3, Math.min(50, Math.round(BITS_SENT / bits)));
  const rested = useRested({ ...code, ...decoding, file: undefined, words });
  const own = useOp("errorcurve", rested && { ...code, ...decoding, words }, { network: null });
  const compared = rested && !file && bits >= 4 * SHORT;
  const short = useOp("errorcurve", compared && { ...link.randomCode(SHORT), ...decoding, words: 50 * effort }, {
    network: null,
  });

  /** @param {ErrorCurveResult} curve */
  const save = ({ points, ...facts }) =>
    downloadCSV(
      "errors.csv",
      ["noise", "word errors", "low", "high", "bit errors", "undetected"],
      points.map((p) => [p.noise, p.wordErrors.mean, ...p.wordErrors.interval, p.bitErrors.mean, p.undetected]),
      facts,
    );
  const measured = own.result;
  useExport("Error curve (CSV)", measured && (() => save(measured)));

  /** @param {ErrorCurveResult} curve */
  const seriesOf = ({ points }) => ({ x: points.map((p) => p.noise), ...estimateSeries(points.map((p) => p.wordErrors)) });
  const other = short.result ?? short.partial;
  /** @param {ErrorCurveResult} curve */
  function chart(curve) {
    const { limit, bitDegree, checkDegree } = curve;
    const threshold = curve.threshold && Number(curve.threshold.toFixed(4));
    const marks = [
      threshold && { x: threshold, label: `Threshold ${threshold}`, color: "ink", low: true },
      { x: limit, label: `Shannon ${number(limit, 3)}`, low: true },
      noise > limit / 3 && noise < 1.5 * limit && { x: noise, label: "Now", color: "you" },
    ];
    const series = [
      other && { ...seriesOf(other), low: undefined, high: undefined, color: "series6", dashed: true },
      { ...seriesOf(curve), color: "series1", kind: "both", strong: true },
    ];
    return html`<p>
        ${threshold && html`Long (${bitDegree},${checkDegree}) codes heal below <b>${threshold}</b> and fail above it. `}No code with this much parity is reliable above ${number(limit, 3)}.
      </p>
      <${Chart} title=${`Words of ${number(curve.bits)} bits that do not heal`} height=${200} x=${{ label: channel.noise }} y=${{ label: "Share of words", max: 1, format: percent }} marks=${marks}
        series=${series} onCursor=${(/** @type {number} */ at) => link.set({ [channel.value]: at }, "curve")} />
      <p class="note">${count(curve.words, "word")} at each level, with 95% intervals.${other && ` The gentler, grey slope is a code of ${other.bits} bits.`}</p>
      ${effort === 1 && html`<${Button} onClick=${() => setTenfoldFor(bits)}>Send ten times as many<//>`}`;
  }
  return html`<${Section} title="The threshold"><${Outcome} of=${awaiting(own, rested)}>${chart}<//><//>`;
}
