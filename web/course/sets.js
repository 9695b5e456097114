// Opening lessons, sets and exercises. Each is a scenario of its own, so the user's work stays as it is.
import { useMemo } from "preact/hooks";
import { run } from "../engine/client.js";
import { useOp } from "../engine/hooks.js";
import lessons from "../generated/lessons.js";
import { embedded } from "../share/embed.js";
import { linkTo, workOfLink } from "../share/links.js";
import { listSaved, openSaved } from "../state/library.js";
import { tabPreferences } from "../state/preferences.js";
import { commit, firstWork, work } from "../state/scenario.js";
import { count, number } from "../ui/format.js";

/** @import { ExerciseExercise, ExerciseSet } from "../generated/operations.js" */
/** @import { Work } from "../state/scenario.js" */
/** A checked set, its id, and the lesson that it belongs to if it is built in. @typedef {{ set: ExerciseSet, id: string, lesson?: string }} Opened */

/** @param {Pick<ExerciseExercise, "goal" | "budget">} exercise */
export function budgetInWords({ goal, budget }) {
  if (goal.kind === "option") return "One choice";
  if (goal.kind === "number") return budget > 0 ? `One number, within ${number(budget)}` : "One exact number";
  return goal.unit ? `Budget: ${count(budget, goal.unit)}` : `Budget: ${number(budget)}`;
}

/** @param {string} name */
export async function loadLesson(name) {
  const entry = lessons.find((each) => each.name === name);
  if (!entry) throw new Error(`There is no lesson “${name}”.`);
  return { ...entry, ...(await entry.load()).default };
}

/** Freezes a draft. @param {object} draft @param {import("../engine/client.js").RunOptions} [options] */
export const makeSet = (draft, options) =>
  run("exercises", { file: { name: "The draft", data: JSON.stringify(draft) } }, options);

/** Has the engine check a set from a scenario, which may be anybody's. @param {unknown} set */
export function useCheckedSet(set) {
  const text = useMemo(() => JSON.stringify(set ?? {}), [set]);
  return useOp("exerciseSet", { set: text }, { network: null });
}

/** @param {ExerciseSet} set @param {string} [lesson] @returns {Work} */
export function carrierOf(set, lesson) {
  const first = firstWork();
  return { ...first, scenario: { ...first.scenario, name: set.title, lab: "exercises", labs: { exercises: { set, lesson } } } };
}

/** The link for students. @param {ExerciseSet} set */
export const linkOfSet = (set) => linkTo(carrierOf(set));

export const savedOrNone = () => (embedded ? Promise.resolve([]) : listSaved().catch(() => []));

/** Notes the user's own scenario, for `leave`. */
export function rememberOwnWork() {
  const { id, scenario } = work.get();
  if (!scenario.labs.exercises && !scenario.labs.lesson) tabPreferences.set("own", id);
}

/** Returns to the scenario that was open before, or else the latest that is the user's own. */
export async function leave() {
  const own = (await savedOrNone()).filter(({ scenario }) => !scenario.labs.exercises && !scenario.labs.lesson);
  const found = own.find(({ id }) => id === tabPreferences.get("own")) ?? own[0];
  if (found) await openSaved(found.id);
  else commit(firstWork());
}

/**
 * Opens the scenario that is saved under an id, or else a new one, with the given state of the course in it.
 * @param {string} id @param {() => Promise<Work>} make @param {object} exercises @param {boolean} [afresh] replace what is saved
 */
async function show(id, make, exercises, afresh) {
  rememberOwnWork();
  const kept = work.get().id === id || (await savedOrNone()).some((item) => item.id === id);
  const made = (afresh || !kept) && (await make());
  if (kept) await openSaved(id);
  const item = made || work.get();
  const next = { ...item, id, untouched: false, scenario: { ...item.scenario, labs: { ...item.scenario.labs, exercises } } };
  if (made) commit(next);
  else work.set(next);
}

/** Opens a set's page, and keeps the set in the library. @param {Opened} opened */
export async function openSet({ set, id, lesson }) {
  await show(`set-${id}`, async () => carrierOf(set, lesson), { set, lesson });
  const now = work.get();
  work.set({ ...now, scenario: { ...now.scenario, lab: "exercises", name: set.title } });
}

/** Opens the exercises of a lab's lesson. @param {string} lesson */
export async function openBuiltIn(lesson) {
  const { set, id } = await makeSet((await loadLesson(lesson)).draft);
  await openSet({ set, id, lesson });
}

/** The name that counts for a set: none, unless it draws a variant. @param {ExerciseSet} set @param {string} student */
const nameFor = (set, student) => ((set.variants ?? 0) > 1 ? student.trim().replace(/\s+/g, " ").toLowerCase() : "");

/** The key of one student's progress in a set. @param {Opened} opened @param {string} student */
export const progressKey = ({ set, id }, student) => `${id} ${nameFor(set, student)}`.trim();

/** Opens an exercise where the student left it. @param {Opened} opened @param {number} at @param {string} name @param {boolean} [afresh] */
export async function openExercise(opened, at, name, afresh) {
  const { set, lesson } = opened;
  const student = nameFor(set, name);
  const { fragment, lab: home } = await run("exerciseStart", { set: JSON.stringify(set), at, student });
  const make = async () => {
    const item = await workOfLink(fragment);
    return { ...item, scenario: { ...item.scenario, name: `${set.title}: ${set.exercises[at].title}` } };
  };
  await show(`exercise-${progressKey(opened, student)}-${at}`, make, { set, lesson, at, student, home }, afresh);
}

/** Shows a step of a lesson. Like a link, it is saved only if the user changes it. @param {string} name @param {number} step @param {number} [guess] the prediction, once it is made */
export async function openStep(name, step, guess) {
  rememberOwnWork();
  const { lab, title, steps } = await loadLesson(name);
  const { scenario: scene, then: changes } = steps[step];
  const item = await workOfLink(
    (await run("scene", { lab, scene, changes: guess === undefined ? undefined : changes })).fragment,
  );
  const labs = { ...item.scenario.labs, lesson: { name, step, guess } };
  commit({ ...item, scenario: { ...item.scenario, name: `${title}: ${steps[step].title}`, labs } });
}
