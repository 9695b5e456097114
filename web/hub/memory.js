// What this browser remembers of the hub. "Clear all" in the library forgets it.
import { browserPreferences } from "../state/preferences.js";

/** @import { OwnClass } from "./client.js" */

/**
 * @typedef {object} Memory
 * @property {OwnClass[]} classes those whose key is known here, the newest first
 * @property {Record<string, string>} joined a student's join code, by the id of the set of exercises
 * @property {string} token tells the hub which hand-ins are this student's. It is secret.
 */

// Unlike the rest of `crypto`, this needs no secure context.
const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Stands in for storage where the browser forbids it. @type {string | null} */
let unstored = null;

/** @returns {Memory} */
export function recall() {
  const known = JSON.parse(browserPreferences.get("hub") ?? unstored ?? "{}");
  const memory = /** @type {Memory} */ ({ classes: [], joined: {}, token: newToken(), ...known });
  return { ...memory, classes: memory.classes.filter(({ expires }) => Date.parse(expires) > Date.now()) };
}

/** @param {Partial<Memory>} changes */
function remember(changes) {
  const text = JSON.stringify({ ...recall(), ...changes });
  browserPreferences.set("hub", text);
  unstored = browserPreferences.get("hub") === null ? text : null;
}

/** @param {string} code */
export const forgetClass = (code) => remember({ classes: recall().classes.filter((other) => other.code !== code) });

/** @param {OwnClass} own */
export function rememberClass(own) {
  forgetClass(own.code);
  remember({ classes: [own, ...recall().classes] });
}

/** @param {string} setId @param {string} code */
export const rememberJoining = (setId, code) => remember({ joined: { ...recall().joined, [setId]: code } });
