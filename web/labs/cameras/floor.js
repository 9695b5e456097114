// The floor as a surface: hanging, dragging and turning cameras, and drawing walls, by pointer or by keyboard.
import { useRef, useState } from "preact/hooks";
import { ARROWS, edgeAt } from "../../canvas/picking.js";
import { Surface } from "../../canvas/surface.js";
import { paintCursor } from "../../greedy/cursor.js";
import { sketch } from "../../state/network.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { handleOf, paintCameras, paintFloor, paintWall } from "./paint.js";
import "../../greedy/greedy.css";

/** @import { Point, View } from "../../canvas/surface.js" */
/** @import { CamerasResult } from "../../generated/operations.js" */
/** @import { Camera } from "./paint.js" */
/** @typedef {{ x: number, y: number }} Place */

const KEYS = {
  cameras: "Arrow keys move a cursor, Enter hangs or removes a camera, Shift and arrows move it, and R turns it.",
  walls: "Arrow keys move a cursor, Enter starts and ends a wall, and Delete removes one.",
};

/** @param {string} name as the engine writes a camera @returns {Camera} */
function cameraOf(name) {
  const [x, y, heading = 0] = name.split(":").map(Number);
  return { x, y, heading };
}

/** The nearest of the eight headings from one place to another. @param {Place} from @param {Place} to */
const headingOf = (from, to) => 45 * ((Math.round((4 * Math.atan2(to.y - from.y, to.x - from.x)) / Math.PI) + 8) % 8);

