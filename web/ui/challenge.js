// Beat the search: the user chooses a few items within a budget, and one operation scores her choice and makes its own.
import { Eraser, WandSparkles } from "lucide-static";
import { useOp } from "../engine/hooks.js";
import { color } from "../state/theme.js";
import { Button } from "./buttons.js";
import { Section, Slider, TextField } from "./controls.js";
import { count, number } from "./format.js";
import { html } from "./html.js";
import { Tokens } from "./legend.js";
import { notify } from "./notices.js";
import { Bars, Outcome } from "./results.js";

/** @import { Request, Result } from "../engine/client.js" */
/** @import { Children } from "./html.js" */
/** @typedef {"lifts" | "sway" | "harm" | "mend" | "witnesses" | "rogues" | "side" | "panel"} ChallengeOp */
/** @template {ChallengeOp} [O=ChallengeOp] @typedef {ReturnType<typeof useChallenge<O>>} Challenge */
/** A field of the lab's state, as `bind` gives it. @typedef {{ value: any, onChange: (value: any, merge: string) => void }} Bound */

/** How a chosen node looks in a legend. */
export const CHOSEN = { fill: "node", stroke: "outline", ring: "you" };

/** Rings the chosen nodes, closely enough to leave their labels free. @param {import("../canvas/scene.js").Scene} scene @param {number[]} nodes */
export function paintChosen(scene, nodes) {
  const { context, view } = scene;
  context.save();
  Object.assign(context, { strokeStyle: color(CHOSEN.ring), lineWidth: 2.6 * view.weight });
  for (const v of nodes) {
    context.beginPath();
    context.arc(scene.x(v), scene.y(v), Math.max(scene.radius(v), 3.5) + 3.4 * view.weight, 0, 2 * Math.PI);
    context.stroke();
  }
  context.restore();
}

/**
 * @template {ChallengeOp} O
 * @param {O} op
 * @param {Request<O> | false | undefined} request without `mine` and `k`
 * @param {object} options
 * @param {Bound} options.mine
 * @param {Bound} options.budget
 * @param {[string, string]} options.nouns for one item, and for several
 * @param {(item: string) => boolean} [options.exists] since an earlier choice may outlive its item
 * @param {import("../engine/pool.js").Graph | null} [options.network] as for `useOp`
 */
export function useChallenge(op, request, { mine, budget, nouns, exists = () => true, network }) {
  const chosen = /** @type {unknown[]} */ (mine.value).map(String).filter(exists);
  /** @param {object} fields */
  const ask = (fields) => /** @type {Request<O> | false} */ (request ? { ...request, ...fields } : false);
  const scored = useOp(op, ask({ mine: chosen, k: 0 }), { network });
  const searched = useOp(op, scored.last && ask({ k: budget.value }), { network });
  /** @param {string[]} items */
  const choose = (items) => mine.onChange(items, "");
  const refuse = () => notify(`The budget is ${count(budget.value, ...nouns)}. Take one back first.`);
  return {
    ...{ chosen, choose, budget, nouns, scored, searched },
    /** Adds an item to the choice, or takes it out. @param {string} item */
    toggle(item) {
      if (chosen.includes(item)) choose(chosen.filter((other) => other !== item));
      else if (chosen.length < budget.value) choose([...chosen, item]);
      else refuse();
    },
    /** @param {string} text items between commas */
    type(text) {
      const items = [...new Set(text.split(",").map((item) => item.trim()))].filter(Boolean);
      const unknown = items.find((item) => !exists(item));
      if (unknown) notify(`There is no ${nouns[0]} “${unknown}” to choose.`);
      else if (items.length > budget.value) refuse();
      else choose(items);
    },
  };
}

/** For `exists`, where the items are counted from 1. @param {number} n */
export const upTo = (n) => (/** @type {string} */ item) => /^[1-9]\d*$/.test(item) && Number(item) <= n;

/** For a workspace's tools. @param {{ of: Challenge }} props */
export const Spent = ({ of: { chosen, budget, nouns } }) =>
  html`<${Tokens} label=${nouns[Number(budget.value !== 1)]} used=${chosen.length} total=${budget.value} node=${{ fill: "you" }} />`;

/** @param {{ of: Challenge, label: string, max?: number, limit?: number, children?: Children }} props */
export const BudgetSection = ({ of: { budget }, label, max = 12, limit = 1000, children }) =>
  html`<${Section} title="Budget"><${Slider} label=${label} min=${1} max=${max} limit=${limit} ...${budget} />${children}<//>`;

/**
 * The results: what the choice does, told by `children`, and how it stands against the search.
 * @template {ChallengeOp} O
 * @param {{ of: Challenge<O>, measure: string, typed?: boolean, children: (result: Result<O>) => Children }} props
 *   `measure` says what the bars show; `typed` is for items that are too many to draw
 */
export function Standing({ of: { chosen, choose, type, budget, nouns, scored, searched }, measure, typed, children }) {
  /** @param {Result<ChallengeOp>} best */
  function against(best) {
    const own = /** @type {Result<ChallengeOp> | undefined} */ (scored.result);
    /** @param {Result<ChallengeOp>} result */
    const barOf = (result) => ({
      value: result.score,
      text: result.score < 1e7 ? number(result.score) : result.score.toExponential(1),
      interval: "interval" in result ? result.interval : undefined,
    });
    const bars = [
      { label: "You", color: "you", strong: true, ...(own && chosen.length > 0 ? barOf(own) : { value: 0, text: "–" }) },
      { label: best.optimal ? "Optimal" : "The search", color: "best", ...barOf(best) },
    ];
    const proof = best.optimal
      ? `Every choice of up to ${count(budget.value, ...nouns)} was tried.`
      : "The search is no proof, so you may beat it.";
    return html`<${Bars} bars=${bars} />
      <p class="note">${measure} ${proof}</p>
      <${Button} icon=${WandSparkles} onClick=${() => choose(best.chosen)}>Choose for me<//>`;
  }
  return html`<${Section} title="Your choice">
      <${Outcome} of=${scored}>${children}<//>
      ${typed && html`<${TextField} label=${`Your ${nouns[1]}, between commas`} value=${chosen.join(", ")} onChange=${type} />`}
      ${chosen.length > 0 && html`<${Button} icon=${Eraser} onClick=${() => choose([])}>Take them all back<//>`}
    <//>
    ${scored.last && html`<${Section} title="Against the search"><${Outcome} of=${searched} waiting="Searching…">${against}<//><//>`}`;
}
