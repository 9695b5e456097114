// Painting nodes, edges and labels. Colours are names from styles/tokens.css, or any CSS colour.
import { color, ramp, theme } from "../state/theme.js";

/** @import { Network } from "../state/network.js" */
/** @import { View } from "./surface.js" */

/**
 * Nodes that share one style object are painted together, so make styles once and not per node.
 * @typedef {object} NodeStyle
 * @property {string} [fill]
 * @property {string} [stroke] by default the fill
 * @property {"circle" | "square" | "slashed" | "diamond"} [shape]
 * @property {boolean | string} [ring] a second outline, as on a seed; text gives its colour
 * @property {number} [part] fill only this share, from the bottom
 * @property {number} [size] times the usual radius
 * @property {number} [least] the smallest radius in pixels, for what must stay visible in a large network
 * @property {number} [alpha]
 * @property {number} [layer] higher layers are painted later
 */
/** @typedef {{ color?: string, width?: number, dash?: number[], alpha?: number, arrow?: boolean }} EdgeStyle */

/** The states that mean the same in every lab. Each has a shape as well as a colour. @satisfies {Record<string, NodeStyle>} */
export const NODE = {
  plain: { fill: "node", stroke: "outline" },
  faded: { fill: "node", stroke: "outline", alpha: 0.3 },
  active: { fill: "active", least: 1.7, layer: 1 },
  seed: { fill: "active", ring: true, least: 3.5, layer: 3 },
  immune: { fill: "immune", shape: "square", least: 3.5, layer: 2 },
  recovered: { fill: "recovered", shape: "slashed", least: 1.7, layer: 1 },
};

/** @satisfies {Record<string, EdgeStyle>} */
export const EDGE = {
  plain: { color: "edge", width: 1.1 },
  faded: { color: "edge", width: 1, alpha: 0.35 },
  hidden: { alpha: 0 },
  carried: { color: "active", width: 2.4 },
  cut: { color: "immune", width: 2, dash: [3, 4] },
};

const SHADES = 32;
/** @type {Record<string, NodeStyle[]>} */
const shades = {};

/** The style of a node shaded by a share from 0 to 1, such as a probability. @param {number} share */
export function shade(share) {
  shades[theme.get()] ??= Array.from({ length: SHADES + 1 }, (_, i) => ({
    fill: ramp(i / SHADES),
    stroke: "outline",
    least: 1.2 + (1.6 * i) / SHADES,
    layer: i / SHADES,
  }));
  return shades[theme.get()][Math.round(Math.min(1, Math.max(0, share || 0)) * SHADES)];
}

