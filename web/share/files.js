// Scenario files: one scenario, or a backup of the whole library.
import { run, store } from "../engine/client.js";
import { blobsOf, listSaved, openSaved, readSaved, saveNow, unsavedWork, workOf, write } from "../state/library.js";
import { commit, newId, work, workAsShown } from "../state/scenario.js";
import { download } from "../ui/files.js";
import { count, list } from "../ui/format.js";
import { notify } from "../ui/notices.js";
import { embedded } from "./embed.js";
import { describeWork } from "./links.js";

/** @import { FileField, Scenario } from "../generated/operations.js" */

/** A name for a file about the open scenario. @param {string} ending such as ".png" @param {string} [part] which part of it */
export function fileName(ending, part = "") {
  const words = `${work.get().scenario.name.slice(0, 40)} ${part.slice(0, 40)}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["scenario"];
  return words.join("-").toLowerCase() + ending;
}

export async function saveScenarioFile() {
  const [item, name] = [workAsShown(), fileName(".cascadelab")];
  download(name, (await run("scenario", describeWork(item), { network: item.network, alone: true })).data);
}

export async function saveBackup() {
  const saved = await listSaved();
  // What could not be saved, as when the storage is full, is taken from memory: that is when a backup matters most.
  const waiting = unsavedWork();
  const items = waiting.map((item) => ({ scenario: item.scenario, blobs: blobsOf(item) }));
  for (const { id } of saved) if (!waiting.some((item) => item.id === id)) items.push(await readSaved(id));
  // One who has only gone through lessons has notes and no scenario, and a file needs one.
  if (items.length === 0) items.push({ scenario: work.get().scenario, blobs: blobsOf(work.get()) });
  const notes = await store("listNotes", null);
  const blobs = Object.entries(Object.assign({}, ...items.map((item) => item.blobs))).map(([name, data]) => ({ name, data }));
  const { data } = await run("backup", { scenarios: items.map((item) => JSON.stringify(item.scenario)), blobs, notes });
  download(`library-${new Date().toISOString().slice(0, 10)}.cascadelab`, data);
}

/** Whether a file is one for `openScenarioFile`, by its name or its start. @param {FileField} file */
export function isScenarioFile({ name, data }) {
  const start = data?.slice?.(0, 100) ?? ""; // a script may pass anything, which the engine then judges
  const text = typeof start === "string" ? start : new TextDecoder().decode(new Uint8Array(start));
  const opening = /^\{("version":1,)?("format":"cascadelab"|"scenarios":\[|"blobs":\{)/;
  return /\.cascadelab(\.gz)?$/i.test(name) || opening.test(text.replace(/\s/g, ""));
}

/** Text that is equal for equal scenarios, whether the page or the engine wrote them. @param {Scenario} scenario */
const contentOf = (scenario) =>
  JSON.stringify(scenario, (key, value) => {
    if (typeof value === "number" && (key === "x" || key === "y")) return Math.fround(value);
    return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  });

/** Opens a scenario file, or adds a backup to the library. Nothing is replaced, and what is there already is not added again. @param {FileField} file */
export async function openScenarioFile(file) {
  const { scenarios: texts, blobs, notes } = await run("unpack", { file });
  const scenarios = texts.map((text) => /** @type {Scenario} */ (JSON.parse(text)));
  const saved = embedded ? [] : await listSaved().catch(() => []);
  const held = new Map(saved.map(({ id, scenario }) => [contentOf(scenario), id]));
  const [first, ...others] = scenarios;
  const fresh = embedded ? [] : others.filter((scenario) => !held.has(contentOf(scenario)));
  for (const scenario of fresh.reverse()) await write(newId(), scenario, blobs);
  const id = held.get(contentOf(first));
  if (id) await openSaved(id);
  else commit(await workOf(newId(), first, blobs));
  await saveNow();
  const noted = Object.keys(notes).length > 0;
  if ((others.length === 0 && !noted) || embedded) return;
  const restored = noted ? await (await import("../course/restore.js")).restoreNotes(notes) : [];
  const added = fresh.length + (id ? 0 : 1);
  const rest = added < scenarios.length ? ` It already had the other ${scenarios.length - added}.` : "";
  const news = [
    added > 0 && `Added ${count(added, "scenario")} to the library.${rest}`,
    restored.length > 0 && `Restored ${list(restored)}.`,
  ];
  notify(news.filter(Boolean).join(" ") || "The library already has all of this backup.");
}
