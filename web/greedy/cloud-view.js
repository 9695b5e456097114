// A point cloud on a surface.
import { useState } from "preact/hooks";
import { ARROWS, nodeAt, nodeToward } from "../canvas/picking.js";
import { addTo, Scene } from "../canvas/scene.js";
import { Surface } from "../canvas/surface.js";
import { color } from "../state/theme.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { paintCursor } from "./cursor.js";
import "./greedy.css";

/** @import { Point, View } from "../canvas/surface.js" */
/** @typedef {import("./cloud.js").Cloud["points"]} Points */

const CURSOR_STEPS = 30;

/** The colour of a cluster or a machine. @param {number} i */
export const groupColor = (i) => ["series3", "series4", "series5", "series2", "series1", "series6", "#a38a00", "#1595a3"][i % 8];

/** Paints the points as dots, in one pass for each colour. @param {Scene} scene @param {(v: number) => string | undefined} colorOf undefined leaves a point out */
export function paintDots(scene, colorOf, alpha = 1) {
  const { context, network, view } = scene;
  const room = Math.sqrt((view.width * view.height) / Math.max(1, network.nodes));
  const radius = view.weight * Math.max(0.7, Math.min(4.5, room / 10), Math.min(4.5, 0.4 * network.spacing * view.scale));
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  for (let v = 0; v < network.nodes; v++) {
    const name = colorOf(v);
    if (name && scene.visible(v)) addTo(groups, name, v);
  }
  context.save();
  context.globalAlpha = alpha;
  for (const [name, group] of groups) {
    context.fillStyle = color(name);
    for (const v of group) {
      if (radius < 1.5) context.fillRect(scene.x(v) - radius, scene.y(v) - radius, 2 * radius, 2 * radius);
      else {
        context.beginPath();
        context.arc(scene.x(v), scene.y(v), radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }
  context.restore();
}

/**
 * @param {object} props
 * @param {Points} props.points
 * @param {(scene: Scene) => void} props.paint
 * @param {(v: number) => void} props.onPoint a tap on a point, or Enter
 * @param {string[]} props.marked the ids that a tap prefers to their neighbours
 * @param {(v: number) => string} [props.describe]
 * @param {(point: Point) => void} [props.onTap] in place of `onPoint`, for taps
 * @param {(at: { x: number, y: number }) => void} [props.onPlace] in place of `onPoint`, for Enter: the arrows then move a free cursor
 * @param {import("../canvas/surface.js").SurfaceProps["onDrag"]} [props.onDrag]
 */
export function CloudView({ points, paint, onPoint, marked, describe, onTap, onPlace, onDrag }) {
  const [pointed, setPointed] = useState(-1);
  const [cursor, setCursor] = useState(/** @type {{ x: number, y: number } | null} */ (null));
  const focus = pointed < points.nodes && !onPlace ? pointed : -1;
  const keys = onPlace
    ? "Arrow keys move a cursor, and Enter sprays points there."
    : "Arrow keys visit points, with Shift in strides, and Enter picks one.";

  /** @param {Point} point */
  function pointAt(point) {
    /** @param {number} v */
    const under = (v) => Math.hypot(points.x[v] - point.x, points.y[v] - point.y) * point.view.scale < (point.touch ? 18 : 10);
    return points.findAll(marked).find(under) ?? nodeAt(points, point, 24);
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  function draw(context, view) {
    const scene = new Scene(context, view, points);
    paint(scene);
    if (view.exporting) return;
    if (focus >= 0) scene.halo(focus, "accent");
    if (cursor && onPlace) paintCursor(context, view, cursor);
    /** For scripts and tests, as on a network. @param {string} id */
    const locate = (id) => {
      const [v, box] = [points.find(id), context.canvas.getBoundingClientRect()];
      return v < 0 ? undefined : { x: box.left + scene.x(v), y: box.top + scene.y(v) };
    };
    Object.assign(context.canvas, { locate });
  }

  /** @param {[number, number]} direction */
  function moveCursor([dx, dy]) {
    const { left, top, right, bottom } = points.bounds;
    const step = (right - left) / CURSOR_STEPS;
    const { x, y } = cursor
      ? { x: cursor.x + dx * step, y: cursor.y + dy * step }
      : { x: (left + right) / 2, y: (top + bottom) / 2 };
    setCursor({ x: Math.max(left, Math.min(right, x)), y: Math.max(top, Math.min(bottom, y)) });
  }

  /** @param {[number, number]} direction @param {number} steps */
  const walk = (direction, steps) =>
    Array.from({ length: steps }).reduce((/** @type {number} */ v) => nodeToward(points, v, direction), focus);

  /** @param {KeyboardEvent} event */
  function onKey({ key, shiftKey }) {
    if (ARROWS[key] && onPlace) moveCursor(ARROWS[key]);
    else if (key === "Enter" && onPlace && cursor) onPlace(cursor);
    else if (ARROWS[key] && points.nodes > 0)
      setPointed(focus < 0 ? 0 : walk(ARROWS[key], shiftKey ? Math.ceil(Math.sqrt(points.nodes) / 3) : 1));
    else if (key === "Enter" && focus >= 0) onPoint(focus);
    else return false;
    return true;
  }

  /** @param {Point} point */
  const tap = (point) => pointAt(point) >= 0 && onPoint(pointAt(point));
  return html`<${Surface} bounds=${points.bounds} draw=${draw} onTap=${onTap ?? tap} onDrag=${onDrag} onKey=${onKey}
      onHover=${(/** @type {Point | null} */ point) => setPointed(point && !point.touch && !onTap ? pointAt(point) : -1)}
      cursor=${onTap ? "crosshair" : focus >= 0 ? "pointer" : "grab"}
      label=${`A cloud of ${count(points.nodes, "point")}. ${keys}`}>
    <p class="greedy-readout" aria-live="polite">${focus >= 0 && html`<b>Point ${points.ids[focus]}</b> ${describe?.(focus)}`}${onPlace && cursor && `At ${Math.round(cursor.x)}, ${Math.round(cursor.y)}. ${keys}`}</p>
  <//>`;
}
