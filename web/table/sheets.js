// The columns of the node table and of the edge table.
import { setAttribute, setCut, setId, setName, setPosition, setRole, setWeight } from "../editing/actions.js";
import { textOf } from "../editing/numbers.js";
import { edgesOf } from "../editing/pairs.js";
import { ranksOf } from "./rows.js";

/** @import { Numbers } from "../editing/numbers.js" */
/** @import { Scenario } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */
/** @import { Column, Sheet } from "./rows.js" */

/** By the list of ids or labels. @type {WeakMap<string[], Int32Array>} */
const ranks = new WeakMap();

/** Ranks nodes by id or by name, on first use. @param {Network} network @param {boolean} byName */
function ranker({ ids, labels, name }, byName) {
  const texts = (byName && labels) || ids;
  let known = ranks.get(texts);
  return (/** @type {number} */ v) => {
    if (!known) {
      known = ranksOf(texts === ids ? ids : ids.map((_, u) => name(u)));
      ranks.set(texts, known);
    }
    return known[v];
  };
}

/** Whether each node's id or label holds a text. @param {Network} network @param {string} text */
const holders = ({ ids, labels }, text) =>
  ids.map((id, v) => id.toLowerCase().includes(text) || !!labels?.[v].toLowerCase().includes(text));

/** @param {string} key @param {string} title @param {ArrayLike<number> | undefined} values @param {Column["set"]} [set] @returns {Column} */
function numberColumn(key, title, values, set) {
  return {
    key,
    title,
    kind: "number",
    value: (row) => values?.[row] ?? Number.NaN,
    text: (row) => textOf(values?.[row]),
    set,
  };
}

/** @param {string} title @param {Set<number>} marked @param {Column["toggle"]} toggle @returns {Column} */
const flagColumn = (title, marked, toggle) => ({
  key: title,
  title,
  kind: "flag",
  value: (row) => Number(marked.has(row)),
  toggle,
});

/** @param {string} title @param {Column["value"]} value @param {Column["text"]} text @param {Column["set"]} [set] @returns {Column} */
const textColumn = (title, value, text, set) => ({ key: title, title, kind: "text", value, text, set });

/** @param {Network} network @param {Numbers} numbers @param {Scenario} scenario @returns {Sheet} */
export function nodeSheet(network, { attributes }, scenario) {
  const { ids, name } = network;
  /** @param {string} title @param {"seeds" | "immunized"} list */
  const role = (title, list) =>
    flagColumn(title, new Set(network.findAll(scenario[list])), (v, on) => setRole(network, [v], list, on));
  const step = 10 ** Math.floor(Math.log10(network.spacing) - 2);
  /** To a hundredth of the usual gap. @param {"x" | "y"} axis @returns {Column} */
  const position = (axis) => ({
    ...numberColumn(axis, axis, network[axis], (v, text) => setPosition(network, v, axis, text)),
    text: (v) => textOf(Math.round(network[axis][v] / step) * step, 7),
  });
  /** @param {number} v */
  const idOf = (v) => ids[v];
  const columns = [
    textColumn("Name", ranker(network, true), name, (v, text) => setName(network, v, text)),
    textColumn("Id", ranker(network, false), idOf, (v, text) => setId(network, v, text)),
    numberColumn("Links", "Links", network.degree),
    role("Seed", "seeds"),
    role("Immunized", "immunized"),
    ...attributes.map((each, i) =>
      numberColumn(i ? `attribute ${each.name}` : "Threshold", i ? each.name : "Threshold", each.values, (v, text) =>
        setAttribute(network, [v], each.name, text),
      ),
    ),
    position("x"),
    position("y"),
  ];
  /** @param {string} text */
  const matching = (text) => {
    const holds = holders(network, text);
    return (/** @type {number} */ v) => holds[v];
  };
  return { count: network.nodes, columns, name, matching };
}

/** @param {Network} network @param {Numbers} numbers @param {Scenario} scenario @returns {Sheet} */
export function edgeSheet(network, { weight }, { cut }) {
  const { from, to, name } = network;
  const rank = ranker(network, true);
  /** @param {string} title @param {Int32Array} ends */
  const end = (title, ends) =>
    textColumn(
      title,
      (e) => rank(ends[e]),
      (e) => name(ends[e]),
    );
  const columns = [
    end("From", from),
    end("To", to),
    numberColumn("Weight", "Weight", weight, (e, text) => setWeight(network, [e], text)),
    flagColumn("Cut", edgesOf(network, cut), (e, on) => setCut(network, [e], on)),
  ];
  /** @param {string} text */
  const matching = (text) => {
    const holds = holders(network, text);
    return (/** @type {number} */ e) => holds[from[e]] || holds[to[e]];
  };
  return { count: network.edges, columns, name: (e) => `${name(from[e])} to ${name(to[e])}`, matching };
}
