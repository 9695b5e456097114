// Saved scenarios: autosave, and what the library dialog does.
import { run, store } from "../engine/client.js";
import { notify } from "../ui/notices.js";
import { cell } from "./cell.js";
import { networkOf } from "./network.js";
import { browserPreferences, tabPreferences } from "./preferences.js";
import { change, commit, firstWork, history, newId, restart, work } from "./scenario.js";

/** @import { Scenario } from "../generated/operations.js" */
/** @import { Work } from "./scenario.js" */

const PAUSE_MS = 100;
const RETRY_MS = 3000;

/** Whether anything waits to be saved, and why if it cannot be. */
export const saving = cell(/** @type {{ pending: boolean, problem?: string }} */ ({ pending: false }));

/** What this tab last read or wrote under each id. @type {Map<string, { revision: number, scenario: Scenario }>} */
const known = new Map();
/** The latest unsaved state of each scenario, kept until it is written. @type {Map<string, Work>} */
const unsaved = new Map();
let flushing = Promise.resolve();
let scheduled = false;

/** The bytes that a scenario refers to, by hash. @param {Work} item */
export const blobsOf = (item) => ({ ...item.files, [item.network.hash]: item.network.data });

/**
 * Writes a scenario, sending only the bytes that the store lacks. It returns false if another tab has saved it since.
 * @param {string} id @param {Scenario} scenario @param {Record<string, Uint8Array>} blobs
 */
export async function write(id, scenario, blobs) {
  const record = { id, revision: known.get(id)?.revision ?? 0, scenario: JSON.stringify(scenario) };
  let reply = await store("save", { ...record, blobs: {} });
  if (reply.missing) reply = await store("save", { ...record, blobs });
  if (reply.missing) throw new Error("a file of this scenario is missing");
  if (!reply.revision) return false;
  known.set(id, { revision: reply.revision, scenario });
  browserPreferences.set("saved", "yes");
  return true;
}

/** Moves this tab's version of a scenario to a new id, so that both tabs keep theirs. @param {Work} item */
function fork(item) {
  const [id, name] = [newId(), `${item.scenario.name} (copy)`];
  /** @param {Work} step */
  const moved = (step) => (step.id === item.id ? { ...step, id, scenario: { ...step.scenario, name } } : step);
  unsaved.set(id, moved(unsaved.get(item.id) ?? item));
  unsaved.delete(item.id);
  history.set({ past: history.get().past.map(moved), future: history.get().future.map(moved) });
  work.set(moved(work.get()));
  notify(`Another tab changed “${item.scenario.name}”. Both are kept: yours is now “${name}”.`, { lasting: true });
}

async function flush() {
  /** @type {string | undefined} */
  let problem;
  for (const item of [...unsaved.values()]) {
    try {
      if (!(await write(item.id, item.scenario, blobsOf(item)))) fork(item);
      else if (unsaved.get(item.id) === item) unsaved.delete(item.id);
    } catch (error) {
      problem = /** @type {Error} */ (error).message;
    }
  }
  saving.set({ pending: unsaved.size > 0, problem });
  return problem;
}

/** Runs a task when no save is under way. @template T @param {() => Promise<T>} task */
function inTurn(task) {
  const done = flushing.then(task);
  flushing = done.then(
    () => {},
    () => {},
  );
  return done;
}

/** The work that has not been written yet. */
export const unsavedWork = () => [...unsaved.values()];

/** Saves what waits, now. */
export const saveNow = () => inTurn(flush);

/** The first change is saved at once, and those that follow it a moment later. */
async function keepSaving() {
  if (scheduled) return;
  scheduled = true;
  while (unsaved.size > 0) {
    const problem = await saveNow();
    await new Promise((resolve) => setTimeout(resolve, problem ? RETRY_MS : PAUSE_MS));
  }
  scheduled = false;
}

export function startAutosave() {
  work.subscribe(() => {
    const now = work.get();
    // Undoing back to the untouched state is a change too, once a later one was saved.
    if (now.untouched && !known.has(now.id) && !unsaved.has(now.id)) return;
    tabPreferences.set("open", now.id);
    if (known.get(now.id)?.scenario === now.scenario && !unsaved.has(now.id)) return;
    unsaved.set(now.id, now);
    saving.set({ ...saving.get(), pending: true });
    keepSaving();
  });
  addEventListener("beforeunload", (event) => saving.get().problem && unsaved.size > 0 && event.preventDefault());
}

