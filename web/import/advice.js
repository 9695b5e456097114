// The reader's advice names the command line's fields. The page has controls for them.

/** @type {Record<string, string>} */
const CONTROLS = {
  "directed to true": "set “Edges go” to “One way”",
  "format to adjlist": "set “Format” to “A node and its neighbours”",
  "format to edgelist": "set “Format” to “One edge a row”",
  format: "change “Format”",
  "fromColumn and toColumn": "set “From” and “To”",
  "header to false": "untick “The first row is a header”",
  "header to true": "tick “The first row is a header”",
  weightColumn: "set “An edge's weight”",
};

const ADVICE = new RegExp(`\\bset (${Object.keys(CONTROLS).join("|")})\\b`, "g");

/** A note or a fault, with the preview's labels in place of fields. @param {string} text */
export const withControls = (text) => text.replace(ADVICE, (_, field) => CONTROLS[field]);
