// Charts are SVG, so that they follow the theme, label their lines directly and export as they are.
import { scaleLinear, scaleLog } from "d3-scale";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { cssColor } from "../state/theme.js";
import { number } from "./format.js";
import { html } from "./html.js";

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {number} [min] by default, y starts at 0 and x at its least value
 * @property {number} [max]
 * @property {boolean} [log]
 * @property {boolean} [whole] ticks at whole numbers only
 * @property {boolean} [tight] do not stretch y down to 0
 * @property {(value: number) => string} [format]
 */
/**
 * @typedef {object} Series
 * @property {ArrayLike<number>} y
 * @property {ArrayLike<number>} [x] by default 0, 1, 2, …
 * @property {string} [label] written at the end of the line
 * @property {string} [color] by default the next of series1 to series6
 * @property {ArrayLike<number>} [low] with `high`, a band
 * @property {ArrayLike<number>} [high]
 * @property {"line" | "dots" | "both" | "steps" | "bars" | "band"} [kind]
 * @property {number} [width] of bars, in units of x; by default 1. They are centred on x.
 * @property {(i: number) => string} [colorOf] of each bar
 * @property {boolean} [dashed]
 * @property {boolean} [strong]
 */
/** A rule across the chart at `x` or at `y`. @typedef {{ x?: number, y?: number, label?: string, color?: string, low?: boolean }} Mark */
/**
 * @typedef {object} ChartProps
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {(Series | false | undefined)[]} series
 * @property {(Mark | false | undefined)[]} [marks]
 * @property {number} [cursor] an x to point at
 * @property {(x: number) => void} [onCursor] called with the nearest x of the data on a press or drag
 * @property {number} [height]
 */

const LINE_HEIGHT = 12;
const LETTER_WIDTH = 6;

/** The data as points that the axes can hold. @param {Series} s @param {number} index @param {Axis} x @param {Axis} y */
function prepared(s, index, x, y) {
  const points = Array.from(s.y, (value, i) => ({
    i,
    x: s.x?.[i] ?? i,
    y: value,
    low: s.low?.[i] ?? value,
    high: s.high?.[i] ?? value,
  }));
  const drawable = points.filter((p) => Number.isFinite(p.x + p.y) && (!x.log || p.x > 0) && (!y.log || p.y > 0));
  return {
    ...s,
    paint: cssColor(s.color ?? `series${(index % 6) + 1}`),
    half: s.kind === "bars" ? (s.width ?? 1) / 2 : 0,
    points: drawable,
  };
}

/** @param {Axis} axis @param {number[]} values @param {[number, number]} range @param {number} tickCount @param {boolean} upright */
function scaleOf(axis, values, range, tickCount, upright) {
  const usable = values.filter((value) => Number.isFinite(value) && (!axis.log || value > 0));
  if (usable.length === 0 || (upright && !axis.log && !axis.tight)) usable.push(axis.log ? 1 : 0);
  const least = axis.min ?? usable.reduce((a, b) => Math.min(a, b));
  const most = axis.max ?? usable.reduce((a, b) => Math.max(a, b));
  const scale = (axis.log ? scaleLog() : scaleLinear())
    .domain([least, most > least ? most : axis.log ? least * 10 : least + 1])
    .range(range);
  if (upright && !axis.log) scale.nice(tickCount).domain([axis.min ?? scale.domain()[0], axis.max ?? scale.domain()[1]]);
  let ticks = scale.ticks(tickCount).filter((tick) => !axis.whole || Number.isInteger(tick));
  if (axis.log && ticks.length > tickCount + 1) {
    const leading = (/** @type {string} */ digits) => ticks.filter((tick) => digits.includes(tick.toExponential()[0]));
    ticks = leading("125").length <= tickCount + 1 ? leading("125") : leading("1");
  }
  /** @param {number} value */
  const brief = (value) =>
    Math.abs(value) >= 1e6 ? `${number(value / 1e6)}M` : Math.abs(value) >= 1e4 ? `${number(value / 1e3)}k` : number(value);
  return {
    at: (/** @type {number} */ value) => Math.round(10 * scale(value)) / 10,
    invert: scale.invert,
    ticks,
    format: axis.format ?? brief,
  };
}

