import { fontOf } from "./scene.js";

const MOST_LABELS = 90;
const LONGEST = 22;
/** Nodes smaller than this, in pixels, are too close together to be named. */
const LEAST_UNIT = 4;

/**
 * Names as many nodes as fit without covering each other or a node, the best connected first.
 * @param {import("./scene.js").Scene} scene
 * @param {(v: number) => string} textOf
 */
export function paintLabels(scene, textOf) {
  const { context, network, view } = scene;
  if (scene.unit < LEAST_UNIT && network.nodes > 400) return;
  const shown = network.byDegree().filter((v) => scene.visible(v, 0));
  const half = 6.5 * view.weight;
  /** Centres and half sizes. @type {number[][]} */
  const taken = Array.from(shown.subarray(0, 1500), (v) => [
    scene.x(v),
    scene.y(v),
    0.8 * scene.radius(v),
    0.8 * scene.radius(v),
  ]);
  context.font = fontOf(11 * view.weight);
  for (const v of shown.subarray(0, scene.unit < LEAST_UNIT ? 12 : MOST_LABELS)) {
    const whole = textOf(v);
    if (!whole) continue;
    const text = whole.length > LONGEST ? `${whole.slice(0, LONGEST - 1)}…` : whole;
    const [x, y, wide, away] = [scene.x(v), scene.y(v), context.measureText(text).width / 2 + 2, scene.radius(v) * 1.2 + 3];
    const place = [
      [x, y + away + half],
      [x, y - away - half],
      [x + away + wide, y],
      [x - away - wide, y],
    ].find(
      ([a, b]) =>
        a > wide &&
        a < view.width - wide &&
        b > half &&
        b < view.height - half &&
        !taken.some(([c, d, w, h]) => Math.abs(a - c) < wide + w && Math.abs(b - d) < half + h),
    );
    if (!place) continue;
    taken.push([...place, wide, half]);
    scene.text(text, place[0], place[1]);
  }
}
