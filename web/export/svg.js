// SVG that stands alone: with its styles written out, and the page's typeface inside.
import typeface from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";

/** The properties that a stylesheet may give a shape, and what SVG assumes for those that are not inherited. */
const INHERITED = [
  ...["fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-dashoffset"],
  ...["stroke-linecap", "stroke-linejoin", "paint-order", "font-family", "font-size", "font-weight", "font-style", "text-anchor"],
  ...["dominant-baseline", "visibility", "color"],
];
const OWN = { opacity: "1", "stop-color": "rgb(0, 0, 0)", "vector-effect": "none" };

/** Room around an inline picture, for labels that reach past it. */
export const BLEED = 16;

/** Copies styles as attributes, which more programs read than CSS. @param {Element} from @param {Element} to @param {CSSStyleDeclaration} [above] */
function copyStyles(from, to, above) {
  const style = getComputedStyle(from);
  for (const name of ["style", "class", "tabindex", ...INHERITED]) to.removeAttribute(name);
  const usual = [...INHERITED.map((name) => [name, above?.getPropertyValue(name)]), ...Object.entries(OWN)];
  for (const [name = "", value] of usual) {
    const own = style.getPropertyValue(name);
    if (own !== value) to.setAttribute(name, own);
  }
  if (style.display === "none") to.setAttribute("display", "none");
  if (above && style.transform !== "none") to.setAttribute("transform", style.transform);
  for (const [i, child] of [...from.children].entries()) copyStyles(child, to.children[i], style);
}

/** An inline picture as it looks now, at its size on screen. @param {SVGSVGElement} element */
export function markupOf(element) {
  const copy = /** @type {SVGSVGElement} */ (element.cloneNode(true));
  copyStyles(element, copy);
  const { width, height } = element.getBoundingClientRect();
  const size = { width, height, overflow: getComputedStyle(element).overflow === "visible" ? "visible" : "hidden" };
  for (const [name, value] of Object.entries(size)) copy.setAttribute(name, String(value));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a name may hold them, and XML may not
  return new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\v\f\x0e-\x1f\uFFFE\uFFFF]/g, " ");
}

/** @type {string | undefined} */
let fontFace;

async function loadFontFace() {
  const response = await fetch(new URL(typeface, import.meta.url));
  if (!response.ok) throw new Error(`The typeface could not be loaded (status ${response.status}).`);
  const letters = Array.from(new Uint8Array(await response.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
  return `<style>@font-face{font-family:Inter;font-weight:100 900;src:url(data:font/woff2;base64,${btoa(letters)})}</style>`;
}

/** A whole SVG file. @param {string} content @param {{ x?: number, y?: number, width: number, height: number }} box */
export async function documentOf(content, { x = 0, y = 0, width, height }) {
  const hasText = content.includes("<text");
  if (hasText) fontFace ??= await loadFontFace();
  const spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  return `<svg ${spaces} width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}">${hasText ? fontFace : ""}\n${content}\n</svg>\n`;
}

/** An image of what `markupOf` gave, with `BLEED` on every side. @param {string} markup @param {{ width: number, height: number }} size */
export async function imageOf(markup, { width, height }) {
  const text = await documentOf(markup, { x: -BLEED, y: -BLEED, width: width + 2 * BLEED, height: height + 2 * BLEED });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text.toWellFormed())}`;
  await image.decode();
  return image;
}
