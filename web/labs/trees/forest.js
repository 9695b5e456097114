// Replays a method's joins and undos as a forest that grows from the leaves.
import { count, list, number } from "../../ui/format.js";
import { BRANCH, placesOf } from "./drawing.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { Pen, Place } from "./drawing.js" */
/**
 * @typedef {object} Knot a node that the forest has at some time
 * @property {number[]} children
 * @property {number} born the step that makes it, from 1
 * @property {number} undone the step that removes it
 * @property {number} level above the leaves
 * @property {number} row
 * @property {number} leaves below it
 * @property {number} first one of those
 * @property {boolean} [fake]
 * @property {Place} [final] where it is once the edges have their lengths
 */

export const MOVE = { joining: { color: "accent", width: 3.2 }, witness: "immune", intruder: "active" };

/** The leaves keep the rows of the finished tree, so only what is later undone can cross an edge. @param {Result<"phylogeny">} result */
export function forestOf({ tree, steps, numbers }) {
  /** @type {Knot[]} */
  const knots = tree.names.map((_, v) => ({
    children: [],
    born: 0,
    undone: Infinity,
    level: 0,
    row: tree.row[v],
    leaves: 1,
    first: v,
  }));
  for (const [i, { kind, node, children, fake }] of steps.entries()) {
    const below = Array.from(children, (child) => knots[child]);
    const rows = below.map(({ row }) => row);
    if (kind === "undo") knots[node].undone = i + 1;
    else
      knots[node] = {
        children: [...children],
        born: i + 1,
        undone: Infinity,
        level: 1 + Math.max(...below.map(({ level }) => level)),
        row: (Math.min(...rows) + Math.max(...rows)) / 2,
        leaves: below.reduce((sum, { leaves }) => sum + leaves, 0),
        first: below[0].first,
        fake,
      };
  }
  for (const [v, place] of placesOf(tree).entries()) knots[numbers[v]].final = place;
  return knots;
}

/** One step after the method's last, the edges stretch to their lengths. @param {Pen} pen @param {Result<"phylogeny">} result @param {Knot[]} knots @param {number} time */
export function paintForest(pen, { steps }, knots, time) {
  const now = Math.ceil(time - 1e-9);
  const [step, part, stretch] = [steps[now - 1], time - now + 1, Math.max(0, time - steps.length)];
  const top = knots.reduce((most, { level }) => Math.max(most, level), 1);
  /** @param {number} v @returns {Place} */
  const place = (v) => {
    const { level, row, final = [0, row] } = knots[v];
    return [(1 - level / top) * (1 - stretch) + final[0] * stretch, row * (1 - stretch) + final[1] * stretch];
  };
  for (const [v, { children, born, undone, fake }] of knots.entries()) {
    if (born > now || undone < now) continue;
    const style = fake || undone === now ? BRANCH.wrong : born === now ? MOVE.joining : BRANCH.plain;
    const alpha = born === now ? Math.min(1, 2.5 * part) : undone === now ? 1 - 0.6 * part : 1;
    if (stretch < 1) for (const child of children) pen.branch(place(v), place(child), { ...style, alpha });
    // In the finished tree, it is the edge above a fake node that the true tree lacks.
    else for (const child of children) pen.branch(place(v), place(child), knots[child].fake ? BRANCH.wrong : BRANCH.plain);
    if (children.length > 0) continue;
    pen.dot(place(v), "outline");
    pen.name(v, place(v), Boolean(step?.children.includes(v) || (step?.kind === "undo" && step.witnesses?.includes(v))));
  }
  for (const witness of step?.witnesses ?? []) {
    if (step.kind === "join") pen.dot(place(witness), MOVE.witness, { radius: 6.5, hollow: true });
    else {
      const [[x0, y0], [x1, y1]] = [pen.at(place(witness)), pen.at(place(step.node))];
      pen.stroke(
        [
          [x0, y0],
          [x0 + part * (x1 - x0), y0 + part * (y1 - y0)],
        ],
        { color: MOVE.intruder, width: 3 },
      );
      pen.dot(place(witness), MOVE.intruder, { radius: 6.5 });
    }
  }
}

/** @param {Result<"phylogeny">} result @param {Knot[]} knots @param {number} at the step, from 1 */
export function tell({ steps, method, tree, sites }, knots, at) {
  if (at === 0) return `The method sees only the leaves: ${count(tree.names.length, "sequence")} of ${count(sites, "site")}.`;
  if (at > steps.length)
    return "The edges now have their estimated lengths. The tree is unrooted: where it is held says nothing about the ancestor.";
  const { kind, round, children, witnesses, score, forced, fake } = steps[at - 1];
  /** @param {number} v */
  const name = (v) => (knots[v].leaves > 1 ? `${tree.names[knots[v].first]}’s group of ${knots[v].leaves}` : tree.names[v]);
  const pair = list(Array.from(children, name));
  if (kind === "undo") {
    return witnesses
      ? `Caught! Now that ${name(witnesses[0])} is in view, it branches off ${number(score)} inside an edge between ${pair}. That cherry is undone.`
      : `The join of ${pair} rested on that cherry, and is undone too.`;
  }
  const truth = fake ? " The true tree has no such branch, but the method cannot know that." : "";
  if (at === steps.length) return `Only ${pair} are left, and they meet at one node.`;
  if (method === "nj") return `Join ${pair}: they are the nearest pair, allowing for how far each is from all others.${truth}`;
  const why = forced
    ? "No pair passes the test, so this is forced"
    : `The witnesses put an edge of at least ${number(score)} between them and the rest`;
  return `${method === "levels" ? "Level" : "Round"} ${round}: join ${pair}. ${why}.${truth}`;
}
