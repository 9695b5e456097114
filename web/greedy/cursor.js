import { color } from "../state/theme.js";

/** The keyboard's place on a surface. @param {CanvasRenderingContext2D} context @param {import("../canvas/surface.js").View} view @param {{ x: number, y: number }} at */
export function paintCursor(context, view, { x, y }) {
  Object.assign(context, { strokeStyle: color("accent"), lineWidth: 2 });
  context.beginPath();
  context.arc(view.x(x), view.y(y), 16 * view.weight, 0, 2 * Math.PI);
  context.stroke();
}
