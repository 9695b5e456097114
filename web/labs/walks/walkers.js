// The three walkers on the landscape: their marks, their trails, and what each step does.
import { NODE } from "../../canvas/scene.js";
import { color } from "../../state/theme.js";
import { count, number } from "../../ui/format.js";

/** @import { Scene } from "../../canvas/scene.js" */
/** @import { WalkOutcome, WalkTrace } from "../../generated/operations.js" */

/** Each walker keeps to its own side of a node, so that all three show where they meet. @type {Record<string, { label: string, color: string, shape: "circle" | "square" | "diamond", side: number[] }>} */
export const WALKERS = {
  vanilla: { label: "Vanilla", color: "series4", shape: "circle", side: [0, -1] },
  exponential: { label: "Exponential", color: "series2", shape: "square", side: [-0.87, 0.5] },
  laplacian: { label: "Laplacian", color: "series3", shape: "diamond", side: [0.87, 0.5] },
};

export const LEGEND = [
  ...Object.values(WALKERS).map(({ label, color, shape }) => ({ label, node: { fill: color, shape } })),
  { label: "Summit", node: { ...NODE.plain, ring: "accent" } },
];

/** @param {number} steps */
export const brief = (steps) => (steps < 1e7 ? number(steps) : steps.toExponential(1));

const TRAIL = 8;
/** How far a walker leans towards a neighbour that it then refuses. */
const LEAN = 0.35;

/** A walker rests once it has found a summit. @param {WalkTrace} trace */
export const lastStep = (trace) => (trace.found < 0 ? trace.at.length - 1 : trace.found);

/** @param {Scene} scene @param {WalkOutcome} outcome @param {number} clockTime */
export function paintTrail(scene, { walk, trace }, clockTime) {
  const step = Math.floor(clockTime);
  for (let t = Math.max(1, step - TRAIL + 1); t <= Math.min(step, lastStep(trace)); t++) {
    scene.links([trace.at[t - 1], trace.at[t]], { color: WALKERS[walk].color, width: 4, alpha: 0.8 * (1 - (step - t) / TRAIL) });
  }
}

/** @param {Scene} scene @param {WalkOutcome} outcome @param {number} clockTime */
export function paintWalker(scene, { walk, trace }, clockTime) {
  const { context, view } = scene;
  const { color: name, shape, side } = WALKERS[walk];
  const time = Math.min(clockTime, lastStep(trace));
  const [from, next] = [trace.at[Math.floor(time)], Math.ceil(time)];
  const [to, part] = [trace.proposed[next], time % 1];
  const way = trace.at[next] === to ? part * part * (3 - 2 * part) : LEAN * Math.sin(Math.PI * part);
  const r = 7 * view.weight;
  context.save();
  context.translate(
    scene.x(from) + way * (scene.x(to) - scene.x(from)) + 1.15 * r * side[0],
    scene.y(from) + way * (scene.y(to) - scene.y(from)) + 1.15 * r * side[1],
  );
  if (shape === "diamond") context.rotate(Math.PI / 4);
  context.beginPath();
  if (shape === "circle") context.arc(0, 0, r, 0, 2 * Math.PI);
  else context.rect(-0.88 * r, -0.88 * r, 1.76 * r, 1.76 * r);
  Object.assign(context, { fillStyle: color(name), strokeStyle: color("ground"), lineWidth: 2 });
  context.fill();
  context.stroke();
  context.restore();
}

/** @param {WalkOutcome[]} walks @param {number} step @param {(v: number) => string} name @param {number[]} lifts */
export function tell(walks, step, name, lifts) {
  if (step === 0) return `All three start at ${name(walks[0].trace.at[0])}, and will meet the same luck.`;
  /** @param {WalkTrace} trace */
  const move = ({ at, proposed, found }) => {
    if (found >= 0 && found <= step)
      return `reached ${lifts.includes(at[found]) ? "a lift" : "the summit"} in ${count(found, "step")}`;
    return at[step] === proposed[step] ? `moves to ${name(at[step])}` : `refuses ${name(proposed[step])}`;
  };
  return walks.map(({ walk, trace }) => `${WALKERS[walk].label} ${move(trace)}.`).join(" ");
}
