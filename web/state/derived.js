// What the open lab works out from its state, so that no exercise's goal has to work it out again. Only exercises carry it.
import { useLayoutEffect } from "preact/hooks";
import { labsWith, workAsShown } from "./scenario.js";

/** @type {Set<Record<string, any>>} */
const derived = new Set();

/** Offers fields to goals, as if they were the lab's `$state`. @param {Record<string, any>} fields */
export function useDerived(fields) {
  useLayoutEffect(() => {
    derived.add(fields);
    return () => void derived.delete(fields);
  });
}

/**
 * Offers the very request that the lab sends to the goals that say `"...": "$state.posed.NAME"`.
 * @param {string} name
 * @param {object | false | undefined} request without the user's choices and budget
 */
export function usePosed(name, request) {
  useDerived({ posed: request ? { [name]: request } : undefined });
}

/** @returns {Record<string, any>} */
const allDerived = () => Object.assign({}, ...derived);

/** The open work with what its lab derives written in. A file is named by its key, or else written out. */
export function workAsPosed() {
  const { scenario, files, ...rest } = workAsShown();
  /** @param {string} _ @param {any} value */
  const stored = (_, value) => {
    if (!(value?.data instanceof Uint8Array)) return value;
    const key = Object.keys(scenario.files).find((each) => files[scenario.files[each].hash] === value.data);
    return key ? `$files.${key}` : { name: value.name, data: new TextDecoder().decode(value.data) };
  };
  const fields = JSON.parse(JSON.stringify({ ...scenario.labs[scenario.lab], ...allDerived() }, stored));
  return { ...rest, files, scenario: { ...scenario, labs: labsWith(fields) } };
}

/** Whether the lab poses what a goal needs, if it needs anything. @param {import("../generated/operations.js").ExerciseGoal} goal */
export function isPosed({ score, reference }) {
  const needed = /^\$state\.posed\.(.*)/.exec(String((score ?? reference)?.request["..."]))?.[1];
  return needed === undefined || needed in (allDerived().posed ?? {});
}
