// Edits wait their turn here, so that none is lost however quickly they come. Each step is one call, and one undo.
import { isCancelled, run } from "../engine/client.js";
import { upgradeEngine } from "../engine/pool.js";
import { cell } from "../state/cell.js";
import { networkOf } from "../state/network.js";
import { replaceNetwork, showDrawing } from "../state/open.js";
import { change, unfinished, work } from "../state/scenario.js";
import { complain, notify, withdrawComplaints } from "../ui/notices.js";
import { isFixed } from "./fixed.js";
import { follow } from "./follow.js";

/** @import { EditEdit as Edit } from "../generated/operations.js" */
/** @import { Work } from "../state/scenario.js" */
/** `on` is the id of the work that the edits are for. @typedef {{ edits: Edit[], on: string }} Step */

/** Up to this many dragged nodes are only noted in the scenario, which is instant and keeps a link short. */
const MOST_MOVED = 30;

/** The steps that are not in the scenario yet, the one under way first. */
export const waiting = cell(/** @type {Step[]} */ ([]));
let underWay = /** @type {AbortController | undefined} */ (undefined);

waiting.subscribe(() => unfinished.set(waiting.get().length > 0 ? withdrawLast : undefined));

function withdrawLast() {
  waiting.set(waiting.get().slice(0, -1));
  if (waiting.get().length === 0) underWay?.abort();
}

/** Makes edits to the open network, as one step that can be undone. @param {Edit[]} edits */
export function edit(...edits) {
  if (edits.length === 0) return;
  if (isFixed() && edits.some((each) => each.do !== "move"))
    return void notify("The network of this exercise cannot be changed.");
  withdrawComplaints();
  waiting.set([...waiting.get(), { edits, on: work.get().id }]);
  if (!underWay) drain();
}

async function drain() {
  upgradeEngine();
  while (waiting.get().length > 0) {
    const [step] = waiting.get();
    underWay = new AbortController();
    try {
      if (step.on === work.get().id && !(await attempt(step, underWay.signal))) continue;
    } catch (error) {
      complain(error);
      if (isCancelled(error) && !underWay.signal.aborted) waiting.set([]);
    }
    finish(step);
  }
  underWay = undefined;
}

/** @param {Step} step */
const finish = (step) => waiting.set(waiting.get().filter((other) => other !== step));

/** Returns false if the network changed meanwhile, so that the step must be made again. @param {Step} step @param {AbortSignal} signal */
async function attempt(step, signal) {
  const base = work.get();
  if (noteMove(step.edits, base)) return true;
  const drawing = await run(
    "edit",
    { edits: [...groundwork(step.edits, base), ...step.edits] },
    { network: base.network, signal },
  );
  const { id, network, scenario } = work.get();
  if (id !== base.id || network !== base.network || scenario.moved !== base.scenario.moved) return false;
  finish(step); // before the commit, so that the step is never drawn twice
  if (drawing.hash === network.hash && scenario.moved.length === 0) return true;
  const fields = follow(scenario, network, networkOf(drawing), step.edits);
  const refits = step.edits.some((each) => each.do === "layout" || each.do === "largest");
  replaceNetwork(drawing, fields, refits ? drawing.hash : network.frame);
  if (drawing.info.weighted && !["", "file", fields.weights].includes(scenario.weights))
    notify("Spreading now uses the network's own weights.");
  return true;
}

/** Notes a move of a few nodes in the scenario, if that is all there is to do. @param {Edit[]} edits @param {Work} base */
function noteMove([{ do: kind, nodes = [], x = [], y = [] }, ...others], { scenario, network }) {
  if (kind !== "move" || others.length > 0 || nodes.length > MOST_MOVED) return false;
  const moved = [...scenario.moved.filter(({ id }) => !nodes.includes(id)), ...nodes.map((id, i) => ({ id, x: x[i], y: y[i] }))];
  const fits = moved.every((move) => network.find(move.id) >= 0 && Number.isFinite(Math.fround(move.x) + Math.fround(move.y)));
  if (!fits || moved.length > MOST_MOVED) return false;
  change({ moved });
  return true;
}

/** What the scenario says of the network, as edits: where nodes were dragged, and the chance that a first weight departs from. @param {Edit[]} edits @param {Work} base */
function groundwork(edits, { scenario, network }) {
  const moved = scenario.moved.filter(({ id }) => network.find(id) >= 0);
  /** @type {Edit[]} */
  const first = [];
  if (moved.length > 0)
    first.push({ do: "move", nodes: moved.map(({ id }) => id), x: moved.map(({ x }) => x), y: moved.map(({ y }) => y) });
  const chance = Number.parseFloat(scenario.weights);
  if (!network.info.weighted && chance >= 0 && edits.some((each) => each.do === "weigh"))
    first.push({ do: "weights", value: chance });
  return first;
}

/** Starts a new scenario with no nodes, in the editor. */
export async function openBlank() {
  upgradeEngine();
  showDrawing(await run("edit", { edits: [{ do: "clear" }] }), "My network", { lab: "edit" });
}
