// A part of the page as a picture. The elements are read as they lie on screen, so no lab needs code of its own:
// boxes and text are copied, inline SVG stays SVG, and each surface paints itself again.
import { surfaces } from "../canvas/surface.js";
import { color } from "../state/theme.js";
import { escapeXML, record, Unrecordable } from "./recorder.js";
import { BLEED, documentOf, imageOf, markupOf } from "./svg.js";

/** @import { Recording } from "./recorder.js" */
/**
 * Elements, one above the other, on a background.
 * @typedef {{ title: string, blocks: Element[], background: string }} Subject
 */

/** What is there to be pressed or pointed at, and not to be looked at. */
const CONTROLS = ".zoom, .search, .card, .reading, .button, .icon-button, .segmented, .popup, input, select, textarea";
const MARGIN = 14;
const GAP = 4;

/** @param {string} paint */
const isClear = (paint) => paint === "rgba(0, 0, 0, 0)";

/** The lines of a text node and of those that follow it at once, with their boxes. @param {Text} first */
function linesOf(first) {
  const range = document.createRange();
  /** @type {{ text: string, box: DOMRect }[]} */
  const lines = [];
  for (let node = /** @type {Node | null} */ (first); node instanceof Text; node = node.nextSibling) {
    for (const { 0: word, index } of node.data.matchAll(/[^\s-]*-|[^\s-]+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [box, last] = [range.getClientRects()[0], lines.at(-1)];
      if (!box) continue;
      if (last && Math.abs(last.box.top - box.top) < 2) {
        last.text += (Math.abs(box.left - last.box.right) > 1 ? " " : "") + word;
        const left = Math.min(last.box.left, box.left); // some scripts run leftwards
        last.box = new DOMRect(left, box.y, Math.max(last.box.right, box.right) - left, box.height);
      } else lines.push({ text: word, box });
    }
  }
  return lines;
}

/** Paints elements at their places in the window, on a canvas or a recording. */
class Painter {
  /** @param {CanvasRenderingContext2D | Recording} context @param {number} ratio device pixels to a CSS pixel, for bitmaps @param {Map<Element, HTMLImageElement>} images of inline SVG */
  constructor(context, ratio, images = new Map()) {
    this.context = context;
    this.ratio = ratio;
    this.images = images;
  }

  /** @param {Element} element */
  element(element) {
    const { context } = this;
    const style = getComputedStyle(element);
    if (element.matches(CONTROLS) || style.display === "none" || style.visibility !== "visible" || style.clipPath !== "none")
      return;
    const box = element.getBoundingClientRect();
    context.save();
    context.globalAlpha *= Number(style.opacity);
    this.#box(box, style);
    if (element instanceof SVGSVGElement) this.#svg(element, box);
    else if (element instanceof HTMLCanvasElement) this.#canvas(element, box);
    else {
      if (element instanceof HTMLLIElement && style.display === "list-item") this.#marker(element, box, style);
      if (style.overflow !== "visible") this.#clip(box);
      for (const child of element.childNodes) {
        if (child instanceof Element) this.element(child);
        else if (child instanceof Text && !(child.previousSibling instanceof Text)) this.#text(child, style);
      }
    }
    context.restore();
  }

  /** @param {DOMRect} box */
  #clip({ x, y, width, height }) {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.context.clip();
  }

  /** A background of one colour or an even ramp, and borders. @param {DOMRect} box @param {CSSStyleDeclaration} style */
  #box({ x, y, width, height }, style) {
    const { context } = this;
    const corner = style.borderTopLeftRadius;
    const radius = Number.parseFloat(corner) * (corner.endsWith("%") ? width / 100 : 1) || 0;
    /** @param {number} inset */
    const outline = (inset) => {
      context.beginPath();
      context.roundRect(x + inset, y + inset, Math.max(0, width - 2 * inset), Math.max(0, height - 2 * inset), radius);
    };
    const ramp = style.backgroundImage.startsWith("linear-gradient(to right") && style.backgroundImage.match(/rgba?\(.*?\)/g);
    if (ramp) {
      const gradient = context.createLinearGradient(x, y, x + width, y);
      for (const [i, stop] of ramp.entries()) gradient.addColorStop(i / Math.max(1, ramp.length - 1), stop);
      context.fillStyle = gradient;
    } else context.fillStyle = style.backgroundColor;
    if (ramp || !isClear(style.backgroundColor)) {
      outline(0);
      context.fill();
    }
    // A shadow that is a plain ring serves as a border.
    const [, ring, spread, inset] = style.boxShadow.match(/^(rgba?\(.*?\)) 0px 0px 0px ([\d.]+)px( inset)?/) ?? [];
    if (ring) {
      Object.assign(context, { strokeStyle: ring, lineWidth: Number(spread) });
      outline(Number(spread) / (inset ? 2 : -2));
      context.stroke();
    }
    const sides = ["top", "right", "bottom", "left"].map((side) => ({
      thick: Number.parseFloat(style.getPropertyValue(`border-${side}-width`)),
      paint: style.getPropertyValue(`border-${side}-color`),
    }));
    const [top, right, bottom, left] = sides.map(({ thick }) => thick);
    if (top > 0 && sides.every(({ thick, paint }) => thick === top && paint === sides[0].paint)) {
      Object.assign(context, { strokeStyle: sides[0].paint, lineWidth: top });
      outline(top / 2);
      return context.stroke();
    }
    const strips = [
      [x, y, width, top],
      [x + width - right, y, right, height],
      [x, y + height - bottom, width, bottom],
      [x, y, left, height],
    ];
    for (const [i, [a, b, c, d]] of strips.entries()) {
      context.fillStyle = sides[i].paint;
      if (sides[i].thick > 0) context.fillRect(a, b, c, d);
    }
  }

  /** @param {CSSStyleDeclaration} style */
  #takePen(style) {
    this.context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    this.context.fillStyle = style.color;
  }

  /** The number or bullet of a list's item. @param {HTMLLIElement} item @param {DOMRect} box @param {CSSStyleDeclaration} style */
  #marker(item, { x, y }, style) {
    if (style.listStyleType === "none") return;
    const text = style.listStyleType === "decimal" ? `${[...(item.parentElement?.children ?? [])].indexOf(item) + 1}. ` : "• ";
    this.#takePen(style);
    const { width, fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = this.context.measureText(text);
    this.context.fillText(text, x - width, y + ((Number.parseFloat(style.lineHeight) || above + below) + above - below) / 2);
  }

  /** @param {Text} node @param {CSSStyleDeclaration} style */
  #text(node, style) {
    const { context } = this;
    this.#takePen(style);
    for (const { text, box } of linesOf(node)) {
      const shown = style.textTransform === "uppercase" ? text.toUpperCase() : text;
      context.fillText(shown, box.x, box.y + context.measureText(shown).fontBoundingBoxAscent, box.width + 1);
    }
  }

  /** @param {SVGSVGElement} element @param {DOMRect} box */
  #svg(element, { x, y, width, height }) {
    const [{ context }, image] = [this, this.images.get(element)];
    if ("write" in context) this.#insert(context, markupOf(element), x, y);
    else if (image) context.drawImage(image, x - BLEED, y - BLEED, width + 2 * BLEED, height + 2 * BLEED);
  }

  /** @param {Recording} recording @param {string} markup @param {number} x @param {number} y */
  #insert(recording, markup, x, y) {
    const { e, f } = recording.getTransform();
    recording.write(
      `<g transform="translate(${(x + e).toFixed(2)} ${(y + f).toFixed(2)})" opacity="${recording.globalAlpha}">${markup}</g>`,
    );
  }

  /** @param {HTMLCanvasElement} canvas @param {DOMRect} box */
  #canvas(canvas, box) {
    const { context, ratio } = this;
    const surface = [...surfaces].find((each) => each.canvas === canvas);
    if (box.width < 2 || box.height < 2) return;
    if (!surface) return context.drawImage(canvas, box.x, box.y, box.width, box.height);
    if ("write" in context) {
      try {
        const drawing = record();
        surface.paint(drawing, { ratio, vectors: true });
        this.#clip(box);
        return this.#insert(context, drawing.markup(), box.x, box.y);
      } catch (error) {
        if (!(error instanceof Unrecordable)) throw error;
      }
    }
    // On a canvas of its own, a surface may clear and reset as it does on screen.
    const bitmap = blankCanvas(box, ratio);
    surface.paint(bitmap, { ratio });
    context.drawImage(bitmap.canvas, box.x, box.y, bitmap.canvas.width / ratio, bitmap.canvas.height / ratio);
  }
}

