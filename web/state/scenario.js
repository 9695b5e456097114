// The open scenario, and its history. A scenario is never changed in place: every change makes a new one.
import { useLayoutEffect } from "preact/hooks";
import first from "../generated/first.json";
import { cell, useCell } from "./cell.js";
import { networkOf, withMoves } from "./network.js";

/** @import { Drawing, Scenario } from "../generated/operations.js" */
/** @import { Network } from "./network.js" */

/**
 * A scenario with all that it refers to.
 * @typedef {object} Work
 * @property {string} id its key in the library
 * @property {Scenario} scenario
 * @property {Network} network as stored, before `scenario.moved`
 * @property {Record<string, Uint8Array>} files by hash
 * @property {boolean} [untouched] there is nothing of the user's in it yet, so it is not saved
 */

const HISTORY_STEPS = 500;
const HISTORY_BYTES = 60e6;
/** Changes with the same `merge` key within this time are undone as one. */
const MERGE_MS = 1500;

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

/** A scenario on a network, with nothing chosen. @param {Scenario["network"]} network @returns {Scenario} */
export const blankScenario = (network) => ({ ...first.scenario, name: network.title, network });

/** What a first visit opens on. At this chance, the two best connected people lose to a better pair. @returns {Work} */
export function firstWork() {
  const { data, x, y, from, to } = first.drawing;
  const drawing = /** @type {Drawing} */ ({
    ...first.drawing,
    data: Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)),
    x: Float32Array.from(x),
    y: Float32Array.from(y),
    from: Int32Array.from(from),
    to: Int32Array.from(to),
  });
  const scenario = { ...first.scenario, model: "ic", weights: "0.25" };
  return { id: newId(), scenario, network: networkOf(drawing), files: {}, untouched: true };
}

export const work = cell(firstWork());
export const history = cell({ past: /** @type {Work[]} */ ([]), future: /** @type {Work[]} */ ([]) });
let lastMerge = { key: "", at: 0 };

/** The latest steps whose networks and files fit the budget; always at least one. @param {Work[]} steps */
function trimmed(steps) {
  const counted = new Set();
  let bytes = 0;
  const tooOld = steps.findLastIndex((step, i) => {
    for (const data of [step.network.data, ...Object.values(step.files)]) {
      if (!counted.has(data)) bytes += data.length;
      counted.add(data);
    }
    return i < steps.length - 1 && (bytes > HISTORY_BYTES || i < steps.length - HISTORY_STEPS);
  });
  return steps.slice(tooOld + 1);
}

/** Shows other work, as one step that can be undone. @param {Work} next @param {string} [merge] */
export function commit(next, merge = "") {
  const { past } = history.get();
  const merges = merge && merge === lastMerge.key && performance.now() - lastMerge.at < MERGE_MS;
  lastMerge = { key: merge, at: performance.now() };
  history.set({ past: merges ? past : trimmed([...past, work.get()]), future: [] });
  work.set(next);
}

/** Shows other work, and forgets the history. @param {Work} next */
export function restart(next) {
  history.set({ past: [], future: [] });
  work.set(next);
}

/**
 * Changes fields of the scenario, as one step that can be undone.
 * @param {Partial<Scenario>} fields
 * @param {string} [merge] a name for a gesture, such as a slider's drag, whose changes make one step
 */
export function change(fields, merge) {
  const now = work.get();
  commit({ ...now, scenario: { ...now.scenario, ...fields }, untouched: false }, merge);
}

/** @param {"past" | "future"} from @param {"past" | "future"} to */
function travel(from, to) {
  const steps = history.get();
  const next = steps[from].at(-1);
  if (!next) return;
  lastMerge = { key: "", at: 0 };
  history.set({ ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], work.get()] });
  work.set(next);
}

/** While a change is still on its way, what takes it back. Undo does that first. */
export const unfinished = cell(/** @type {(() => void) | undefined} */ (undefined));
export const undo = () => (unfinished.get() ?? (() => travel("past", "future")))();
export const redo = () => travel("future", "past");

/** The scenario's `labs`, with more fields in the open lab's state. @param {object} fields */
export function labsWith(fields) {
  const { labs, lab } = work.get().scenario;
  return { ...labs, [lab]: { ...labs[lab], ...fields } };
}

/** Adds to the open lab's state with no step in the history: for what the engine found, not what the user chose. @param {object} fields */
export function amendLab(fields) {
  const now = work.get();
  work.set({ ...now, scenario: { ...now.scenario, labs: labsWith(fields) } });
}

/** @param {string} lab */
export function openLab(lab) {
  const now = work.get();
  if (lab !== now.scenario.lab) commit({ ...now, scenario: { ...now.scenario, lab } });
}

export const useScenario = () => useCell(work).scenario;

/** @type {{ stored?: Network, moved?: Scenario["moved"], network?: Network }} */
let placed = {};

/** The open network, with its nodes where the user dragged them. */
export function currentNetwork() {
  const { network: stored, scenario } = work.get();
  if (!placed.network || placed.stored !== stored || placed.moved !== scenario.moved) {
    placed = { stored, moved: scenario.moved, network: withMoves(stored, scenario.moved) };
  }
  return /** @type {Network} */ (placed.network);
}

export function useNetwork() {
  useCell(work);
  return currentNetwork();
}

/** What each `useLab` on screen last rendered. @type {Set<{ scenario: Scenario, resolved: () => object }>} */
const shownSettings = new Set();

/** @param {() => object} resolved */
function useShown(resolved) {
  const { scenario } = useCell(work);
  useLayoutEffect(() => {
    const shown = { scenario, resolved };
    shownSettings.add(shown);
    return () => void shownSettings.delete(shown);
  });
}

/** The open work with the defaults that its lab now shows written in, for somebody whose page might choose others. @returns {Work} */
export function workAsShown() {
  const now = work.get();
  const settings = [...shownSettings].filter(({ scenario }) => scenario === now.scenario).map(({ resolved }) => resolved());
  return settings.length === 0 ? now : { ...now, scenario: { ...now.scenario, labs: labsWith(Object.assign({}, ...settings)) } };
}

/**
 * The open lab's own state, which is saved, undone and shared with the scenario. It must be plain JSON, and name nodes by id.
 * Another network starts from the defaults again. A stored field of another type than its default counts as absent.
 * @template {Record<string, any>} S
 * @param {S} defaults
 * @returns {[S, (fields: Partial<S>, merge?: string) => void]}
 */
export function useLab(defaults) {
  const resolved = () => {
    const { labs, lab } = work.get().scenario;
    /** @param {[string, unknown]} field */
    const fits = ([key, value]) => defaults[key] == null || value?.constructor === defaults[key].constructor;
    return { ...defaults, ...Object.fromEntries(Object.entries(labs[lab] ?? {}).filter(fits)) };
  };
  useShown(resolved);
  // Defaults are stored too, so that changing one in a later release changes nobody's saved work.
  return [resolved(), (fields, merge) => change({ labs: labsWith({ ...resolved(), ...fields }) }, merge)];
}

/** The fields of a request in which something spreads, as the scenario has them. @param {Scenario} scenario */
export function spreadingOf({ model, weights, scale, tryChance, immunized, cut, rng }) {
  return { model, weights: weights || undefined, scale, tryChance, immunized, cut, rng };
}
