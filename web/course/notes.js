// What a course keeps in IndexedDB besides scenarios: progress, an author's draft, and hand-ins.
import { useEffect } from "preact/hooks";
import { store } from "../engine/client.js";
import { embedded } from "../share/embed.js";
import { cell, useCell } from "../state/cell.js";
import { complain } from "../ui/notices.js";

/** @template T A value under one key. Each change is applied to what is stored, so that two tabs keep each other's. */
export class Note {
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {string} key @param {T} blank */
  constructor(key, blank) {
    this.key = key;
    this.blank = blank;
    this.value = cell(blank);
  }

  /** Reads the note again, and changes it if there is a way. An embed keeps notes in memory alone. @param {(value: T) => T} [change] */
  update(change) {
    if (change) this.value.set(change(this.value.get()));
    if (embedded) return this.#queue;
    this.#waiting++;
    const sync = async () => {
      const stored = { ...this.blank, ...JSON.parse((await store("readNote", this.key)) ?? "{}") };
      const next = change ? change(stored) : stored;
      if (change) await store("writeNote", { key: this.key, text: JSON.stringify(next) });
      if (this.#waiting === 1) this.value.set(next);
    };
    this.#queue = this.#queue
      .then(sync)
      .catch((error) => change && complain(new Error(`This could not be saved: ${error.message}`)))
      .then(() => void this.#waiting--);
    return this.#queue;
  }
}

/** @template T @param {Note<T>} note */
export function useNote(note) {
  useEffect(() => void note.update(), [note]);
  return useCell(note.value);
}

/**
 * @typedef {{ mark: number, solved: boolean, answer: unknown, text: string }} Best
 * @typedef {{ lesson?: string, best: Record<number, Best> }} SetProgress
 */

export const progress = new Note("course.progress", {
  student: "",
  /** The number of steps done, and whether they were the last. */
  lessons: /** @type {Record<string, { steps: number, done: boolean }>} */ ({}),
  sets: /** @type {Record<string, SetProgress>} */ ({}),
});

export const draft = new Note("course.draft", {
  title: "",
  varied: false,
  withhold: false,
  exercises: /** @type {import("./draft.js").Item[]} */ ([]),
  /** The id of the set that was last made of it. */
  made: "",
});

const NO_HAND_INS = { pasted: "", files: /** @type {{ name: string, data: string }[]} */ ([]) };
/** @type {Map<string, Note<typeof NO_HAND_INS>>} */
const handIns = new Map();

/** What a lecturer has pasted and dropped for a set. A file's bytes are text with a letter for each. @param {string} id */
export function handInsOf(id) {
  const note = handIns.get(id) ?? new Note(`course.handins.${id}`, NO_HAND_INS);
  handIns.set(id, note);
  return note;
}