/** The saved scenarios, the latest first. */
export async function listSaved() {
  await saveNow();
  const records = await store("list", null);
  return records
    .sort((a, b) => b.updated - a.updated)
    .map(({ id, updated, scenario }) => ({ id, updated, scenario: /** @type {Scenario} */ (JSON.parse(scenario)) }));
}

/** A saved scenario with its bytes. @param {string} id */
export async function readSaved(id) {
  const record = await store("load", id);
  if (!record) throw new Error("That scenario is no longer in the library.");
  return { ...record, scenario: /** @type {Scenario} */ (JSON.parse(record.scenario)) };
}

/**
 * Makes a scenario ready to show.
 * @param {string} id @param {Scenario} scenario @param {Record<string, Uint8Array>} blobs
 * @returns {Promise<Work>}
 */
export async function workOf(id, scenario, blobs) {
  const { hash } = scenario.network;
  const drawing = await run("open", {}, { network: { hash, data: blobs[hash] } });
  const files = Object.fromEntries(Object.values(scenario.files).map((file) => [file.hash, blobs[file.hash]]));
  return { id, scenario, network: networkOf({ ...drawing, hash, data: blobs[hash] }), files };
}

/** @param {string} id */
async function load(id) {
  const { revision, scenario, blobs } = await readSaved(id);
  const loaded = await workOf(id, scenario, blobs);
  known.set(id, { revision, scenario });
  return loaded;
}

/** Opens what this tab had open, or else the latest scenario, unless the user has already begun. */
export async function resume() {
  const saved = await listSaved();
  const id = (saved.find((item) => item.id === tabPreferences.get("open")) ?? saved[0])?.id;
  const loaded = id && work.get().untouched && (await load(id));
  if (loaded && work.get().untouched) restart(loaded);
}

/** Older steps of a scenario must not be undone into, once it has changed outside the history. @param {string} id */
function forgetSteps(id) {
  const { past, future } = history.get();
  history.set({ past: past.filter((step) => step.id !== id), future: future.filter((step) => step.id !== id) });
}

/** @param {string} id */
export async function openSaved(id) {
  if (id === work.get().id) return;
  const seen = known.get(id)?.revision;
  const loaded = unsaved.get(id) ?? (await load(id));
  if (known.get(id)?.revision !== seen) forgetSteps(id);
  commit(loaded);
}

/** @param {string} id @param {string} name */
export async function renameSaved(id, name) {
  if (id === work.get().id) return change({ name });
  await saveNow();
  const { revision, scenario, blobs } = await readSaved(id);
  known.set(id, { revision, scenario });
  forgetSteps(id);
  if (!(await write(id, { ...scenario, name }, blobs))) throw new Error("Another tab has just changed it. Try again.");
}

/** @param {string} id */
export async function duplicateSaved(id) {
  await saveNow();
  const { scenario, blobs } = await readSaved(id);
  await write(newId(), { ...scenario, name: `${scenario.name} (copy)` }, blobs);
}

/** Deletes a scenario, and returns a function that puts it back. @param {string} id */
export const removeSaved = (id) =>
  inTurn(async () => {
    const waiting = unsaved.get(id);
    const old = waiting ? { scenario: waiting.scenario, blobs: blobsOf(waiting) } : await readSaved(id).catch(() => null);
    await store("remove", id);
    unsaved.delete(id);
    known.delete(id);
    forgetSteps(id);
    if (id === work.get().id) work.set(firstWork());
    return async () => void (old && (await write(id, old.scenario, old.blobs)));
  });

/** Deletes all that this site has stored. */
export const clearLibrary = () =>
  inTurn(async () => {
    await store("clear", null);
    unsaved.clear();
    known.clear();
    browserPreferences.set("saved", null);
    browserPreferences.set("hub", null);
    saving.set({ pending: false });
    restart(firstWork());
  });
