// The plain edges and nodes of a large network, painted once into a bitmap.
//
// Edges are summed into a grid of ink by our own loop. That is several times faster than stroking them, can stop at any
// moment to keep the page alive, and lets crowded parts darken slowly where strokes would make a blot.
import { color } from "../state/theme.js";
import { keyOf } from "./layers.js";
import { NODE, Scene } from "./scene.js";

/** @import { Network } from "../state/network.js" */
/** @import { View } from "./surface.js" */

const SLICE_MS = 14;

export class Backdrop {
  /** The last finished bitmap. @type {{ canvas: HTMLCanvasElement, view: View, key: string, network: Network } | undefined} */
  #done;
  /** @type {{ key: string, network: Network, steps: Generator<void, HTMLCanvasElement>, view: View } | undefined} */
  #job;

  /** Paints the best bitmap there is, and works on a better one while the camera rests. @param {Scene} scene */
  paint({ context, view, network }) {
    if (this.#done?.network.frame !== network.frame) this.#done = undefined;
    const key = keyOf(view);
    if (this.#done?.key !== key || this.#done.network !== network) {
      if (!view.moving || !this.#done) this.#work(key, view, network);
      view.again();
    }
    if (!this.#done) return;
    const { canvas, view: old } = this.#done;
    const grow = view.scale / old.scale;
    context.imageSmoothingEnabled = grow !== 1;
    context.drawImage(canvas, view.dx - old.dx * grow, view.dy - old.dy * grow, old.width * grow, old.height * grow);
  }

  /** @param {string} key @param {View} view @param {Network} network */
  #work(key, view, network) {
    if (this.#job?.key !== key || this.#job.network !== network) this.#job = { key, view, network, steps: render(view, network) };
    for (const deadline = performance.now() + SLICE_MS; view.exporting || performance.now() < deadline; ) {
      const step = this.#job.steps.next();
      if (step.done) {
        this.#done = { canvas: step.value, view, key, network };
        this.#job = undefined;
        return;
      }
    }
  }
}

/** @param {View} view @param {Network} network @returns {Generator<void, HTMLCanvasElement>} */
function* render(view, network) {
  const [width, height] = [Math.round(view.width * view.ratio), Math.round(view.height * view.ratio)];
  const [scale, dx, dy] = [view.scale * view.ratio, view.dx * view.ratio - 0.5, view.dy * view.ratio - 0.5];
  const { x, y, from, to } = network;
  const ink = new Float32Array(width * height);
  for (let e = 0; e < from.length; e++) {
    addLine(ink, width, height, x[from[e]] * scale + dx, y[from[e]] * scale + dy, x[to[e]] * scale + dx, y[to[e]] * scale + dy);
    if (e % 1024 === 0) yield;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.putImageData(develop(ink, width, height), 0, 0);
  yield;
  context.scale(view.ratio, view.ratio);
  const scene = new Scene(context, view, network);
  const order = network.byDegree().toReversed();
  for (let start = 0; start < order.length; start += 2048) {
    scene.nodes(order.subarray(start, start + 2048), NODE.plain);
    yield;
  }
  return canvas;
}

/**
 * Adds the visible part of a line, shared between the two nearest pixels at each step (Wu 1991).
 * @param {Float32Array} ink @param {number} width @param {number} height
 * @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1
 */
function addLine(ink, width, height, x0, y0, x1, y1) {
  const dx = x1 - x0 || 1e-9;
  const dy = y1 - y0 || 1e-9;
  const left = -x0 / dx;
  const right = (width - 2 - x0) / dx;
  const top = -y0 / dy;
  const bottom = (height - 2 - y0) / dy;
  const enter = Math.max(0, Math.min(left, right), Math.min(top, bottom));
  const leave = Math.min(1, Math.max(left, right), Math.max(top, bottom));
  if (enter >= leave) return;
  const steep = Math.abs(dy) > Math.abs(dx);
  const along = steep ? dy : dx;
  const slope = (steep ? dx : dy) / along;
  const alongStride = steep ? width : 1;
  const acrossStride = steep ? 1 : width;
  const origin = steep ? y0 : x0;
  const first = Math.ceil(origin + along * (along > 0 ? enter : leave));
  const last = origin + along * (along > 0 ? leave : enter);
  let across = (steep ? x0 : y0) + (first - origin) * slope;
  for (let step = first; step <= last; step++, across += slope) {
    const whole = across | 0;
    const at = step * alongStride + whole * acrossStride;
    ink[at] += 1 - (across - whole);
    ink[at + acrossStride] += across - whole;
  }
}

/** Turns ink into opacity, on a curve that is set by how crowded the picture is. @param {Float32Array} ink @param {number} width @param {number} height */
function develop(ink, width, height) {
  let [sum, inked] = [0, 1];
  for (let i = 0; i < ink.length; i += 7) {
    sum += ink[i];
    if (ink[i] > 0) inked++;
  }
  const half = 1.2 + (1.5 * sum) / inked;
  const rgb = Number.parseInt(color("haze").slice(1), 16);
  const tint = (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < ink.length; i++) if (ink[i] > 0) pixels[i] = tint | (((235 * ink[i]) / (ink[i] + half)) << 24);
  return image;
}
