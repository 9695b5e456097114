// Writes GIF89a. After the first frame only what changed is written, which in a cascade is little.

const COLOURS = 255;
/** The index that lets the frame before show through. */
const CLEAR = 255;
const MOST_CODES = 4096;

/** @param {number} pixel as it lies in an ImageData */
const channels = (pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;

/**
 * Chooses colours one by one, each time the one whose pixels are served worst in total. So flat colours are kept exactly.
 * @param {Uint32Array[]} frames
 */
export function paletteOf(frames) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const pixels of frames) {
    for (let i = 0, run = 1; i < pixels.length; i++, run++) {
      if (pixels[i + 1] === pixels[i]) continue;
      counts.set(pixels[i], (counts.get(pixels[i]) ?? 0) + run);
      run = 0;
    }
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 20_000);
  const candidates = commonest.map(([pixel, count]) => ({ colour: channels(pixel), count, error: 1e6 }));
  return Array.from({ length: COLOURS }, () => {
    const { colour } = candidates.reduce((a, b) => (b.count * b.error > a.count * a.error ? b : a));
    for (const each of candidates) each.error = Math.min(each.error, distance(each.colour, colour));
    return colour;
  });
}

/** Compresses indices by GIF's variant of LZW (Welch 1984), in blocks of 255 bytes. @param {Uint8Array} indices */
function compress(indices) {
  const [reset, end] = [256, 257];
  const table = new Uint16Array(MOST_CODES * 256); // the code of each code followed by each index
  const bytes = /** @type {number[]} */ ([]);
  let [next, width, bits, held] = [end + 1, 9, 0, 0];
  /** @param {number} code */
  const put = (code) => {
    bits |= code << held;
    for (held += width; held >= 8; held -= 8, bits >>= 8) bytes.push(bits & 255);
    if (next >= 1 << width && width < 12) width++;
  };
  put(reset);
  let code = indices[0];
  for (let i = 1; i < indices.length; i++) {
    const slot = code * 256 + indices[i];
    if (table[slot]) {
      code = table[slot];
      continue;
    }
    put(code);
    code = indices[i];
    if (next < MOST_CODES) table[slot] = next++;
    else {
      put(reset);
      table.fill(0);
      [next, width] = [end + 1, 9];
    }
  }
  put(code);
  put(end);
  if (held > 0) bytes.push(bits);
  const blocks = [8];
  for (let i = 0; i < bytes.length; i += 255) blocks.push(Math.min(255, bytes.length - i), ...bytes.slice(i, i + 255));
  blocks.push(0);
  return Uint8Array.from(blocks);
}

/** @param {number[]} numbers */
const words = (...numbers) => numbers.flatMap((n) => [n & 255, n >> 8]);

/** @param {string} text */
const ascii = (text) => [...new TextEncoder().encode(text)];

/** An animation that loops. */
export class GIF {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #parts;
  /** @type {Uint32Array | undefined} */
  #before;
  /** @type {Map<number, number>} */
  #nearest = new Map();

  /** @param {number} width @param {number} height @param {number[][]} palette from `paletteOf` */
  constructor(width, height, palette) {
    this.width = width;
    this.height = height;
    this.palette = palette;
    const screen = [...ascii("GIF89a"), ...words(width, height), 0xf7, 0, 0, ...palette.flat(), 0, 0, 0];
    this.#parts = [Uint8Array.from([...screen, 0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0])];
  }

  /** @param {number} pixel */
  #indexOf(pixel) {
    let index = this.#nearest.get(pixel);
    if (index === undefined) {
      const [colour, { palette }] = [channels(pixel), this];
      index = palette.reduce((best, each, i) => (distance(each, colour) < distance(palette[best], colour) ? i : best), 0);
      this.#nearest.set(pixel, index);
    }
    return index;
  }

  /** @param {Uint32Array} pixels opaque @param {number} hundredths of a second that it shows for */
  add(pixels, hundredths) {
    const [{ width }, before] = [this, this.#before];
    let [first, last] = [0, pixels.length - 1];
    while (before && first < last && pixels[first] === before[first]) first++;
    while (before && last > first && pixels[last] === before[last]) last--;
    const [top, bottom] = [Math.floor(first / width), Math.floor(last / width) + 1];
    const indices = new Uint8Array((bottom - top) * width).fill(CLEAR);
    for (let i = first; i <= last; i++)
      if (!before || pixels[i] !== before[i]) indices[i - top * width] = this.#indexOf(pixels[i]);
    const control = [0x21, 0xf9, 4, 0b101, ...words(hundredths), CLEAR, 0]; // keep the frame beneath the next
    this.#parts.push(Uint8Array.from([...control, 0x2c, ...words(0, top, width, bottom - top), 0]), compress(indices));
    this.#before = pixels;
  }

  finish() {
    return new Blob([...this.#parts, Uint8Array.of(0x3b)], { type: "image/gif" });
  }
}
