// The user's own picture, as the bits that are sent.

/** @import { LoadedFile } from "../../ui/files.js" */

const SIDE = 120;

/** @param {LoadedFile} file */
export const isImage = ({ name }) => /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(name);

/** A square of bytes, row by row: 1 where the picture is darker than its mean. @param {LoadedFile} file */
export async function pixelsOf({ name, data }) {
  const image = await createImageBitmap(new Blob([/** @type {BlobPart} */ (data)])).catch(() => {
    throw new Error(`${name} is not a picture that this browser can read; try a PNG or a JPEG`);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = SIDE / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((length) => Math.max(1, Math.round(length * scale)));
  const [left, top] = [(SIDE - width) >> 1, (SIDE - height) >> 1];
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, SIDE, SIDE);
  context.drawImage(image, left, top, width, height);
  image.close();

  const rgba = context.getImageData(left, top, width, height).data;
  const light = Array.from({ length: width * height }, (_, p) => 3 * rgba[4 * p] + 6 * rgba[4 * p + 1] + rgba[4 * p + 2]);
  const mean = light.reduce((a, b) => a + b) / light.length;
  const pixels = new Uint8Array(SIDE * SIDE);
  light.forEach((value, p) => {
    pixels[(top + Math.floor(p / width)) * SIDE + left + (p % width)] = Number(value < mean);
  });
  return pixels;
}
