// The marks that the message-passing labs share: a chance between two sides, messages on edges, and pixels.
import { color, theme } from "../state/theme.js";

/** @import { NodeStyle, Scene } from "../canvas/scene.js" */
/** @import { View } from "../canvas/surface.js" */

/** Red, green and blue of a colour of the theme. @param {string} name */
export const channelsOf = (name) => [1, 3, 5].map((at) => Number.parseInt(color(name).slice(at, at + 2), 16));

/** The channels of a colour that lies a share of the way from one to another. @param {string} from @param {string} to @param {number} share */
export function blend(from, to, share) {
  const end = channelsOf(to);
  return channelsOf(from).map((start, k) => Math.round(start + (end[k] - start) * share));
}

/** Blue for a chance of 0, blank for 1/2 and orange for 1. @param {number} chance */
const leaningChannels = (chance) => blend("node", chance > 0.5 ? "active" : "immune", Math.abs(2 * chance - 1));

const LEVELS = 40;
/** @type {Record<string, NodeStyle[]>} */
const leanings = {};

/** The style of a node that leans one way by a chance from 0 to 1. @param {number} chance */
export function leaning(chance) {
  leanings[theme.get()] ??= Array.from({ length: LEVELS + 1 }, (_, i) => ({
    fill: `rgb(${leaningChannels(i / LEVELS).join(",")})`,
    stroke: "outline",
    least: 1.7,
  }));
  return leanings[theme.get()][Math.round(chance * LEVELS)];
}

/** @typedef {{ x: number, y: number }} Place */

/**
 * A message as an arrowhead beside the line between two places, a share `along` of the way. Its colour is the side that it
 * argues for, and its size how strongly.
 * @param {CanvasRenderingContext2D} context @param {Place} from @param {Place} to
 * @param {{ chance: number, along: number, size: number }} message
 */
export function paintMessage(context, from, to, { chance, along, size }) {
  const strength = Math.abs(2 * chance - 1);
  const span = Math.hypot(to.x - from.x, to.y - from.y);
  if (strength < 0.01 || span < 1) return;
  const r = size * (0.3 + 0.7 * Math.sqrt(strength));
  const [ax, ay] = [(to.x - from.x) / span, (to.y - from.y) / span];
  const [x, y] = [from.x + ax * span * along, from.y + ay * span * along];
  context.fillStyle = color(chance > 0.5 ? "active" : "immune");
  context.beginPath();
  context.moveTo(x + r * ax, y + r * ay);
  context.lineTo(x - r * (ax + 0.8 * ay), y - r * (ay - 0.8 * ax));
  context.lineTo(x - r * (ax - 0.8 * ay), y - r * (ay + 0.8 * ax));
  context.fill();
}

/**
 * Paints a message from `from[i]` to `to[i]` for each i. It has `travelled` from 0 to 1, and comes to rest short of its receiver.
 * @param {Scene} scene @param {ArrayLike<number>} from @param {ArrayLike<number>} to @param {(i: number) => number} chanceOf @param {number} travelled
 */
export function paintMessages(scene, from, to, chanceOf, travelled) {
  const size = Math.max(3, 0.6 * scene.unit);
  /** @param {number} v */
  const place = (v) => ({ x: scene.x(v), y: scene.y(v) });
  for (let i = 0; i < from.length; i++) {
    paintMessage(scene.context, place(from[i]), place(to[i]), { chance: chanceOf(i), along: 0.1 + 0.62 * travelled, size });
  }
}

/** The step whose messages are under way or have just arrived, and how far they have come. @param {import("../ui/playback.js").Clock} clock */
export function flightOf({ time, step }) {
  return time - step > 1e-6 ? { step: step + 1, travelled: time - step } : { step, travelled: 1 };
}

/** The side of the least square that holds some pixels. @param {number} pixels */
export const sideOf = (pixels) => Math.max(1, Math.ceil(Math.sqrt(pixels)));

/** The bounds of a `Surface` that shows a `Raster`. */
export const SQUARE = { left: 0, top: 0, right: 1, bottom: 1 };

/** A square of pixels, painted row by row. */
export class Raster {
  #canvas = document.createElement("canvas");

  /**
   * @param {CanvasRenderingContext2D} context @param {View} view @param {number} pixels
   * @param {number[][]} palette red, green and blue @param {(pixel: number) => number} entryOf in the palette
   */
  paint(context, view, pixels, palette, entryOf) {
    const side = sideOf(pixels);
    if (this.#canvas.width !== side || this.#canvas.height !== side) Object.assign(this.#canvas, { width: side, height: side });
    const packed = new Uint32Array(Uint8Array.from(palette.flatMap((channels) => [...channels, 255])).buffer);
    const image = new ImageData(side, side);
    const words = new Uint32Array(image.data.buffer);
    for (let p = 0; p < pixels; p++) words[p] = packed[entryOf(p)];
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = view.scale * view.ratio < side;
    context.drawImage(this.#canvas, view.x(0), view.y(0), view.scale, view.scale);
    context.strokeStyle = color("border");
    context.strokeRect(view.x(0), view.y(0), view.scale, view.scale);
  }
}