/** Moves labels apart until none overlap. @param {number[]} wanted @param {number} bottom */
function spreadOut(wanted, bottom) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  order.reduce((above, i) => (placed[i] = Math.max(placed[i], above + LINE_HEIGHT)), 0);
  order.reduceRight((below, i) => (placed[i] = Math.min(placed[i], below - LINE_HEIGHT)), bottom + LINE_HEIGHT);
  return placed;
}

function useWidth() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [width, setWidth] = useState(250);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width || 250));
    if (box.current) resizing.observe(box.current);
    return () => resizing.disconnect();
  }, []);
  return /** @type {const} */ ([box, width]);
}

/** Lines, bands, dots and bars on one pair of axes. @param {ChartProps} props */
export function Chart({ title, x, y, series, marks = [], cursor, onCursor, height = 170 }) {
  const [box, width] = useWidth();
  const [pointed, setPointed] = useState(/** @type {number | undefined} */ (undefined));
  const clip = useId();
  const all = series.flatMap((s, i) => (s ? [prepared(s, i, x, y)] : [])).filter((s) => s.points.length > 0);
  const rules = /** @type {Mark[]} */ (marks.filter(Boolean));
  const named = all.filter((s) => s.label);
  const [top, bottom] = [20, height - 32];
  const ys = all.flatMap((s) => s.points.flatMap((p) => [p.low, p.y, p.high]));
  const up = scaleOf(
    y,
    [...ys, ...rules.map((rule) => rule.y ?? NaN)],
    [bottom, top],
    Math.max(2, Math.floor(height / 48)),
    true,
  );
  const left = 8 + LETTER_WIDTH * Math.max(1, ...up.ticks.map((tick) => up.format(tick).length));
  const right = width - Math.min(0.36 * width, 10 + 5.7 * Math.max(0, ...named.map((s) => s.label?.length ?? 0)));
  const xs = all.flatMap((s) => s.points.flatMap((p) => [p.x - s.half, p.x + s.half]));
  const across = scaleOf(
    x,
    [...xs, ...rules.map((rule) => rule.x ?? NaN)],
    [left, right],
    Math.max(2, Math.floor((right - left) / 52)),
    false,
  );
  const labelYs = spreadOut(
    named.map((s) => up.at(s.points[s.points.length - 1].y)),
    bottom,
  );

  /** @param {PointerEvent} event */
  function onPointer(event) {
    const at = event.clientX - (box.current?.getBoundingClientRect().left ?? 0);
    let nearest = /** @type {number | undefined} */ (undefined);
    for (const p of all.flatMap((s) => s.points)) {
      if (nearest === undefined || Math.abs(across.at(p.x) - at) < Math.abs(across.at(nearest) - at)) nearest = p.x;
    }
    setPointed(nearest);
    if (event.buttons && nearest !== undefined) onCursor?.(nearest);
  }
  const readings = all.flatMap((s) =>
    s.points.filter((p) => p.x === pointed).map((p) => ({ s, value: (y.format ?? number)(p.y) })),
  );

  /** @param {Mark} mark @param {number} i */
  function rule({ x: atX, y: atY, label, color = "muted" }, i) {
    const style = { stroke: cssColor(color) };
    const ink = { fill: cssColor(color) };
    if (atX === undefined) {
      const level = up.at(atY ?? 0);
      return html`<path class="rule" d="M${left} ${level}H${right}" style=${style} /><text class="halo" x=${left + 4} y=${level - 4} style=${ink}>${label}</text>`;
    }
    const late = across.at(atX) > (left + right) / 2;
    return html`<path class="rule" d="M${across.at(atX)} ${top}V${bottom}" style=${style} />
      <text class="halo" x=${across.at(atX) + (late ? -4 : 4)} y=${rules[i].low ? bottom - 5 - LINE_HEIGHT * i : top + 9 + LINE_HEIGHT * i} text-anchor=${late ? "end" : "start"} style=${ink}>${label}</text>`;
  }

  return html`<figure class="chart" ref=${box}>
    <figcaption>${title}</figcaption>
    <svg width=${width} height=${height} role="img" aria-label=${`${title}: ${y.label} against ${x.label}`}
        onPointerMove=${onPointer} onPointerDown=${onPointer} onPointerLeave=${() => setPointed(undefined)}>
      <clipPath id=${clip}><rect x=${left - 4} y=${top - 4} width=${Math.max(0, right - left + 8)} height=${bottom - top + 8} /></clipPath>
      <text x="0" y="10">${y.label}</text>
      ${up.ticks.map((tick) => html`<path class="grid" d="M${left} ${up.at(tick)}H${right}" /><text x=${left - 5} y=${up.at(tick) + 3.5} text-anchor="end">${up.format(tick)}</text>`)}
      ${across.ticks.map((tick) => html`<text x=${across.at(tick)} y=${bottom + 14} text-anchor="middle">${across.format(tick)}</text>`)}
      <text x=${(left + right) / 2} y=${height - 3} text-anchor="middle">${x.label}</text>
      <g clip-path="url(#${clip})">${all.map((s) => marksOf(s, across.at, (value) => (y.log && value <= 0 ? bottom : up.at(value))))}</g>
      ${rules.map(rule)}
      ${[cursor, pointed].map((at) => at !== undefined && html`<path class="cursor" d="M${across.at(at)} ${top}V${bottom}" />`)}
      ${named.map((s, i) => html`<text class="name" x=${right + 6} y=${labelYs[i] + 3.5} style=${{ fill: s.paint }}>${s.label}</text>`)}
    </svg>
    ${
      pointed !== undefined &&
      html`<div class=${across.at(pointed) > width / 2 ? "reading" : "reading right"}>
        <b>${x.label}: ${(x.format ?? number)(pointed)}</b>
        ${readings.map(({ s, value }) => html`<span style=${{ color: s.label && s.paint }}>${s.label ?? y.label}: ${value}</span>`)}
      </div>`
    }
  </figure>`;
}

