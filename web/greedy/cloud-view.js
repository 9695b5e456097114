// A point cloud on a surface.
import { useState } from "preact/hooks";
import { ARROWS, nodeAt, nodeToward } from "../canvas/picking.js";
import { addTo, Scene } from "../canvas/scene.js";
import { Surface } from "../canvas/surface.js";
import { color } from "../state/theme.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import "./greedy.css";

/** @import { Point, View } from "../canvas/surface.js" */
/** @typedef {import("./cloud.js").Cloud["points"]} Points */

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
 * @param {import("../canvas/surface.js").SurfaceProps["onDrag"]} [props.onDrag]
 */
export function CloudView({ points, paint, onPoint, marked, describe, onTap, onDrag }) {
  const [pointed, setPointed] = useState(-1);
  const focus = pointed < points.nodes ? pointed : -1;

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
    /** For scripts and tests, as on a network. @param {string} id */
    const locate = (id) => {
      const [v, box] = [points.find(id), context.canvas.getBoundingClientRect()];
      return v < 0 ? undefined : { x: box.left + scene.x(v), y: box.top + scene.y(v) };
    };
    Object.assign(context.canvas, { locate });
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    if (ARROWS[key] && points.nodes > 0) setPointed(focus < 0 ? 0 : nodeToward(points, focus, ARROWS[key]));
    else if (key === "Enter" && focus >= 0) onPoint(focus);
    else return false;
    return true;
  }

  /** @param {Point} point */
  const tap = (point) => pointAt(point) >= 0 && onPoint(pointAt(point));
  return html`<${Surface} bounds=${points.bounds} draw=${draw} onTap=${onTap ?? tap} onDrag=${onDrag} onKey=${onKey}
      onHover=${(/** @type {Point | null} */ point) => setPointed(point && !point.touch && !onTap ? pointAt(point) : -1)}
      cursor=${onTap ? "crosshair" : focus >= 0 ? "pointer" : "grab"}
      label=${`A cloud of ${count(points.nodes, "point")}. Arrow keys visit points, and Enter applies the tool.`}>
    <p class="greedy-readout" aria-live="polite">${focus >= 0 && html`<b>Point ${points.ids[focus]}</b> ${describe?.(focus)}`}</p>
  <//>`;
}
