// A canvas that can be panned and zoomed, and that paints only when something has changed.
import { Maximize, Minus, Plus } from "lucide-static";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { theme } from "../state/theme.js";
import { IconButton } from "../ui/buttons.js";
import { html } from "../ui/html.js";
import { useCamera } from "./camera.js";
import { listenForGestures } from "./gestures.js";

/** @import { Camera, Size, Transform } from "./camera.js" */
/** @import { Drag, Spot } from "./gestures.js" */

/**
 * What a painter is told. The context is scaled to CSS pixels, not to the world.
 * @typedef {object} ViewParts
 * @property {(x: number) => number} x from the world to the screen
 * @property {(y: number) => number} y
 * @property {number} ratio device pixels to a CSS pixel
 * @property {number} weight 1 on a laptop; multiply line widths and type sizes by it, for a projector
 * @property {boolean} exporting paint everything now, and leave out hover and focus
 * @property {boolean} [vectors] the export is an SVG, so prefer shapes to bitmaps
 * @property {boolean} moving the camera moved a moment ago
 * @property {() => void} again asks for another frame
 */
/** @typedef {Size & Transform & ViewParts} View */
/** A spot with its place in the world. @typedef {Spot & { x: number, y: number, view: View }} Point */
/**
 * @typedef {object} SurfaceProps
 * @property {import("../state/network.js").Bounds} bounds the part of the world to fit
 * @property {(context: CanvasRenderingContext2D, view: View) => void} draw called after every render
 * @property {string} label for screen readers: what it shows, and its keys
 * @property {string} [frame] the view is fitted again when this changes; by default, when the bounds do
 * @property {Camera} [camera]
 * @property {import("../ui/playback.js").Clock} [clock] paint on its every tick, and read `clock.time` in `draw`
 * @property {boolean} [fixed] no panning or zooming
 * @property {boolean} [bare] no zoom buttons
 * @property {string} [cursor]
 * @property {(point: Point) => void} [onTap]
 * @property {(point: Point | null) => void} [onHover]
 * @property {(start: Point) => Drag<Point> | undefined} [onDrag] if it returns nothing, the drag pans
 * @property {(event: KeyboardEvent, view: View) => boolean | undefined} [onKey] returns true if it used the key
 * @property {import("preact").ComponentChildren} [children] laid over the canvas
 */

const REST_MS = 90;

/** @typedef {(context: CanvasRenderingContext2D, target: Pick<View, "ratio" | "vectors">) => void} Repaint */
/** The surfaces on screen, for exporting pictures. @type {Set<{ canvas: HTMLCanvasElement, paint: Repaint }>} */
export const surfaces = new Set();

/** @param {SurfaceProps} props */
export function Surface(props) {
  const own = useCamera();
  const { bounds, label, fixed, clock, cursor, children, camera = own } = props;
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const latest = useRef(props);
  latest.current = props;
  const painter = useMemo(() => makePainter(canvas, camera, latest), [camera]);

  useLayoutEffect(() => camera.fit(bounds), [camera, props.frame ?? JSON.stringify(bounds)]);
  useLayoutEffect(() => painter.mount(), [painter]);
  useLayoutEffect(() => clock?.ticks.subscribe(painter.paintNow), [painter, clock]);
  useLayoutEffect(painter.request);

  /** @param {number} factor */
  const zoom = (factor) => camera.zoom(painter.view(), factor);
  /** @type {Record<string, () => void>} */
  const keys = fixed ? {} : { "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: () => camera.fit(bounds) };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (props.onKey?.(event, painter.view())) return event.preventDefault();
    keys[event.key]?.();
  };
  return html`<div class="surface">
    <canvas ref=${canvas} tabindex="0" role="application" aria-label=${label} style=${{ cursor }} onKeyDown=${onKeyDown} />
    ${children}
    ${
      !fixed &&
      !props.bare &&
      html`<div class="zoom">
        <${IconButton} icon=${Plus} label="Zoom in" onClick=${keys["+"]} />
        <${IconButton} icon=${Minus} label="Zoom out" onClick=${keys["-"]} />
        <${IconButton} icon=${Maximize} label="Fit to the window" onClick=${keys[0]} />
      </div>`
    }
  </div>`;
}

/** @param {{ current: HTMLCanvasElement | null }} ref @param {Camera} camera @param {{ current: SurfaceProps }} props */
function makePainter(ref, camera, props) {
  let frame = 0;
  let size = { width: 1, height: 1, weight: 1 };
  const request = () => {
    frame ||= requestAnimationFrame(paintNow);
  };

  /** @returns {View} */
  function view(exporting = false) {
    const { scale, dx, dy } = camera.transform(size);
    const moving = performance.now() - camera.movedAt < REST_MS;
    const ratio = Math.min(devicePixelRatio, 2);
    return {
      ...size,
      scale,
      dx,
      dy,
      x: (x) => x * scale + dx,
      y: (y) => y * scale + dy,
      ratio,
      exporting,
      moving,
      again: request,
    };
  }

  function paintNow() {
    cancelAnimationFrame(frame);
    frame = 0;
    const context = ref.current?.getContext("2d");
    if (!context || size.width < 2 || size.height < 2) return;
    const now = view();
    const [width, height] = [Math.round(now.width * now.ratio), Math.round(now.height * now.ratio)];
    if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(now.ratio, now.ratio);
    try {
      props.current.draw(context, now);
    } finally {
      context.restore();
    }
  }

  /** @param {Spot} spot @returns {Point} */
  function pointAt(spot) {
    const now = view();
    return { ...spot, x: (spot.left - now.dx) / now.scale, y: (spot.top - now.dy) / now.scale, view: now };
  }

  function mount() {
    const canvas = /** @type {HTMLCanvasElement} */ (ref.current);
    const measure = () => {
      const weight = Number(getComputedStyle(canvas).getPropertyValue("--weight")) || 1;
      size = { width: canvas.clientWidth, height: canvas.clientHeight, weight };
    };
    measure();
    const resizing = new ResizeObserver(() => {
      measure();
      paintNow();
    });
    resizing.observe(canvas);
    /** @type {Repaint} */
    const paint = (context, target) => props.current.draw(context, { ...view(true), ...target, moving: false });
    const entry = { canvas, paint };
    surfaces.add(entry);
    document.fonts.ready.then(request);
    const stops = [
      camera.pose.subscribe(request),
      theme.subscribe(request),
      listenForGestures(canvas, {
        tap: (spot) => props.current.onTap?.(pointAt(spot)),
        hover: (spot) => props.current.onHover?.(spot && pointAt(spot)),
        drag(start) {
          const drag = props.current.onDrag?.(pointAt(start));
          return (
            drag && { move: (spot) => drag.move?.(pointAt(spot)), end: (spot) => drag.end?.(pointAt(spot)), cancel: drag.cancel }
          );
        },
        pan: (right, down) => props.current.fixed || camera.pan(size, right, down),
        zoom(factor, left, top) {
          if (!props.current.fixed) camera.zoom(size, factor, left, top);
          return !props.current.fixed;
        },
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      resizing.disconnect();
      surfaces.delete(entry);
      cancelAnimationFrame(frame);
      frame = 0;
    };
  }

  return { view, request, paintNow, mount };
}
