// What the topics share: styles for numbered groups, and the choice between an example and the open network.
import { EDGE } from "../../canvas/scene.js";
import first from "../../generated/first.json";
import { useScenario } from "../../state/scenario.js";
import { html } from "../../ui/html.js";

/** @import { NodeStyle } from "../../canvas/scene.js" */

export const CUT = { ...EDGE.cut, color: "ink" };

const SHAPES = /** @type {const} */ (["circle", "square", "diamond"]);
const GOLDEN_ANGLE = 137.5;
/** @type {NodeStyle[]} */
const styles = [];

/** The style of group number i. Neighbouring numbers differ in shape as well as colour. @param {number} i */
export function groupStyle(i) {
  const fill = i < 6 ? `series${i + 1}` : `hsl(${(i * GOLDEN_ANGLE) % 360} 62% ${42 + 9 * (i % 3)}%)`;
  styles[i] ??= { fill, shape: SHAPES[i % SHAPES.length], least: 1.5 };
  return styles[i];
}

/** Whether the user has opened a network. If so, a topic starts on it and not on an example of its own. */
export const useHasOwnNetwork = () => useScenario().network.source !== first.scenario.network.source;

/** The most nodes for which the engine sends a picture. */
export const DRAWN_NODES = 500;

export const TooLarge = () =>
  html`<p class="stage-message">Networks of more than ${DRAWN_NODES} nodes are not drawn here. The results still hold.</p>`;
