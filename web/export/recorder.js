// A 2D context that writes SVG. A real context beneath it keeps the state and measures text.

/** Thrown by what has no SVG here, and by a drawing that grows too long. Paint that as a bitmap instead. */
export class Unrecordable extends Error {}

/** The most characters of SVG, past which editors and browsers struggle. */
const LONGEST = 12e6;
const QUARTER = Math.PI / 2;
const TRANSFORMS = ["translate", "scale", "rotate", "transform", "setTransform", "resetTransform"];
const HARMLESS = ["measureText", "setLineDash", "getLineDash", "getTransform", "createImageData", "clearRect"];

/** Text as XML holds it. @param {string} text */
export const escapeXML = (text) =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");

/** @param {number} value */
const short = (value) => Math.round(value * 100) / 100;

/** Its methods are those of a canvas's context, with the same meaning. */
class Recorder {
  /** @type {string[]} */
  #parts = [];
  #length = 0;
  #path = "";
  /** Attributes, while the path is one whole circle. */
  #circle = "";
  /** How many clipping groups are open, at each level of `save`. */
  #clips = [0];
  #ids = 0;
  /** @type {DOMMatrix | undefined} */
  #matrix;
  /** @type {Map<object, { line: number[], stops: string[] }>} */
  #gradients = new Map();

  /** @param {CanvasRenderingContext2D} state @param {string} prefix for ids, which must differ between the recorders of one picture */
  constructor(state, prefix) {
    this.state = state;
    this.prefix = prefix;
  }

  transformed() {
    this.#matrix = undefined;
  }

