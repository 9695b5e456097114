// Lifts to the summit: where do they save one walk the most steps?
import { BudgetSection, Standing } from "../../ui/challenge.js";
import { Select } from "../../ui/controls.js";
import { count } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Stat } from "../../ui/results.js";
import { brief, WALKERS } from "./walkers.js";

/** @typedef {import("../../ui/challenge.js").Challenge<"lifts">} Lifts */

const RIDERS = Object.entries(WALKERS).map(([value, { label }]) => ({ value, label }));

/** @param {{ lifts: Lifts, rider: object }} props `rider` holds the props of the choice of a walk */
export const LiftBudget = ({ lifts, rider }) =>
  html`<${BudgetSection} of=${lifts} label="Lifts"><${Select} label="Place them for this walk" options=${RIDERS} ...${rider} /><//>`;

/** @param {import("../../engine/client.js").Result<"lifts">} result */
const told = ({ score, method, chosen, interval }) =>
  html`<${Stat} value=${brief(score)}>steps take the ${WALKERS[method].label} walk to the top with ${count(chosen.length, "lift")}, on average from a random start${interval && ", by simulation"}.<//>`;

/** @param {{ lifts: Lifts }} props */
export const LiftStanding = ({ lifts }) =>
  html`<${Standing} of=${lifts} measure="Steps to the top: fewer are better.">${told}<//>`;