/** @param {{ result: CamerasResult, contest: import("../../greedy/contest.js").Contest, tool: "cameras" | "walls", onWalls: (walls: number[][]) => void }} props */
export function Floor({ result, contest, tool, onWalls }) {
  const { floor, spacing, angle } = result;
  const { watching, settings, set, toggle } = contest;
  const [cursor, setCursor] = useState(/** @type {Place | null} */ (null));
  const [draft, setDraft] = useState(/** @type {number[] | null} */ (null));
  const [grabbable, setGrabbable] = useState(false);
  // A drag outlives the render that started it.
  const latest = useRef(settings.mine);
  latest.current = settings.mine;
  const cameras = contest.picks.map(cameraOf);
  const centre = { x: floor.left + floor.width / 2, y: floor.top + floor.height / 2 };
  const turnable = angle < 360 && !watching;
  const building = tool === "walls";

  /** The nearest spot, or with the Walls tool the nearest corner between spots. @param {Place} place */
  function snap({ x, y }) {
    const half = building ? 0 : 0.5;
    /** @param {number} value @param {number} from @param {number} length */
    const along = (value, from, length) => {
      const steps = Math.max(0, Math.min(Math.round((value - from) / spacing - half), Math.floor(length / spacing - half)));
      return Number((from + (steps + half) * spacing).toPrecision(12));
    };
    return { x: along(x, floor.left, floor.width), y: along(y, floor.top, floor.height) };
  }

  /** @param {Camera} camera */
  const nameOf = ({ x, y, heading }) => (angle < 360 ? `${x}:${y}:${heading}` : `${x}:${y}`);
  /** @param {Place} place @param {number} reach in metres */
  const cameraAt = (place, reach) => {
    const away = cameras.map(({ x, y }) => Math.hypot(x - place.x, y - place.y));
    return Math.min(...away) <= reach ? away.indexOf(Math.min(...away)) : -1;
  };
  /** @param {Point} point */
  const reachOf = ({ touch, view }) => (touch ? 22 : 14) / view.scale;
  /** @param {Point} point */
  const handleAt = (point) =>
    cameras.findIndex((camera) => {
      const [left, top] = handleOf(camera, point.view);
      return turnable && Math.hypot(left - point.left, top - point.top) < (point.touch ? 16 : 11);
    });

  /** @param {number} i @param {Partial<Camera>} fields */
  function adjust(i, fields) {
    const name = nameOf({ ...cameras[i], ...fields });
    if (!latest.current.includes(name)) set({ mine: latest.current.with(i, name) }, "camera");
  }

  /** @param {Place} place @param {number} reach */
  function hang(place, reach) {
    const [i, spot] = [cameraAt(place, reach), snap(place)];
    toggle(i >= 0 ? contest.picks[i] : nameOf({ ...spot, heading: headingOf(spot, centre) }));
  }

  /** @param {Point} point */
  function demolish(point) {
    const [x, y] = [0, 1].map((axis) => floor.walls.flatMap((wall) => [wall[axis], wall[axis + 2]]));
    const from = floor.walls.map((_, i) => 2 * i);
    const wall = edgeAt(sketch({ x, y, from, to: from.map((end) => end + 1) }), point);
    if (wall >= 0) onWalls(floor.walls.toSpliced(wall, 1));
  }

  /** @param {Place} from @param {Place} to */
  function build(from, to) {
    setDraft(null);
    if (from.x !== to.x || from.y !== to.y) onWalls([...floor.walls, [from.x, from.y, to.x, to.y]]);
  }

  /** @param {Point} point */
  function onTap(point) {
    setCursor(null);
    const [turned, reach] = [handleAt(point), reachOf(point)];
    const inside =
      Math.abs(point.x - centre.x) < floor.width / 2 + reach && Math.abs(point.y - centre.y) < floor.height / 2 + reach;
    if (building) demolish(point);
    else if (turned >= 0) adjust(turned, { heading: (cameras[turned].heading + 45) % 360 });
    else if (inside) hang(point, reach);
  }

  /** @param {Point} start @returns {import("../../canvas/gestures.js").Drag<Point> | undefined} */
  function onDrag(start) {
    setCursor(null);
    if (building) {
      const from = snap(start);
      return {
        move: (point) => setDraft([from.x, from.y, snap(point).x, snap(point).y]),
        end: (point) => build(from, snap(point)),
        cancel: () => setDraft(null),
      };
    }
    const [turned, moved] = [handleAt(start), cameraAt(start, reachOf(start))];
    if (turned >= 0) return { move: (point) => adjust(turned, { heading: headingOf(cameras[turned], point) }) };
    return moved >= 0 && !watching ? { move: (point) => adjust(moved, snap(point)) } : undefined;
  }

  /** @param {KeyboardEvent} event @param {View} view */
  function onKey({ key, shiftKey }, view) {
    const at = snap(cursor ?? centre);
    const held = building || watching ? -1 : cameraAt(at, spacing / 2);
    if (ARROWS[key]) {
      const next = cursor ? snap({ x: at.x + ARROWS[key][0] * spacing, y: at.y + ARROWS[key][1] * spacing }) : at;
      if (shiftKey && held >= 0) adjust(held, next);
      if (draft) setDraft([draft[0], draft[1], next.x, next.y]);
      setCursor(next);
    } else if (!cursor) return false;
    else if (key === "Enter" && !building) hang(at, spacing / 2);
    else if (key === "Enter" && draft) build({ x: draft[0], y: draft[1] }, at);
    else if (key === "Enter") setDraft([at.x, at.y, at.x, at.y]);
    else if (key === "Escape") setDraft(null);
    else if (key.toLowerCase() === "r" && held >= 0) adjust(held, { heading: (cameras[held].heading + 45) % 360 });
    else if (building && (key === "Delete" || key === "Backspace"))
      demolish({ ...at, view, left: 0, top: 0, touch: true, shift: false });
    else return false;
    return true;
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view */
  function draw(context, view) {
    const tint = watching ? "best" : "you";
    paintFloor(context, view, result, tint);
    if (draft && building) paintWall(context, view, draft, "accent");
    paintCameras(context, view, cameras, tint, turnable);
    if (view.exporting) return;
    if (cursor) paintCursor(context, view, snap(cursor));
    /** Where x:y is in the window, for scripts and tests. @param {string} name */
    const locate = (name) => {
      const [{ x, y }, box] = [cameraOf(name), context.canvas.getBoundingClientRect()];
      return { x: box.left + view.x(x), y: box.top + view.y(y) };
    };
    Object.assign(context.canvas, { locate });
  }

  const bounds = { left: floor.left, top: floor.top, right: floor.left + floor.width, bottom: floor.top + floor.height };
  /** @param {Point | null} point */
  const onHover = (point) => setGrabbable(Boolean(point && (handleAt(point) >= 0 || cameraAt(point, reachOf(point)) >= 0)));
  return html`<${Surface} bounds=${bounds} draw=${draw} onTap=${onTap} onDrag=${onDrag} onKey=${onKey} onHover=${onHover}
      cursor=${building ? "crosshair" : grabbable ? "grab" : "pointer"}
      label=${`A floor of ${number(floor.width)} by ${number(floor.height)} metres. ${KEYS[tool]}`}>
    <p class="greedy-readout" aria-live="polite">${cursor && `At ${snap(cursor).x}, ${snap(cursor).y}. ${KEYS[tool]}`}</p>
  <//>`;
}
