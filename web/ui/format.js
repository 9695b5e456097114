// Numbers and lists as people read them.

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** @param {number} value @param {Intl.NumberFormatOptions} options */
function format(value, options) {
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat("en", options));
  return formats.get(key)?.format(value).replace("-", "−") ?? "";
}

/** Whole numbers in full, and others to three figures unless `digits` gives the decimals. @param {number} value @param {number} [digits] */
export function number(value, digits) {
  if (digits !== undefined) return format(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  return format(value, Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

/** A mean number of nodes: to a tenth while it is small. @param {number} value */
export const tenths = (value) => number(value, Math.abs(value) < 100 ? 1 : 0);

/** @param {number} share from 0 to 1 @param {number} [digits] */
export function percent(share, digits) {
  const nearAnEnd = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  return `${number(100 * share, digits ?? (nearAnEnd ? 1 : 0))}%`;
}

/** "1 node", "2 nodes". @param {number} n @param {string} one @param {string} [many] */
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

/** "a, b and c", cut short after `most` names. @param {string[]} names */
export function list(names, most = 3) {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${number(names.length - most)} others`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

/** Half the width of an estimate's 95% interval, as "± 0.12". @param {{ interval: [number, number] }} estimate */
export const margin = ({ interval: [low, high] }) => `± ${format((high - low) / 2, { maximumSignificantDigits: 2 })}`;

/** An engine's message as a sentence. A field's or a file's name at its start keeps its case. @param {string} message */
export function sentence(message) {
  const text = /^[a-z]{2,} [a-z]/.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