  get #m() {
    this.#matrix ??= this.state.getTransform();
    return this.#matrix;
  }

  get #zoom() {
    return Math.sqrt(Math.abs(this.#m.a * this.#m.d - this.#m.b * this.#m.c));
  }

  /** @param {number} x @param {number} y */
  #at(x, y) {
    const { a, b, c, d, e, f } = this.#m;
    return [short(a * x + c * y + e), short(b * x + d * y + f)];
  }

  /** The attribute that applies the present transform to what is not a path. */
  #placement() {
    const { a, b, c, d, e, f, isIdentity } = this.#m;
    return isIdentity ? "" : ` transform="matrix(${[a, b, c, d, e, f].map((value) => Number(value.toPrecision(7))).join(" ")})"`;
  }

  /** Adds SVG as it is. @param {string} markup */
  write(markup) {
    this.#length += markup.length;
    this.#parts.push(markup);
  }

  /** @param {string} markup */
  #mark(markup) {
    const { globalCompositeOperation, shadowBlur } = this.state;
    if (this.#length > LONGEST || globalCompositeOperation !== "source-over" || shadowBlur > 0) throw new Unrecordable();
    this.write(markup);
  }

  markup() {
    return this.#parts.join("\n") + "</g>".repeat(this.#clips.reduce((a, b) => a + b));
  }

  save() {
    this.state.save();
    this.#clips.push(0);
  }

  restore() {
    this.state.restore();
    this.transformed();
    for (let open = this.#clips.length > 1 ? (this.#clips.pop() ?? 0) : 0; open > 0; open--) this.write("</g>");
  }

  beginPath() {
    this.#path = this.#circle = "";
  }

  /** @param {string} command @param {number[][]} points */
  #add(command, ...points) {
    const placed = points.flatMap(([x, y]) => this.#at(x, y));
    if (!placed.every(Number.isFinite)) return;
    if (!this.#path && command !== "M") this.#path = `M${placed[0]} ${placed[1]}`;
    this.#path += command + placed.join(" ");
    this.#circle = "";
  }

  /** @type {CanvasPath["moveTo"]} */
  moveTo = (x, y) => this.#add("M", [x, y]);
  /** @type {CanvasPath["lineTo"]} */
  lineTo = (x, y) => this.#add("L", [x, y]);
  /** @type {CanvasPath["quadraticCurveTo"]} */
  quadraticCurveTo = (cx, cy, x, y) => this.#add("Q", [cx, cy], [x, y]);
  /** @type {CanvasPath["bezierCurveTo"]} */
  bezierCurveTo = (ax, ay, bx, by, x, y) => this.#add("C", [ax, ay], [bx, by], [x, y]);

  closePath() {
    if (this.#path) this.#path += "Z";
  }

  /** @type {CanvasPath["rect"]} */
  rect = (x, y, width, height) => {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  };

  /** @type {CanvasPath["roundRect"]} */
  roundRect = (x, y, width, height, radius = 0) => {
    if (typeof radius !== "number" || width < 0 || height < 0) throw new Unrecordable();
    const r = Math.min(radius, width / 2, height / 2);
    if (r === 0) return this.rect(x, y, width, height);
    this.moveTo(x + r, y);
    this.arc(x + width - r, y + r, r, -QUARTER, 0);
    this.arc(x + width - r, y + height - r, r, 0, QUARTER);
    this.arc(x + r, y + height - r, r, QUARTER, 2 * QUARTER);
    this.arc(x + r, y + r, r, 2 * QUARTER, 3 * QUARTER);
    this.closePath();
  };

  /** @type {CanvasPath["arc"]} */
  arc = (x, y, r, start, end, backwards) => {
    const { a, b, c, d } = this.#m;
    const whole = !this.#path && (backwards ? start - end : end - start) >= 4 * QUARTER && a === d && b === -c;
    this.ellipse(x, y, r, r, 0, start, end, backwards);
    const [cx, cy] = this.#at(x, y);
    if (whole && this.#path) this.#circle = `cx="${cx}" cy="${cy}" r="${short(r * this.#zoom)}"`;
  };

  /** As cubic curves of at most a quarter turn each, which any transform keeps exact. @type {CanvasPath["ellipse"]} */
  ellipse = (x, y, rx, ry, tilt, start, end, backwards) => {
    const [turn, ahead] = [4 * QUARTER, backwards ? start - end : end - start];
    const sweep = (backwards ? -1 : 1) * (ahead >= turn ? turn : ahead < 0 ? turn + (ahead % turn) : ahead);
    /** The point at an angle, moved along the tangent. @param {number} angle @param {number} along */
    const point = (angle, along) => {
      const [u, v] = [rx * (Math.cos(angle) - along * Math.sin(angle)), ry * (Math.sin(angle) + along * Math.cos(angle))];
      return [x + u * Math.cos(tilt) - v * Math.sin(tilt), y + u * Math.sin(tilt) + v * Math.cos(tilt)];
    };
    this.#add(this.#path ? "L" : "M", point(start, 0));
    const pieces = Math.ceil(Math.abs(sweep) / QUARTER - 1e-9);
    const [step, handle] = [sweep / pieces, (4 / 3) * Math.tan(sweep / pieces / 4)];
    for (let i = 0, angle = start; i < pieces; i++, angle += step) {
      this.#add("C", point(angle, handle), point(angle + step, -handle), point(angle + step, 0));
    }
  };

  /** @param {number[]} line */
  createLinearGradient(...line) {
    const gradient = this.state.createLinearGradient(line[0], line[1], line[2], line[3]);
    const stops = /** @type {string[]} */ ([]);
    gradient.addColorStop = (offset, color) => stops.push(`<stop offset="${offset}" stop-color="${escapeXML(color)}"/>`);
    this.#gradients.set(gradient, { line, stops });
    return gradient;
  }

  /** Attributes for a paint. Its opacity is given apart, since not every editor reads rgba(). @param {"fill" | "stroke"} kind */
  #paint(kind) {
    const style = this.state[`${kind}Style`];
    let [paint, opacity] = [String(style), this.state.globalAlpha];
    if (typeof style !== "string") {
      const { line = [], stops = [] } = this.#gradients.get(style) ?? {};
      const [[x1, y1], [x2, y2], id] = [this.#at(line[0], line[1]), this.#at(line[2], line[3]), this.prefix + this.#ids++];
      this.write(
        `<linearGradient id="${id}" gradientUnits="userSpaceOnUse" x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}">${stops.join("")}</linearGradient>`,
      );
      paint = `url(#${id})`;
    } else if (style.startsWith("rgba")) {
      const [red, green, blue, alpha] = style.slice(5, -1).split(",").map(Number);
      [paint, opacity] = [`rgb(${red},${green},${blue})`, opacity * alpha];
    }
    return `${kind}="${paint}"${opacity < 1 ? ` ${kind}-opacity="${Number(opacity.toFixed(3))}"` : ""}`;
  }

  /** @param {number} zoom */
  #pen(zoom) {
    const { lineWidth, lineCap, lineJoin, lineDashOffset } = this.state;
    const dash = this.state.getLineDash().map((length) => short(length * zoom));
    return [
      `fill="none" ${this.#paint("stroke")} stroke-width="${short(lineWidth * zoom)}"`,
      lineCap === "butt" ? "" : ` stroke-linecap="${lineCap}"`,
      lineJoin === "miter" ? "" : ` stroke-linejoin="${lineJoin}"`,
      dash.length === 0 ? "" : ` stroke-dasharray="${dash.join(" ")}" stroke-dashoffset="${short(lineDashOffset * zoom)}"`,
    ].join("");
  }

  /** The path as the start of an element. @param {unknown} given a Path2D cannot be read back */
  #shape(given) {
    if (given instanceof Path2D) throw new Unrecordable();
    return this.#circle ? `<circle ${this.#circle}` : `<path d="${this.#path}"`;
  }

  /** @param {unknown} [rule] */
  fill(rule) {
    const shape = this.#shape(rule);
    if (this.#path) this.#mark(`${shape} ${this.#paint("fill")}${rule === "evenodd" ? ' fill-rule="evenodd"' : ""}/>`);
  }

  /** @param {unknown} [given] */
  stroke(given) {
    const shape = this.#shape(given);
    if (this.#path) this.#mark(`${shape} ${this.#pen(this.#zoom)}/>`);
  }

  /** @param {unknown} [given] */
  clip(given) {
    const id = this.prefix + this.#ids++;
    this.write(`<clipPath id="${id}">${this.#shape(given)}/></clipPath><g clip-path="url(#${id})">`);
    this.#clips[this.#clips.length - 1]++;
  }

  /** Paints a rectangle, leaving the path as it was. @param {"fill" | "stroke"} how @param {number[]} box */
  #paintRect(how, [x, y, width, height]) {
    const [path, circle] = [this.#path, this.#circle];
    this.beginPath();
    this.rect(x, y, width, height);
    this[how]();
    [this.#path, this.#circle] = [path, circle];
  }

  /** @type {CanvasRect["fillRect"]} */
  fillRect = (...box) => this.#paintRect("fill", box);
  /** @type {CanvasRect["strokeRect"]} */
  strokeRect = (...box) => this.#paintRect("stroke", box);

  /** @param {string} text @param {number} x @param {number} y @param {number | undefined} widest @param {string} paint */
  #text(text, x, y, widest, paint) {
    const { font, textAlign, letterSpacing } = this.state;
    const [, manner = "", size, family] = font.match(/^(.*?)([\d.]+)px (.*)$/) ?? [];
    const { alphabeticBaseline, width } = this.state.measureText(text);
    const attributes = Object.entries({
      x: short(x),
      y: short(y - alphabeticBaseline), // editors disagree about all other baselines
      "font-family": escapeXML(family),
      "font-size": size,
      "font-weight": manner.match(/bold|\d+/)?.[0],
      "font-style": manner.match(/italic/)?.[0],
      "letter-spacing": Number.parseFloat(letterSpacing) || undefined,
      "text-anchor": { center: "middle", right: "end", end: "end" }[String(textAlign)],
      ...(width > (widest ?? width) && { textLength: widest, lengthAdjust: "spacingAndGlyphs" }),
    }).flatMap(([name, value]) => (value === undefined ? [] : `${name}="${value}"`));
    if (Number.isFinite(x + y))
      this.#mark(`<text ${attributes.join(" ")} ${paint}${this.#placement()}>${escapeXML(String(text))}</text>`);
  }

  /** @type {CanvasText["fillText"]} */
  fillText = (text, x, y, widest) => this.#text(text, x, y, widest, this.#paint("fill"));
  /** @type {CanvasText["strokeText"]} */
  strokeText = (text, x, y, widest) => this.#text(text, x, y, widest, `${this.#pen(1)} aria-hidden="true"`);

  /** @param {CanvasImageSource} image @param {number[]} box */
  drawImage(image, ...box) {
    if (!(image instanceof HTMLCanvasElement) || box.length > 4) throw new Unrecordable();
    const [x, y, width = image.width, height = image.height] = box;
    const look = `opacity="${this.state.globalAlpha}"${this.state.imageSmoothingEnabled ? "" : ' style="image-rendering:pixelated"'}`;
    const place = `x="${x}" y="${y}" width="${width}" height="${height}" preserveAspectRatio="none"${this.#placement()}`;
    this.write(`<image ${place} ${look} xlink:href="${image.toDataURL()}"/>`);
  }
}

/** @typedef {CanvasRenderingContext2D & Pick<Recorder, "write" | "markup">} Recording */

let recordings = 0;

/** A context whose `markup` is all that has been drawn on it. @returns {Recording} */
export function record() {
  const state = /** @type {any} */ (document.createElement("canvas").getContext("2d"));
  const recorder = /** @type {any} */ (new Recorder(state, `r${recordings++}-`));
  return new Proxy(state, {
    has: (_, name) => name in recorder || name in state,
    set: (_, name, value) => Reflect.set(state, name, value),
    get(_, /** @type {string} */ name) {
      if (typeof recorder[name] === "function") return recorder[name].bind(recorder);
      if (typeof state[name] !== "function") return state[name];
      return (/** @type {unknown[]} */ ...args) => {
        if (TRANSFORMS.includes(name)) recorder.transformed();
        else if (!HARMLESS.includes(name)) throw new Unrecordable();
        return state[name](...args);
      };
    },
  });
}