/** @template K, V @param {Map<K, V[]>} groups @param {K} key @param {V} value */
export function addTo(groups, key, value) {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** A network seen through a view, with the brushes for it. All lengths are CSS pixels. */
export class Scene {
  /** @param {CanvasRenderingContext2D} context @param {View} view @param {Network} network */
  constructor(context, view, network) {
    this.context = context;
    this.view = view;
    this.network = network;
    /** The radius of an ordinary node. */
    this.unit = unitOf(network, view);
    /** In a huge network, common states get less than their `least`, or a tenth of the nodes would look like all. */
    this.crowding = Math.min(1, Math.max(0.5, Math.sqrt(15_000 / network.nodes)));
  }

  /** @param {number} v */
  x(v) {
    return this.network.x[v] * this.view.scale + this.view.dx;
  }

  /** @param {number} v */
  y(v) {
    return this.network.y[v] * this.view.scale + this.view.dy;
  }

  /** @param {number} v @param {NodeStyle} [style] */
  radius(v, style) {
    const least = style?.least ?? 0;
    return Math.max(radiusOf(this.network, this.unit, v) * (style?.size ?? 1), least < 3 ? least * this.crowding : least);
  }

  /** @param {number} v */
  visible(v, margin = 24) {
    const [x, y] = [this.x(v), this.y(v)];
    return x > -margin && y > -margin && x < this.view.width + margin && y < this.view.height + margin;
  }

  /** Paints lines between pairs of nodes, listed flat as from, to, from, to. @param {ArrayLike<number>} pairs @param {EdgeStyle} style */
  links(pairs, { color: name = "edge", width = 1.1, dash = [], alpha = 1, arrow = false }) {
    if (alpha === 0) return;
    const { context } = this;
    context.save();
    context.lineWidth = width * this.view.weight * Math.min(1, 0.35 + this.unit / 10);
    context.strokeStyle = context.fillStyle = color(name);
    context.globalAlpha = alpha;
    context.setLineDash(dash);
    context.beginPath();
    for (let i = 0; i < pairs.length; i += 2) {
      context.moveTo(this.x(pairs[i]), this.y(pairs[i]));
      context.lineTo(this.x(pairs[i + 1]), this.y(pairs[i + 1]));
      // A long path is slower to paint than its pieces.
      if (i % 128 === 126) {
        context.stroke();
        context.beginPath();
      }
    }
    context.stroke();
    if (arrow && this.unit > 3.5) this.#arrowheads(pairs, 2.5 + 0.25 * this.unit + 1.2 * context.lineWidth);
    context.restore();
  }

  /** @param {ArrayLike<number>} pairs @param {number} length */
  #arrowheads(pairs, length) {
    const { context } = this;
    for (let i = 0; i < pairs.length; i += 2) {
      const [u, v] = [pairs[i], pairs[i + 1]];
      const span = Math.hypot(this.x(v) - this.x(u), this.y(v) - this.y(u));
      if (span < this.radius(u) + this.radius(v) + length || !this.visible(v)) continue;
      const [ax, ay] = [(this.x(v) - this.x(u)) / span, (this.y(v) - this.y(u)) / span];
      const [x, y] = [this.x(v) - ax * this.radius(v), this.y(v) - ay * this.radius(v)];
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x - length * (ax + 0.45 * ay), y - length * (ay - 0.45 * ax));
      context.lineTo(x - length * (ax - 0.45 * ay), y - length * (ay + 0.45 * ax));
      context.fill();
    }
  }

  /** Paints each node in its own style, the lower layers first. @param {NodeStyle[]} styles @param {(v: number) => boolean} [wanted] */
  styled(styles, wanted) {
    /** @type {Map<NodeStyle, number[]>} */
    const groups = new Map();
    for (let v = 0; v < styles.length; v++) if (!wanted || wanted(v)) addTo(groups, styles[v], v);
    for (const [style, list] of [...groups].sort(([a], [b]) => (a.layer ?? 0) - (b.layer ?? 0))) this.nodes(list, style);
  }

  /** @param {Iterable<number>} list @param {NodeStyle} style */
  nodes(list, style) {
    const { context } = this;
    const fill = color(style.fill ?? "node");
    const stroke = color(style.stroke ?? style.fill ?? "outline");
    context.save();
    context.globalAlpha = style.alpha ?? 1;
    context.strokeStyle = stroke;
    // A hollow node of a pixel or two would vanish, so it is a dot of its outline's colour.
    const dot = (style.fill ?? "node") === "node" ? color("dot") : fill;
    let painting = "";
    for (const v of list) {
      if (!this.visible(v)) continue;
      const [x, y, r] = [this.x(v), this.y(v), this.radius(v, style)];
      const paint = r < 2.6 ? dot : fill;
      if (paint !== painting) context.fillStyle = painting = paint;
      if (r < 1.6) context.fillRect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
      else if (r < 2.6) this.#outline(x, y, r, style.shape).fill();
      else this.#node(x, y, r, style, stroke !== fill);
    }
    context.restore();
  }

  /** @param {number} x @param {number} y @param {number} r @param {NodeStyle["shape"]} [shape] */
  #outline(x, y, r, shape) {
    const { context } = this;
    context.beginPath();
    if (shape === "square") context.rect(x - 0.92 * r, y - 0.92 * r, 1.84 * r, 1.84 * r);
    else if (shape !== "diamond") context.arc(x, y, r, 0, 2 * Math.PI);
    else for (const [a, b] of DIAMOND) context.lineTo(x + a * r, y + b * r);
    context.closePath();
    return context;
  }

  /** @param {number} x @param {number} y @param {number} r @param {NodeStyle} style @param {boolean} outlined */
  #node(x, y, r, { shape, ring, part, fill }, outlined) {
    const { context } = this;
    context.lineWidth = Math.min(1.5, 0.5 + r / 9) * this.view.weight;
    if (ring || part !== undefined) {
      context.save();
      context.fillStyle = color("node");
      this.#outline(x, y, ring ? r + 1.6 + r / 6 : r, shape).fill();
      context.strokeStyle = color(typeof ring === "string" ? ring : (fill ?? "outline"));
      context.lineWidth *= 1.4;
      context.stroke();
      context.restore();
    }
    if (part !== undefined) {
      context.save();
      this.#outline(x, y, r, shape).clip();
      context.fillRect(x - 1.3 * r, y + r - 2 * r * part, 2.6 * r, 2.3 * r * part);
      context.restore();
      return;
    }
    this.#outline(x, y, r, shape).fill();
    if (outlined) context.stroke();
    if (shape === "slashed") {
      context.save();
      context.strokeStyle = color("ground");
      context.beginPath();
      context.moveTo(x - 0.72 * r, y + 0.72 * r);
      context.lineTo(x + 0.72 * r, y - 0.72 * r);
      context.stroke();
      context.restore();
    }
  }

  /** Circles a node, as for focus or a suggestion. @param {number} v @param {string} name @param {number[]} [dash] */
  halo(v, name, dash = []) {
    const { context } = this;
    context.save();
    context.strokeStyle = color(name);
    context.lineWidth = 2 * this.view.weight;
    context.setLineDash(dash);
    this.#outline(this.x(v), this.y(v), Math.max(this.radius(v), 3.5) * 1.25 + 5).stroke();
    context.restore();
  }

  /** Writes centred text that stays readable over edges. @param {string} text @param {number} x @param {number} y */
  text(text, x, y, { size = 11, color: name = "muted", bold = false } = {}) {
    const { context } = this;
    context.font = fontOf(size * this.view.weight, bold);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
    context.strokeStyle = color("ground");
    context.fillStyle = color(name);
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

const DIAMOND = [
  [0, -1.25],
  [1.25, 0],
  [0, 1.25],
  [-1.25, 0],
];

/** The page's typeface, for a canvas. @param {number} size */
export const fontOf = (size, bold = false) => `${bold ? 600 : 450} ${size}px Inter, system-ui, sans-serif`;

/** @param {Network} network @param {View} view */
export function unitOf(network, view) {
  const room = 0.27 * network.spacing * view.scale;
  return Math.min(12 * view.weight, Math.max(room, network.nodes > 1500 ? 0.7 : 2.7));
}

/** Better connected nodes are larger, and more so in a large network, where hubs are landmarks. @param {Network} network @param {number} unit @param {number} v */
export function radiusOf({ degree, maxDegree, nodes }, unit, v) {
  const share = Math.sqrt(degree[v] / maxDegree);
  return nodes > 150 && maxDegree > 12 ? unit * 0.8 + share * (2 + 0.5 * unit) : unit * (0.62 + 0.55 * share);
}
