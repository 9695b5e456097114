// Adds the notes of a backup to this browser's. Nothing is lost, and what is not of the right shape is left out, since the file may be anybody's.
import { draft, handInsOf, progress } from "./notes.js";

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {any} value @returns {[string, any][]} */
const entriesOf = (value) => Object.entries(value ?? {}).filter(([, each]) => each?.constructor === Object);
/** @param {any} value @returns {any[]} */
const listOf = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);

/** The furthest step of each lesson, and the best answer to each exercise. @param {typeof progress.blank} own @param {any} other */
function mergedProgress(own, other) {
  const [lessons, sets] = [new Map(Object.entries(own.lessons)), new Map(Object.entries(own.sets))];
  for (const [name, { steps, done }] of entriesOf(other.lessons)) {
    const before = lessons.get(name) ?? { steps: 0, done: false };
    lessons.set(name, { ...before, steps: Math.max(before.steps, steps | 0), ...(done === true && { done }) });
  }
  for (const [key, { lesson, best }] of entriesOf(other.sets)) {
    /** @type {import("./notes.js").SetProgress} */
    const before = sets.get(key) ?? { lesson, best: {} };
    const better = entriesOf(best).filter(([at, { mark }]) => Number.isFinite(mark) && !(before.best[Number(at)]?.mark >= mark));
    sets.set(key, { ...before, best: { ...before.best, ...Object.fromEntries(better) } });
  }
  const student = own.student || (isText(other.student) ? other.student : "");
  return { student, lessons: Object.fromEntries(lessons), sets: Object.fromEntries(sets) };
}

/** @param {any} item */
const isItem = ({ key, link, title, prompt, hints, explain, options = "", goals, goal, budget, parts }) =>
  [key, link, title, prompt, hints, explain, options].every(isText) &&
  [goals, parts].every((list) => Array.isArray(list) && list.every(Boolean)) &&
  Number.isFinite(budget) &&
  Boolean(goals[goal]);

/** @param {typeof draft.blank} own @param {any} other */
function mergedDraft(own, other) {
  const added = listOf(other.exercises).filter((item) => isItem(item) && !own.exercises.some(({ key }) => key === item.key));
  if (added.length === 0) return own;
  if (own.exercises.length > 0) return { ...own, exercises: [...own.exercises, ...added] };
  const [title, made] = [other.title, other.made].map((text) => (isText(text) ? text : ""));
  return { title, made, varied: other.varied === true, withhold: other.withhold === true, exercises: added };
}

/** @param {ReturnType<typeof handInsOf>["blank"]} own @param {any} other */
function mergedHandIns(own, other) {
  const known = new Set(own.files.map(({ data }) => data));
  const files = listOf(other.files).filter(({ name, data }) => isText(name) && isText(data) && !known.has(data));
  const pasted = isText(other.pasted) ? other.pasted : "";
  const whole = [own.pasted, pasted].find((text) => text.includes(own.pasted) && text.includes(pasted));
  return { pasted: whole ?? `${own.pasted}\n${pasted}`, files: [...own.files, ...files] };
}

/** @template T @param {import("./notes.js").Note<T>} note @param {(own: T, other: any) => T} merged @param {string} text */
async function merge(note, merged, text) {
  await note.update();
  const [own, other] = [note.value.get(), JSON.parse(text)];
  const gains = JSON.stringify(merged(own, other)) !== JSON.stringify(own);
  if (gains) await note.update((stored) => merged(stored, other));
  return gains;
}

/** Returns, in words, what was added. @param {Record<string, string>} notes each is a JSON object */
export async function restoreNotes(notes) {
  /** @type {Set<string>} */
  const added = new Set();
  for (const [key, text] of Object.entries(notes)) {
    const handIns = handInsOf(key.split(".")[2]);
    if (key === progress.key && (await merge(progress, mergedProgress, text))) added.add("your progress");
    if (key === draft.key && (await merge(draft, mergedDraft, text))) added.add("your draft");
    if (key === handIns.key && (await merge(handIns, mergedHandIns, text))) added.add("hand-ins");
  }
  return [...added];
}
