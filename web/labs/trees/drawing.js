// Trees with the root on the left and a row for each leaf. Zooming spreads the rows, and keeps the width.
import { useState } from "preact/hooks";
import { useCamera } from "../../canvas/camera.js";
import { EDGE, fontOf } from "../../canvas/scene.js";
import { Surface } from "../../canvas/surface.js";
import { color } from "../../state/theme.js";
import { html } from "../../ui/html.js";

/** @import { EdgeStyle } from "../../canvas/scene.js" */
/** @import { View } from "../../canvas/surface.js" */
/** @import { TreeDrawing } from "../../generated/operations.js" */
/** Across, from 0 at the root to 1, and the row. @typedef {[number, number]} Place */

export const BRANCH = {
  plain: { color: "outline", width: 1.6 },
  faded: { ...EDGE.plain, width: 1.6 },
  wrong: { color: "bad", width: 2.6, dash: [5, 3] },
};

const LONGEST_NAME = 24;
/** In pixels. Rows that are closer get no names. */
const LEAST_ROW = 8;

/** @param {string} name */
const shortened = (name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name);

/** The brushes for one frame. */
export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {View} view @param {string[]} names @param {number} share of the width that is the tree's */
  constructor(context, view, names, share) {
    this.context = context;
    this.view = view;
    this.names = names;
    /** The height of a row. */
    this.row = view.scale;
    this.size = Math.min(12 * view.weight, this.row + 1);
    this.left = 16;
    const letters = Math.max(...names.map((name) => shortened(name).length));
    this.right = share * view.width - 20 - Math.min(0.4 * share * view.width, 6.6 * view.weight * letters);
  }

  /** @param {Place} place */
  at([across, row]) {
    return [this.left + across * (this.right - this.left), this.view.y(row)];
  }

  /** @param {number[][]} points on the screen @param {EdgeStyle} style */
  stroke(points, { color: name = "outline", width = 1.6, dash = [], alpha = 1 }) {
    const { context } = this;
    context.save();
    const lineWidth = width * this.view.weight * Math.min(1, 0.45 + this.row / 16);
    Object.assign(context, { strokeStyle: color(name), lineWidth, globalAlpha: alpha, lineJoin: "round" });
    context.setLineDash(dash);
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.stroke();
    context.restore();
  }

  /** An elbow from a parent to its child, or the first `part` of it. @param {Place} parent @param {Place} child @param {EdgeStyle} style */
  branch(parent, child, style, part = 1, shift = 0) {
    const [[x0, y0], [x1, y1]] = [this.at(parent), this.at(child)];
    const points = [
      [x0, y0],
      [x0, y0 + Math.min(1, 3 * part) * (y1 - y0)],
    ];
    if (part > 1 / 3) points.push([x0 + (1.5 * part - 0.5) * (x1 - x0), y1]);
    this.stroke(
      points.map(([x, y]) => [x + shift, y + shift]),
      style,
    );
  }

  /** @param {Place} place @param {string} name a colour @param {{ radius?: number, hollow?: boolean, square?: boolean }} [options] */
  dot(place, name, { radius = Math.min(3.2, this.row / 3), hollow = false, square = false } = {}) {
    const [{ context }, [x, y], r] = [this, this.at(place), radius * this.view.weight];
    context.save();
    Object.assign(context, { fillStyle: color(name), strokeStyle: color(name), lineWidth: 2 });
    context.beginPath();
    if (square) context.rect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
    else context.arc(x, y, r, 0, 2 * Math.PI);
    if (hollow) context.stroke();
    else context.fill();
    context.restore();
  }

  /** @param {string} text @param {number} x @param {number} y @param {{ color?: string, bold?: boolean, align?: CanvasTextAlign, size?: number }} [options] */
  write(text, x, y, { color: name = "muted", bold = false, align = "left", size = this.size } = {}) {
    Object.assign(this.context, { font: fontOf(size, bold), fillStyle: color(name), textAlign: align, textBaseline: "middle" });
    this.context.fillText(text, x, y);
  }

  /** Names a leaf if there is room, and a `strong` one always. @param {number} leaf @param {Place} place */
  name(leaf, place, strong = false) {
    const [x, y] = this.at(place);
    if ((this.row < LEAST_ROW && !strong) || y < -10 || y > this.view.height + 10) return;
    this.write(shortened(this.names[leaf]), x + 10, y, strong ? { color: "ink", bold: true, size: 12 * this.view.weight } : {});
  }
}

