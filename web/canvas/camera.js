import { useMemo } from "preact/hooks";
import { cell } from "../state/cell.js";

/** @import { Bounds } from "../state/network.js" */
/** A world point is at `x * scale + dx`, `y * scale + dy` on the screen, in CSS pixels. @typedef {{ scale: number, dx: number, dy: number }} Transform */
/** @typedef {{ width: number, height: number }} Size */

const [MIN_ZOOM, MAX_ZOOM] = [0.25, 400];

/** Where a view looks. It is kept relative to the fitted bounds, so it survives a resize and two views can share it. */
export class Camera {
  pose = cell({ bounds: /** @type {Bounds} */ ({ left: 0, top: 0, right: 1, bottom: 1 }), x: 0.5, y: 0.5, zoom: 1 });
  /** When it last moved, for drawing that waits until it rests. */
  movedAt = 0;

  /** @param {Bounds} bounds */
  fit(bounds) {
    this.pose.set({ bounds, x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2, zoom: 1 });
  }

  /** @param {Size & { weight?: number }} size @returns {Transform} */
  transform({ width, height, weight = 1 }) {
    const { bounds, x, y, zoom } = this.pose.get();
    const margin = (0.5 + weight / 2) * Math.min(36, 0.07 * Math.min(width, height));
    const [across, down] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
    const fitted = across + down > 0 ? Math.min((width - 2 * margin) / across, (height - 2 * margin) / down) : 5;
    const scale = Math.max(fitted * zoom, 1e-12);
    return { scale, dx: width / 2 - x * scale, dy: height / 2 - y * scale };
  }

  /** @param {{ x?: number, y?: number, zoom?: number }} pose */
  moveTo(pose) {
    this.movedAt = performance.now();
    const next = { ...this.pose.get(), ...pose };
    this.pose.set({ ...next, zoom: Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, next.zoom)) });
  }

  /** Moves the picture by screen pixels. @param {Size} size @param {number} right @param {number} down */
  pan(size, right, down) {
    const [{ scale }, { x, y }] = [this.transform(size), this.pose.get()];
    this.moveTo({ x: x - right / scale, y: y - down / scale });
  }

  /** Zooms about a screen point. @param {Size} size @param {number} factor @param {number} [left] @param {number} [top] */
  zoom(size, factor, left = size.width / 2, top = size.height / 2) {
    this.pan(size, size.width / 2 - left, size.height / 2 - top);
    this.moveTo({ zoom: this.pose.get().zoom * factor });
    this.pan(size, left - size.width / 2, top - size.height / 2);
  }
}

/** A camera to hand to several views, so that they move together. */
export const useCamera = () => useMemo(() => new Camera(), []);
