// The three pictures of a set system: the weighted grid, a table of memberships, and the network of the reduction.
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { EDGE, fontOf, NODE } from "../../canvas/scene.js";
import { Surface } from "../../canvas/surface.js";
import { sketch } from "../../state/network.js";
import { color } from "../../state/theme.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";

/** @import { Point, View } from "../../canvas/surface.js" */
/**
 * @typedef {object} Picture
 * @property {import("../../generated/operations.js").GreedyProofResult} result
 * @property {number[]} taken the items chosen so far
 * @property {number[] | undefined} gains what each item would add to them
 * @property {string} tint
 * @property {(item: number) => void} onItem
 */

const UNIT = { left: 0, top: 0, right: 1, bottom: 1 };

/** The elements that the taken sets hold. @param {Picture} picture */
const coveredBy = ({ result, taken }) => new Set(taken.flatMap((x) => result.system?.members[x] ?? []));

/** A gain in few letters. @param {number} gain */
const brief = (gain) =>
  `+${gain < 1e4 ? number(gain) : gain.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })}`;

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number[]} at x, y and the most width @param {string} name @param {CanvasTextAlign} align */
function write(context, text, [x, y, room], name, align = "center") {
  Object.assign(context, { fillStyle: color(name), textAlign: align, textBaseline: "middle" });
  context.fillText(text, x, y, room);
}