/** Where each node is when edges are drawn to their lengths. @param {TreeDrawing} tree @returns {Place[]} */
export function placesOf({ depth, row }) {
  const deepest = depth.reduce((a, b) => Math.max(a, b), 0) || 1;
  return Array.from(depth, (d, v) => [d / deepest, row[v]]);
}

/** A whole tree, with the edges marked that the tree it is compared with lacks. @param {Pen} pen @param {TreeDrawing} tree */
export function paintTree(pen, tree, marked = true) {
  const [places, unshared] = [placesOf(tree), new Set(marked ? tree.unshared : [])];
  for (const [v, parent] of tree.parent.entries()) {
    if (parent >= 0) pen.branch(places[parent], places[v], unshared.has(v) ? BRANCH.wrong : BRANCH.plain);
    if (v < tree.names.length) pen.name(v, places[v]);
  }
}

const STEPS = /** @type {Record<string, number>} */ ({ ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity });

/**
 * With `onLeaf`, a tap acts on the leaf in its row, and so does Enter on the one that the arrow keys have reached.
 * @param {{ tree?: TreeDrawing, paint: (pen: Pen, tree: TreeDrawing) => void, share?: number, onLeaf?: (name: string) => void, chosen?: string[], label: string }
 *   & Partial<import("../../canvas/surface.js").SurfaceProps>} props
 */
export function TreeView({ tree, paint, share = 1, onLeaf, chosen = [], label, ...rest }) {
  const camera = useCamera();
  const [focus, setFocus] = useState(-1);
  if (!tree) return null;
  const rows = tree.names.length;
  /** @param {number} row */
  const leafIn = (row) => tree.row.subarray(0, rows).indexOf(row);
  const focused = tree.names[leafIn(focus)];

  /** @param {import("../../canvas/surface.js").Point} point */
  function onTap({ y }) {
    setFocus(-1);
    if (leafIn(Math.round(y)) >= 0) onLeaf?.(tree?.names[leafIn(Math.round(y))] ?? "");
  }
  /** @param {KeyboardEvent} event @param {View} view */
  function onKey({ key }, view) {
    if (STEPS[key]) {
      const row = Math.max(0, Math.min(rows - 1, focus + STEPS[key]));
      if (view.y(row) < 10 || view.y(row) > view.height - 10) camera.moveTo({ y: row });
      setFocus(row);
    } else if (key === "Enter" && focused) onLeaf?.(focused);
    else if (key === "Escape" && focused) setFocus(-1);
    else return false;
    return true;
  }
  /** @param {CanvasRenderingContext2D} context @param {View} view */
  const draw = (context, view) => {
    const pen = new Pen(context, view, tree.names, share);
    paint(pen, tree);
    if (!focused || view.exporting) return;
    const place = placesOf(tree)[leafIn(focus)];
    pen.dot(place, "accent", { radius: 8, hollow: true });
    if (pen.row < LEAST_ROW) pen.name(leafIn(focus), place, true);
  };
  return html`<${Surface} bounds=${{ left: 0, right: 0, top: 0, bottom: Math.max(1, rows - 1) }} fixed=${rows <= 24} camera=${camera} draw=${draw} ...${rest}
      label=${`${label}. The up and down arrows visit its leaves${onLeaf ? ", and Enter chooses one" : ""}.`} onKey=${onKey} onTap=${onTap} cursor=${onLeaf && "pointer"}>
    <p class="spoken" aria-live="polite">${focused}${chosen.includes(focused) && ", chosen"}</p>
  <//>`;
}