/** @param {ReturnType<typeof prepared>} s @param {(x: number) => number} px @param {(y: number) => number} py */
function marksOf({ points, paint, kind = "line", half, low, dashed, strong, colorOf }, px, py) {
  if (kind === "bars") {
    return points.map((p) => {
      const span = px(p.x + half) - px(p.x - half);
      const gap = span > 3 ? Math.min(0.15 * span, 4) : 0;
      return html`<rect x=${px(p.x - half) + gap / 2} width=${span - gap} y=${Math.min(py(p.y), py(0))} height=${Math.abs(py(0) - py(p.y))}
        style=${{ fill: colorOf ? cssColor(colorOf(p.i)) : paint }} />`;
    });
  }
  const line = points.map((p, i) =>
    i > 0 && kind === "steps" ? `H${px(p.x)}V${py(p.y)}` : `${i ? "L" : "M"}${px(p.x)} ${py(p.y)}`,
  );
  const band = low && [...points.map((p) => [px(p.x), py(p.high)]), ...points.toReversed().map((p) => [px(p.x), py(p.low)])];
  const stroke = { stroke: paint, strokeWidth: strong ? 2.6 : 1.7, strokeDasharray: dashed ? "4 3" : undefined };
  const dotted = kind === "dots" || kind === "both" || points.length === 1;
  return html`${band && html`<polygon points=${band.join(" ")} style=${{ fill: paint, fillOpacity: 0.16 }} />`}
    ${kind !== "dots" && kind !== "band" && html`<path class="line" d=${line.join("")} style=${stroke} />`}
    ${dotted && points.map((p) => html`<circle cx=${px(p.x)} cy=${py(p.y)} r=${points.length > 200 ? 1.4 : 2.6} style=${{ fill: paint }} />`)}`;
}

/** The series of an engine's histogram, whose bin i counts the whole values from `start + i * width` on. @param {{ start: number, width: number, counts: ArrayLike<number> }} histogram @returns {Series} */
export function histogramSeries({ start, width, counts }, color = "other") {
  const total = Array.from(counts).reduce((sum, n) => sum + n, 0) || 1;
  return {
    kind: "bars",
    color,
    width,
    x: Array.from(counts, (_, i) => start + i * width + (width - 1) / 2),
    y: Array.from(counts, (n) => n / total),
  };
}

/** The values and band of a list of the engine's estimates. @param {{ mean: number, interval: [number, number] }[]} estimates */
export function estimateSeries(estimates) {
  return { y: estimates.map((e) => e.mean), low: estimates.map((e) => e.interval[0]), high: estimates.map((e) => e.interval[1]) };
}
