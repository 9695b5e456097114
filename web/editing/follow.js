// Keeps a scenario true to its network through an edit.
import { edgeBetween, edgesOf, pairsOf } from "./pairs.js";

/** @import { EditEdit as Edit, Scenario } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */

/**
 * The fields of a scenario after its network was edited. Seeds, immunized nodes and cuts follow a new id or go with their
 * node, and a lab whose state names a node or an edge that is gone starts afresh.
 * @param {Scenario} scenario @param {Network} before @param {Network} after @param {Edit[]} edits
 * @returns {Partial<Scenario>}
 */
export function follow(scenario, before, after, edits) {
  const renames = new Map(edits.filter((each) => each.do === "rename").map(({ nodes, text }) => [nodes?.[0], text?.trim()]));
  /** @param {string} id */
  const renamed = (id) => renames.get(id) ?? id;
  /** @param {string[]} ids */
  const left = (ids) => ids.map(renamed).filter((id) => after.find(id) >= 0);

  const reversed = edits.flatMap((each) => (each.do === "reverse" ? (each.edges ?? []) : []));
  const turned = new Set(reversed.flatMap((pair) => [JSON.stringify(pair), JSON.stringify(pair.toReversed())]));
  const cut = scenario.cut.flatMap((pair) => {
    const forth = pair.map(renamed);
    if (!before.directed) return [forth, forth.toReversed()];
    return [turned.has(JSON.stringify(pair)) ? forth.toReversed() : forth];
  });

  const weighs = edits.some((each) => each.do === "weigh" || (each.do === "weights" && each.value !== undefined));
  return {
    moved: [],
    seeds: left(scenario.seeds),
    immunized: left(scenario.immunized),
    cut: pairsOf(after, edgesOf(after, cut)),
    weights: weighs || (scenario.weights === "file" && !after.info.weighted) ? "" : scenario.weights,
    labs: labsLeft(scenario.labs, before, after),
  };
}

/** @param {Scenario["labs"]} labs @param {Network} before @param {Network} after */
function labsLeft(labs, before, after) {
  /** @param {unknown} from @param {unknown} to */
  const edgeGone = (from, to) =>
    typeof from === "string" && typeof to === "string" && edgeBetween(before, from, to) >= 0 && edgeBetween(after, from, to) < 0;
  /** @param {any} value @returns {boolean} */
  const stale = (value) => {
    if (typeof value === "string") return before.find(value) >= 0 && after.find(value) < 0;
    if (Array.isArray(value)) return (value.length <= 3 && edgeGone(value[0], value[1])) || value.some(stale);
    return value instanceof Object && (edgeGone(value.from, value.to) || Object.entries(value).flat().some(stale));
  };
  // What `useAnswer` keeps is about the network as it was, and is no reason to lose the lab's settings.
  /** @param {any} state */
  const settingsOf = (state) =>
    Object.fromEntries(Object.entries(state ?? {}).filter(([, field]) => !(field?.question && field.answer !== undefined)));
  const states = Object.entries(labs).map(([lab, state]) => /** @type {const} */ ([lab, settingsOf(state)]));
  return Object.fromEntries(states.filter(([, state]) => !Object.values(state).some(stale)));
}
