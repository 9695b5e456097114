// Painting a floor: the gains of its spots, what the cameras see, the walls, and the cameras themselves.
import { rangeOf } from "../../greedy/contest.js";
import { color, ramp } from "../../state/theme.js";

/** @import { View } from "../../canvas/surface.js" */
/** @import { CamerasResult } from "../../generated/operations.js" */
/** @typedef {{ x: number, y: number, heading: number }} Camera */

/** How far a camera's handle is from it, in pixels. */
const ARM = 34;

/** Where a camera's handle is on the screen. @param {Camera} camera @param {View} view */
export function handleOf({ x, y, heading }, view) {
  const turn = (heading * Math.PI) / 180;
  return [view.x(x) + ARM * view.weight * Math.cos(turn), view.y(y) + ARM * view.weight * Math.sin(turn)];
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {ArrayLike<number>} flat x, y, x, y, … */
function trace(context, view, flat) {
  context.beginPath();
  for (let i = 0; i < flat.length; i += 2) context.lineTo(view.x(flat[i]), view.y(flat[i + 1]));
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} radius */
function disc(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Each spot is a dot whose size and shade grow with the best gain there. @param {CanvasRenderingContext2D} context @param {View} view @param {CamerasResult} result */
function paintGains(context, view, { gains, spots, spacing, angle }) {
  if (!gains || !spots) return;
  const [headings, most] = [angle < 360 ? 8 : 1, rangeOf(gains)[1] || 1];
  for (let i = 0; i < gains.length; i += headings) {
    const share = Math.max(...gains.subarray(i, i + headings)) / most;
    context.fillStyle = ramp(share);
    disc(context, view.x(spots[3 * i]), view.y(spots[3 * i + 1]), 0.24 * spacing * view.scale * share);
    context.fill();
  }
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {CamerasResult} result @param {string} tint */
export function paintFloor(context, view, result, tint) {
  const { left, top, width, height, walls } = result.floor;
  const edge = [left, top, left + width, top, left + width, top + height, left, top + height, left, top];
  context.save();
  context.fillStyle = color("node");
  trace(context, view, edge);
  context.fill();
  context.clip();
  context.fillStyle = context.strokeStyle = color(tint);
  for (const { outline } of result.yourViews) {
    trace(context, view, outline);
    context.closePath();
    context.globalAlpha = 0.17;
    context.fill();
    context.globalAlpha = 0.45;
    context.stroke();
  }
  context.globalAlpha = 0.85;
  paintGains(context, view, result);
  context.restore();
  for (const wall of [edge, ...walls]) paintWall(context, view, wall, "ink");
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {number[]} wall @param {string} tint */
export function paintWall(context, view, wall, tint) {
  Object.assign(context, {
    strokeStyle: color(tint),
    lineWidth: (view.width < 500 ? 2.5 : 4) * view.weight,
    lineCap: "round",
    lineJoin: "round",
  });
  trace(context, view, wall);
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Camera[]} cameras @param {string} tint @param {boolean} turnable */
export function paintCameras(context, view, cameras, tint, turnable) {
  const radius = (view.width < 500 ? 9 : 12) * view.weight;
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 2,
    font: `600 ${1.1 * radius}px Inter, system-ui, sans-serif`,
  });
  for (const [i, camera] of cameras.entries()) {
    const [x, y] = [view.x(camera.x), view.y(camera.y)];
    context.fillStyle = context.strokeStyle = color(tint);
    if (turnable) {
      const [toX, toY] = handleOf(camera, view);
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(toX, toY);
      context.stroke();
      disc(context, toX, toY, radius / 2);
      context.fill();
    }
    context.strokeStyle = color("node");
    disc(context, x, y, radius);
    context.fill();
    context.stroke();
    context.fillStyle = color("node");
    context.fillText(String(i + 1), x, y + 0.5);
  }
}
