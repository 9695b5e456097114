// For a network of middling size: bitmaps that keep its strokes, since most frames change few of them.
import { theme } from "../state/theme.js";
import { Scene } from "./scene.js";

/** @import { Network } from "../state/network.js" */
/** @import { NodeStyle } from "./scene.js" */

/** Past this many changed nodes, it is quicker to paint them all. */
const MOST_PATCHES = 12;
/** How far a ring or a diamond's corner can reach, as a factor on a node's radius and then in pixels. */
const [REACH, FRINGE] = [1.5, 6];

/** Equal for views in which a bitmap looks the same. @param {import("./surface.js").View} view */
export const keyOf = (view) =>
  [view.scale, view.dx, view.dy, view.width, view.height, view.ratio, view.weight, theme.get()].join();

/** Keeps what was drawn until the network or the view changes. */
export class Layer {
  #canvas = document.createElement("canvas");
  /** @type {{ key?: string, network?: Network }} */
  #holds = {};

  /** @param {Scene} scene @param {(scene: Scene) => void} draw paints it afresh @param {(scene: Scene) => void} [mend] brings what was kept up to date */
  paint({ context, view, network }, draw, mend) {
    const own = new Scene(/** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d")), view, network);
    if (this.#holds.key === keyOf(view) && this.#holds.network === network) mend?.(own);
    else {
      this.#holds = { key: keyOf(view), network };
      Object.assign(this.#canvas, { width: context.canvas.width, height: context.canvas.height });
      own.context.scale(view.ratio, view.ratio);
      draw(own);
    }
    context.drawImage(this.#canvas, 0, 0, this.#canvas.width / view.ratio, this.#canvas.height / view.ratio);
  }
}

/** Keeps the nodes, and paints again only around those whose style has changed. */
export class NodeLayer {
  #layer = new Layer();
  /** @type {NodeStyle[]} */
  #styles = [];

  /** @param {Scene} scene @param {NodeStyle[]} styles */
  paint(scene, styles) {
    const before = this.#styles;
    this.#styles = styles;
    /** @param {Scene} own */
    const mend = (own) => {
      const changed = [...styles.keys()].filter((v) => styles[v] !== before[v]);
      if (changed.length > MOST_PATCHES) return patch(own, styles, 0, 0, Math.max(own.view.width, own.view.height));
      for (const v of changed) {
        const reach = REACH * Math.max(own.radius(v, styles[v]), own.radius(v, before[v])) + FRINGE;
        patch(own, styles, own.x(v), own.y(v), reach);
      }
    };
    this.#layer.paint(scene, (own) => own.styled(styles), mend);
  }
}

/** Paints the square within `reach` of a point again. Its sides are on whole pixels, so that no seam shows. @param {Scene} scene @param {NodeStyle[]} styles @param {number} x @param {number} y @param {number} reach */
function patch(scene, styles, x, y, reach) {
  const { context, view } = scene;
  const [left, top, side] = [x - reach, y - reach, 2 * reach + 1].map((length) => Math.round(length * view.ratio) / view.ratio);
  context.save();
  context.beginPath();
  context.rect(left, top, side, side);
  context.clip();
  context.clearRect(left, top, side, side);
  scene.styled(
    styles,
    (v) => Math.max(Math.abs(scene.x(v) - x), Math.abs(scene.y(v) - y)) < reach + REACH * scene.radius(v, styles[v]) + FRINGE,
  );
  context.restore();
}
