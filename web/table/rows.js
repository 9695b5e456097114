// Which rows a table shows, and in what order.
import { numberIn } from "../editing/numbers.js";

/**
 * @typedef {object} Column
 * @property {string} key unique among the columns
 * @property {string} title
 * @property {"text" | "number" | "flag"} kind
 * @property {(row: number) => number} value what it is sorted by; NaN is missing, and a flag is 0 or 1
 * @property {(row: number) => string} [text]
 * @property {(row: number, text: string) => void} [set] without it, the cell cannot be edited
 * @property {(row: number, on: boolean) => void} [toggle] for a flag
 */
/** @typedef {{ count: number, columns: Column[], name: (row: number) => string, matching: (text: string) => (row: number) => boolean }} Sheet */
/** @typedef {{ key: string, descending: boolean }} Sort */

/** The place of each text in an order that ignores case and puts 2 before 10. A collator is several times slower. @param {string[]} texts */
export function ranksOf(texts) {
  const numeric = texts.every((text) => Number.isFinite(Number(text)));
  const keys = texts.map((text) =>
    numeric
      ? Number(text)
      : text
          .normalize("NFD")
          .toLowerCase()
          .replace(/\d+|\p{M}/gu, (part) => (part <= "9".repeat(part.length) ? part.padStart(20, "0") : "")),
  );
  const order = Array.from(keys.keys()).sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));
  const ranks = new Int32Array(texts.length);
  for (let i = 0; i < order.length; i++) ranks[order[i]] = i;
  return ranks;
}

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

/** A filter is part of a name, or a comparison such as "links > 3". @param {Sheet} sheet @param {string} filter */
function testOf(sheet, filter) {
  const [title, sign, number] = filter.split(/([<>]=?|=)/).map((part) => part.trim());
  const column = sign && sheet.columns.find((each) => each.kind !== "text" && each.title.toLowerCase() === title);
  if (!column) return sheet.matching(filter);
  const [compare, bound] = [COMPARISONS[sign], numberIn(number)];
  return (/** @type {number} */ row) => number === "" || compare(column.value(row), bound);
}

/** Every row, in order. Missing values come last either way. @param {Sheet} sheet @param {Sort | undefined} sort */
export function sorted({ count, columns }, sort) {
  const rows = Array.from({ length: count }, (_, row) => row);
  const column = columns.find(({ key }) => key === sort?.key);
  if (!column) return rows;
  const keys = Float64Array.from(rows, (row) => {
    const value = column.value(row);
    return Number.isNaN(value) ? Number.MAX_VALUE : sort?.descending ? -value : value;
  });
  return rows.sort((a, b) => keys[a] - keys[b]);
}

/** @param {Sheet} sheet @param {number[]} rows @param {string} filter */
export function filtered(sheet, rows, filter) {
  const wanted = filter.trim().toLowerCase();
  return wanted ? rows.filter(testOf(sheet, wanted)) : rows;
}
