import { cell } from "../state/cell.js";

/**
 * What a lesson or an exercise lays over the open lab.
 * @typedef {object} Guide
 * @property {import("./html.js").Children} [panel] shown above the results
 * @property {string} [question] in place of the lab's headline
 * @property {string[]} [lock] titles of the sections whose controls are disabled
 */

export const guide = cell(/** @type {Guide} */ ({}));
