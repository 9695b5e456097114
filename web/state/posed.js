// The problem that the open lab poses, as the very request that it sends. An exercise is scored on that, so no goal
// has to work out again how the lab's settings become a request.
import { useLayoutEffect } from "preact/hooks";
import { labsWith, workAsShown } from "./scenario.js";

/** @type {{ name: string, request: object } | undefined} */
let posed;

/**
 * Offers a request to the goals that say `"...": "$state.posed.NAME"`. Authors are offered those only while it is posed.
 * @param {string} name
 * @param {object | false | undefined} request without the user's choices and budget
 */
export function usePosed(name, request) {
  useLayoutEffect(() => {
    posed = request ? { name, request } : undefined;
    return () => {
      posed = undefined;
    };
  });
}

/** The open work with what its lab poses written in. A file is named by its key, or else written out. */
export function workAsPosed() {
  const { scenario, files, ...rest } = workAsShown();
  /** @param {any} value */
  const stored = (value) => {
    if (!(value?.data instanceof Uint8Array)) return value;
    const key = Object.keys(scenario.files).find((each) => files[scenario.files[each].hash] === value.data);
    return key ? `$files.${key}` : { name: value.name, data: new TextDecoder().decode(value.data) };
  };
  const request = Object.entries(posed?.request ?? {}).map(([field, value]) => [field, stored(value)]);
  const fields = { posed: posed && { [posed.name]: Object.fromEntries(request) } };
  return { ...rest, files, scenario: { ...scenario, labs: labsWith({ ...scenario.labs[scenario.lab], ...fields }) } };
}

/** Whether the lab poses what a goal needs, if it needs anything. @param {import("../generated/operations.js").ExerciseGoal} goal */
export function isPosed({ score, reference }) {
  const needed = /^\$state\.posed\.(.*)/.exec(String((score ?? reference)?.request["..."]))?.[1];
  return needed === undefined || needed === posed?.name;
}