/** A context that counts in CSS pixels. @param {{ width: number, height: number }} size @param {number} ratio */
export function blankCanvas({ width, height }, ratio) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.round(width * ratio),
    height: Math.round(height * ratio),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.scale(ratio, ratio);
  return context;
}

/** An element's box without its padding. @param {Element} element */
function contentOf(element) {
  const [{ x, y, width, height }, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
  const [left, right, top, bottom] = [style.paddingLeft, style.paddingRight, style.paddingTop, style.paddingBottom].map(
    (length) => (isClear(style.backgroundColor) ? Number.parseFloat(length) : 0),
  );
  return { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
}

/** The size of a subject's picture, in CSS pixels. @param {Subject} subject */
export function sizeOf({ blocks }) {
  const boxes = blocks.map(contentOf);
  return {
    width: Math.ceil(Math.max(...boxes.map((box) => box.width)) + 2 * MARGIN),
    height: boxes.reduce((sum, box) => sum + Math.ceil(box.height) + GAP, 2 * MARGIN - GAP),
  };
}

/** @param {Painter} painter @param {Subject} subject @param {{ width: number, height: number }} size */
function paint(painter, { blocks, background }, { width, height }) {
  const { context } = painter;
  context.fillStyle = color(background);
  context.fillRect(0, 0, width, height);
  let top = MARGIN;
  for (const block of blocks) {
    const box = contentOf(block);
    context.save();
    context.translate(MARGIN - box.x, top - box.y);
    painter.element(block);
    context.restore();
    top += Math.ceil(box.height) + GAP;
  }
}

/**
 * Paints a subject on a canvas from `blankCanvas`.
 * @param {CanvasRenderingContext2D} context @param {Subject} subject
 * @param {Map<string, HTMLImageElement>} [known] images by markup, kept between the frames of an animation
 */
export async function paintBitmap(context, subject, known = new Map()) {
  const inline = subject.blocks.flatMap((block) => [...block.querySelectorAll("svg")]).filter((svg) => !svg.closest(CONTROLS));
  /** @param {SVGSVGElement} svg */
  const decode = async (svg) => {
    const markup = markupOf(svg);
    const image = known.get(markup) ?? (await imageOf(markup, svg.getBoundingClientRect()));
    known.set(markup, image);
    return /** @type {const} */ ([svg, image]);
  };
  const images = new Map(await Promise.all(inline.map(decode)));
  const { width, height } = context.canvas;
  paint(new Painter(context, context.getTransform().a, images), subject, { width, height });
}

/** @param {Subject} subject @returns {Promise<Blob>} */
export async function asPNG(subject) {
  const size = sizeOf(subject);
  const context = blankCanvas(size, size.width < 500 ? 4 : 2);
  await paintBitmap(context, subject);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large for this browser.")))),
  );
}

/** @param {Subject} subject */
export function asSVG(subject) {
  const [recording, size] = [record(), sizeOf(subject)];
  paint(new Painter(recording, 2), subject, size);
  return documentOf(`<title>${escapeXML(subject.title)}</title>\n${recording.markup()}`, size);
}