/** Greedy's worst case. A cell's area is its weight. @param {Picture} picture */
export function Grid(picture) {
  const { result, taken, gains, tint, onItem } = picture;
  const { k, optimum } = result;
  const weights = result.system?.weights ?? [];
  /** @param {View} view */
  function layout({ width, height, weight }) {
    const [left, top] = [58 * weight, 40 * weight];
    const edges = [left];
    for (let column = 0; column <= k; column++) edges.push(edges[column] + ((width - 12 - left) * k * weights[column]) / optimum);
    return { left, top, edges, pitch: (height - 12 - top) / k };
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  function draw(context, view) {
    const { left, top, edges, pitch } = layout(view);
    const covered = coveredBy(picture);
    context.font = fontOf(11.5 * view.weight);
    for (const [cell, weight] of weights.entries()) {
      const [column, y] = [cell % (k + 1), top + Math.floor(cell / (k + 1)) * pitch];
      const [x, wide] = [edges[column], edges[column + 1] - edges[column]];
      if (weight === 0) continue;
      context.fillStyle = color(covered.has(cell) ? tint : "line");
      context.fillRect(x + 1, y + 1, wide - 2, pitch - 2);
      if (k <= 5) write(context, number(weight), [x + wide / 2, y + pitch / 2, wide - 4], covered.has(cell) ? "node" : "ink");
    }
    /** @param {number} item @param {string} name @param {number[]} at @param {boolean} stacked */
    const heading = (item, name, [x, y, room], stacked) => {
      const note = taken.includes(item) ? "✓" : gains ? brief(gains[item]) : "";
      if (stacked) write(context, name, [x, y - 7 * view.weight, room], "muted");
      write(context, note, [x, stacked ? y + 7 * view.weight : y, room], taken.includes(item) ? tint : "ink");
    };
    for (let i = 0; i < k; i++) {
      const wide = edges[i + 1] - edges[i];
      heading(i, wide > 36 ? `col ${i + 1}` : `${i + 1}`, [edges[i] + wide / 2, top / 2, wide - 2], true);
      heading(k + i, `row ${i + 1}`, [left / 2, top + (i + 0.5) * pitch, left - 6], pitch > 28);
    }
  }

  /** A tap in the first k columns means that column, and any other its row. @param {Point} point */
  function onTap({ left, top, view }) {
    const grid = layout(view);
    const [column, row] = [grid.edges.findLastIndex((edge) => edge <= left), Math.floor((top - grid.top) / grid.pitch)];
    if (column >= 0 && column < k) onItem(column);
    else if (row >= 0 && row < k) onItem(k + row);
  }
  return html`<${Surface} fixed bounds=${UNIT} draw=${draw} onTap=${onTap} cursor="pointer"
    label=${`A grid of ${k} rows and ${k + 1} columns. The results list the same sets as buttons.`} />`;
}

/** A row for each set, with a dot under each of its elements. @param {Picture} picture */
export function Memberships(picture) {
  const { result, taken, gains, tint, onItem } = picture;
  const { sets = [], elements = [], members = [] } = result.system ?? {};
  const top = 30;
  /** @param {View} view */
  const pitchOf = ({ height, weight }) => Math.min(56 * weight, (height - top - 8) / sets.length);

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  function draw(context, view) {
    const [left, right, pitch] = [44 * view.weight, view.width - 40 * view.weight, pitchOf(view)];
    const across = (right - left) / elements.length;
    const covered = coveredBy(picture);
    context.font = fontOf(Math.min(12 * view.weight, 0.66 * across));
    for (const [j, name] of elements.entries()) {
      if (across >= 12)
        write(context, name, [left + (j + 0.5) * across, top / 2 + 3, across - 2], covered.has(j) ? tint : "muted");
      context.globalAlpha = 0.13;
      context.fillStyle = color(tint);
      if (covered.has(j)) context.fillRect(left + j * across, top, across, pitch * sets.length);
      context.globalAlpha = 1;
    }
    context.font = fontOf(Math.min(12 * view.weight, pitch));
    for (const [x, name] of sets.entries()) {
      const [y, chosen] = [top + (x + 0.5) * pitch, taken.includes(x)];
      context.fillStyle = color(chosen ? tint : "line");
      context.fillRect(left, y - 0.75, right - left, 1.5);
      for (const j of members[x]) {
        context.fillStyle = color(chosen ? tint : covered.has(j) ? "edge" : "ink");
        context.beginPath();
        context.arc(left + (j + 0.5) * across, y, Math.max(1, Math.min(9, 0.32 * across, 0.32 * pitch)), 0, 2 * Math.PI);
        context.fill();
      }
      write(context, name, [left - 8, y, left - 12], chosen ? tint : "ink", "right");
      write(
        context,
        chosen ? "✓" : gains ? brief(gains[x]) : "",
        [right + 8, y, 32 * view.weight],
        chosen ? tint : "ink",
        "left",
      );
    }
  }

  /** @param {Point} point */
  function onTap(point) {
    const row = Math.floor((point.top - top) / pitchOf(point.view));
    if (row >= 0 && row < sets.length) onItem(row);
  }
  return html`<${Surface} fixed bounds=${UNIT} draw=${draw} onTap=${onTap} cursor="pointer"
    label=${`${sets.length} sets of ${elements.length} elements. The results list the sets as buttons.`} />`;
}

/** Sets above, elements below, and a sure arc from each set to its elements. @param {Picture} picture */
export function Reduction(picture) {
  const { result, taken, gains, onItem } = picture;
  const { sets = [], elements = [], members = [] } = result.system ?? {};
  const network = useMemo(() => {
    /** @param {string[]} names */
    const spaced = (names) => names.map((_, i) => (100 * (i + 0.5)) / names.length);
    return sketch({
      ids: result.items,
      x: [...spaced(sets), ...spaced(elements)],
      y: [...sets.map(() => 0), ...elements.map(() => 55)],
      from: members.flatMap((list, x) => list.map(() => x)),
      to: members.flatMap((list) => list.map((j) => sets.length + j)),
      directed: true,
    });
  }, [JSON.stringify(result.system)]);
  const covered = coveredBy(picture);
  const look = {
    node: (/** @type {number} */ v) => (taken.includes(v) ? NODE.seed : covered.has(v - sets.length) ? NODE.active : undefined),
    edge: (/** @type {number} */ e) => (taken.includes(network.from[e]) ? EDGE.carried : undefined),
    label: (/** @type {number} */ v) => `${network.ids[v]}${gains?.[v] && v < sets.length ? ` ${brief(gains[v])}` : ""}`,
  };
  return html`<${NetworkView} bare network=${network} look=${look} onNode=${onItem} label="Sets and their elements"
    describe=${(/** @type {number} */ v) => (gains ? `As a seed it would add ${number(gains[v])}.` : "")} />`;
}
