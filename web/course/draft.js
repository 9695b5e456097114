// An author's draft: what the open scenario gives to an exercise, and what the engine needs to make a set of it.
import lessons from "../generated/lessons.js";
import { linkTo } from "../share/links.js";
import { isPosed, workAsPosed } from "../state/derived.js";
import { draft } from "./notes.js";
import { loadLesson } from "./sets.js";

/** @import { ExerciseGoal, ExerciseReference } from "../generated/operations.js" */
/**
 * An exercise being written. It keeps the goals and parts that its lab had, so that it can be edited from any other.
 * @typedef {object} Item
 * @property {string} key
 * @property {string} link
 * @property {string} title
 * @property {string} prompt
 * @property {string} hints one on each line
 * @property {string} explain
 * @property {ExerciseGoal[]} goals
 * @property {number} goal
 * @property {number} budget
 * @property {string} [options] of the author's own question, one on each line
 * @property {number} [answer] to the author's own question: a number, or an option's place
 * @property {{ name: string, label: string, lockable: boolean, state: string }[]} parts
 * @property {string} [topic] the view of the lab that the author had open
 * @property {string[]} [unseen] sections that are locked too: those that only the goal or another topic brings on screen
 * @property {ExerciseReference[]} [references] kept once found, so that rewording does not change the set's id
 */

/** Each has a reference to find and to carry in the link, so there cannot be one for every student. */
export const VARIANTS = 8;

/** Every lab has these, in which the author gives the answer. @type {ExerciseGoal[]} */
const OWN_GOALS = [
  { title: "Choose among options that I give", kind: "option" },
  { title: "Find a number that I give", kind: "number" },
];

/** @param {ExerciseGoal} goal */
export const isOwn = (goal) => !goal.score && !goal.reference;

/** @param {string} text */
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** @param {string} text */
export const optionsOf = (text) => linesOf(text).map((label, value) => ({ label, value }));

/** @param {(items: Item[]) => Item[]} change */
export const changeItems = (change) => draft.update((all) => ({ ...all, exercises: change(all.exercises) }));

/** The sections and switches of the open lab, as its own exercises would leave them. @param {string[]} lock @param {string[]} hide */
function partsOnScreen(lock, hide) {
  /** @param {string} selector @param {string} attribute */
  const names = (selector, attribute) =>
    [...document.querySelectorAll(selector)].map((each) => each.getAttribute(attribute) ?? "");
  const controls = names(".panel.controls > [data-section]", "data-section");
  const switches = names(".tools > [role=group]", "aria-label");
  const all = new Set([...controls, ...names(".panel.results [data-section]", "data-section"), ...hide, ...switches, "results"]);
  return [...all].map((name) => ({
    name,
    label: name === "results" ? "All results" : switches.includes(name) ? `${name} switch` : name,
    lockable: controls.includes(name),
    state: hide.includes(name) ? "hide" : lock.includes(name) && controls.includes(name) ? "lock" : "show",
  }));
}

/** @returns {Promise<Item>} */
export async function itemOfOpenWork() {
  const item = workAsPosed();
  const { lab, labs } = item.scenario;
  const drafts = (await Promise.all(lessons.filter((each) => each.lab === lab).map(({ name }) => loadLesson(name)))).map(
    (each) => each.draft,
  );
  /** @type {ExerciseGoal[]} */
  const goals = drafts
    .toReversed()
    .flatMap((each) => Object.values(each.goals))
    .filter((goal) => goal.title && isPosed(goal));
  const link = await linkTo({ ...item, scenario: { ...item.scenario, labs: { [lab]: labs[lab] ?? {} } } });
  // The first goal on offer is the one that would change least of what the lab shows, and needs no seeds that are missing.
  const changes = goals.map(({ state = {}, score, reference }) =>
    item.scenario.seeds.length === 0 && Object.values((score ?? reference)?.request ?? {}).includes("$seeds")
      ? Number.MAX_VALUE
      : Object.entries(state).filter(([field, value]) => value !== "$budget" && value !== labs[lab]?.[field]).length,
  );
  const goal = Math.max(0, changes.indexOf(Math.min(...changes)));
  goals.push(...OWN_GOALS);
  /** @type {{ lock?: string[], hide?: string[] }} */
  const { lock = [], hide = [] } = drafts[0] ?? {};
  const parts = partsOnScreen(lock, hide);
  return {
    key: String(Date.now()),
    link,
    title: "",
    prompt: "",
    hints: "",
    explain: "",
    goals,
    goal,
    budget: budgetFor(goals[goal]),
    parts,
    topic: labs[lab]?.topic,
    unseen: lock.filter((name) => !parts.some((part) => part.name === name)),
  };
}

/** The budget that the open lab shows for a goal, if it shows one. @param {ExerciseGoal} goal */
export function budgetFor({ kind, state = {} }) {
  const { lab, labs } = workAsPosed().scenario;
  const shown = labs[lab]?.[Object.keys(state).find((field) => state[field] === "$budget") ?? ""];
  return kind === "option" ? 0 : shown > 0 ? shown : kind === "number" ? 1 : 2;
}

/** @param {Item} item @param {number} i its place in the set */
function exerciseOf({ key, link, title, prompt, hints, explain, goal, budget, answer = 0, parts, unseen = [], references }, i) {
  /** @param {string} wanted */
  const named = (wanted) => parts.filter(({ state }) => state === wanted).map(({ name }) => name);
  const wording = { title: title.trim() || `Exercise ${i + 1}`, prompt, hints: linesOf(hints), explain };
  return {
    ...wording,
    link,
    goal: `${key}-${goal}`,
    budget,
    answer,
    lock: named("lock").concat(unseen),
    hide: named("hide"),
    references,
  };
}

/** The draft as the engine reads it, with all the labs' goals, since they tell it which files are whose. @param {typeof draft.blank} all */
export function draftOf({ title, varied, withhold, exercises }) {
  return {
    title,
    withhold,
    variants: varied ? VARIANTS : 0,
    goals: Object.fromEntries(
      exercises.flatMap(({ key, goals, options = "" }) =>
        goals.map((goal, i) => [
          `${key}-${i}`,
          isOwn(goal) && goal.kind === "option" ? { ...goal, options: optionsOf(options) } : goal,
        ]),
      ),
    ),
    exercises: exercises.map(exerciseOf),
  };
}
