// Turns mouse, pen and touch into taps, drags, hovers, pans and zooms.

/** A place on the element, in CSS pixels. @typedef {{ left: number, top: number, touch: boolean, shift: boolean }} Spot */
/** @template P @typedef {{ move?: (point: P) => void, end?: (point: P) => void, cancel?: () => void }} Drag */
/**
 * @typedef {object} Gestures
 * @property {(spot: Spot) => void} tap
 * @property {(spot: Spot | null) => void} hover
 * @property {(start: Spot) => Drag<Spot> | undefined} drag without one, the drag pans
 * @property {(right: number, down: number) => void} pan
 * @property {(factor: number, left: number, top: number) => boolean} zoom false leaves the wheel to the page
 */

/** How far a finger or a mouse may stray in a tap. */
const SLOP = { touch: 9, mouse: 4 };

/** Listens until the returned function is called. @param {HTMLElement} element @param {Gestures} on */
export function listenForGestures(element, on) {
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  /** @type {Map<number, Spot>} */
  const pointers = new Map();
  /** Where the press began, while it may still be a tap. @type {Spot | undefined} */
  let pressed;
  /** @type {Drag<Spot> | undefined} */
  let drag;

  /** @param {MouseEvent & { pointerType?: string }} event @returns {Spot} */
  const spotOf = (event) => {
    const box = element.getBoundingClientRect();
    return {
      left: event.clientX - box.left,
      top: event.clientY - box.top,
      touch: event.pointerType === "touch",
      shift: event.shiftKey,
    };
  };
  /** @param {Spot} a @param {Spot} b */
  const distance = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button > 1) return;
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, spotOf(event));
    pressed = pointers.size === 1 && event.button === 0 ? spotOf(event) : undefined;
    drag?.cancel?.();
    drag = undefined;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const spot = spotOf(event);
    const before = pressed ?? pointers.get(event.pointerId);
    if (!before) return on.hover(spot);
    if (pressed) {
      if (distance(pressed, spot) < (spot.touch ? SLOP.touch : SLOP.mouse)) return;
      drag = on.drag(pressed);
      pressed = undefined;
    }
    pointers.set(event.pointerId, spot);
    const other = [...pointers.values()].find((each) => each !== spot);
    if (drag) return drag.move?.(spot);
    on.pan((spot.left - before.left) / pointers.size, (spot.top - before.top) / pointers.size);
    if (other)
      on.zoom(distance(spot, other) / (distance(before, other) || 1), (spot.left + other.left) / 2, (spot.top + other.top) / 2);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") drag?.cancel?.();
    else if (pressed) on.tap(pressed);
    else drag?.end?.(spotOf(event));
    pressed = drag = undefined;
  }

  /** @param {WheelEvent} event */
  function wheel(event) {
    const { left, top } = spotOf(event);
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    if (on.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), left, top)) event.preventDefault(); // a trackpad's pinch sets ctrlKey
  }

  element.addEventListener("pointerdown", down, options);
  element.addEventListener("pointermove", move, options);
  element.addEventListener("pointerup", up, options);
  element.addEventListener("pointercancel", up, options);
  element.addEventListener("pointerleave", () => on.hover(null), options);
  element.addEventListener("wheel", wheel, options);
  return () => stop.abort();
}
