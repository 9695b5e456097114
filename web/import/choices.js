// The preview's controls. Each shows what the engine resolved, until the user overrules it.
import { Select, Slider, Toggle } from "../ui/controls.js";
import { number } from "../ui/format.js";
import { html } from "../ui/html.js";

/** @import { Request, Result } from "../engine/client.js" */
/** @import { Source } from "./reading.js" */
/** @typedef {Request<"preview">} Choices */

/** @param {Record<string, string>} labels by value */
const optionsOf = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

const FORMATS = optionsOf({
  edgelist: "One edge a row",
  contacts: "Contacts: time, node, node",
  adjlist: "A node and its neighbours",
  matrix: "Adjacency matrix",
  mtx: "Matrix Market",
  graphml: "GraphML",
  gexf: "GEXF",
  gml: "GML",
  pajek: "Pajek",
  dot: "DOT",
  json: "JSON",
});
const SEPARATORS = optionsOf({ comma: "Commas", semicolon: "Semicolons", tab: "Tabs", bar: "Bars", space: "Spaces" });
const DECIMALS = optionsOf({ "": "As the column shows", point: "Point: 1,234.5", comma: "Comma: 1.234,5" });
const DIRECTIONS = [
  { value: false, label: "Both ways" },
  { value: true, label: "One way" },
];

/** Whether each row of the file is one edge. @param {Result<"preview">} preview */
export const hasEdgeRows = ({ rows, format }) => Boolean(rows) && (format === "edgelist" || format === "contacts");

/** @param {{ preview: Result<"preview">, choices: Choices, onChange: (choices: Choices) => void }} props */
export function ReadingChoices({ preview, choices, onChange }) {
  const { rows, columns = [], sheets = [] } = preview;
  const shown = { ...preview, ...choices };
  /** @param {keyof Choices} field */
  const set = (field) => (/** @type {unknown} */ value) => onChange({ ...choices, [field]: value === "" ? undefined : value });
  // Another layout has other columns, so the choices among them start again.
  const { format, separator, sheet, directed } = choices;
  const kept = Object.fromEntries(
    Object.entries({ format, separator, sheet, directed }).filter(([, value]) => value !== undefined),
  );
  /** @param {keyof Choices} field */
  const restart = (field) => (/** @type {string} */ value) => onChange({ ...kept, [field]: value });
  /** @param {"fromColumn" | "toColumn"} end @param {"fromColumn" | "toColumn"} other */
  const setEnd = (end, other) => (/** @type {string} */ value) =>
    onChange({ ...choices, [end]: value, [other]: shown[other] === value ? shown[end] : shown[other] });

  const numbered = columns.map((name, c) => ({ value: String(c + 1), label: name || `Column ${c + 1}` }));
  const named = columns.map((name) => ({ value: name, label: name }));
  const candidates = hasEdgeRows(preview) ? numbered : rows ? [] : named;
  const matrix = preview.format === "matrix" || preview.format === "mtx";
  const weights = [
    { value: "none", label: "None" },
    ...(matrix ? [{ value: "", label: "The matrix's entries" }] : candidates),
    { value: "repeats", label: "How often it is listed" },
  ];
  const weight = choices.weightColumn ?? preview.weightColumn ?? (matrix ? "" : "none");
  return html`<div class="import-choices">
    <${Select} label="Format" value=${shown.format} options=${FORMATS} onChange=${restart("format")} />
    ${sheets.length > 1 && html`<${Select} label="Sheet" value=${shown.sheet} options=${sheets.map((name) => ({ value: name, label: name }))} onChange=${restart("sheet")} />`}
    ${shown.separator && html`<${Select} label="Cells are split by" value=${shown.separator} options=${SEPARATORS} onChange=${restart("separator")} />`}
    ${
      hasEdgeRows(preview) &&
      html`<${Select} label="From" value=${shown.fromColumn} options=${numbered} onChange=${setEnd("fromColumn", "toColumn")} />
        <${Select} label="To" value=${shown.toColumn} options=${numbered} onChange=${setEnd("toColumn", "fromColumn")} />`
    }
    <${Select} label="An edge's weight" value=${weight} options=${weights} onChange=${set("weightColumn")} />
    <${Select} label="Edges go" value=${shown.directed} options=${DIRECTIONS} onChange=${set("directed")} />
    ${
      preview.separator &&
      (
        choices.decimal ||
          rows?.some(({ cells }) => cells.some((cell) => /\d[.,]\d{3}$/.test(cell))) ||
          preview.problem?.includes("may mean")
      ) &&
      html`<${Select} label="Decimal mark" value=${choices.decimal ?? ""} options=${DECIMALS} onChange=${set("decimal")} />`
    }
    ${rows && html`<${Toggle} label="The first row is a header" value=${Boolean(shown.header)} onChange=${set("header")} />`}
    ${shown.twoMode !== undefined && html`<${Toggle} label="The ends are two kinds of node" value=${shown.twoMode} onChange=${set("twoMode")} />`}
  </div>`;
}

/**
 * The scenario's fields for a choice of meaning. Negative weights can only be set aside.
 * @param {Result<"preview">["weight"]} weight @param {Source["meaning"]} meaning
 */
export const meaningFor = (weight, meaning) => (!weight ? {} : weight.least < 0 ? { weights: "degree" } : (meaning ?? {}));

/** Asks by which rule the weights become chances. @param {{ weight: NonNullable<Result<"preview">["weight"]>, meaning: Source["meaning"], onChange: (meaning: Source["meaning"]) => void }} props */
export function WeightMeaning({ weight, meaning, onChange }) {
  const { least, most, probabilities } = weight;
  const { weights, scale = "auto", tryChance = 0.1 } = meaningFor(weight, meaning);
  const rules = optionsOf({
    auto: probabilities ? "Chances: use them as they are" : `Strengths: divide by the largest, ${number(most)}`,
    share: "Shares: divide by the total into each node",
    tries: "Counts: each unit is one try",
    degree: "Nothing: use 1 ÷ listener's neighbours",
  }).map((rule) => ({ ...rule, disabled: least < 0 && rule.value !== "degree" }));
  const range = least === most ? `are all ${number(most)}` : `run from ${number(least)} to ${number(most)}`;
  return html`<div class="import-meaning">
    <${Select} label=${`The weights ${range}${probabilities ? "" : ", so they are not chances"}. What do they mean?`}
      value=${weights ?? scale} options=${rules}
      onChange=${(/** @type {string} */ rule) => onChange(rule === "degree" ? { weights: rule } : { scale: rule, tryChance })} />
    ${
      scale === "tries" &&
      html`<${Slider} label="Chance of one try" value=${tryChance} min=${0} max=${1} step=${0.01}
        onChange=${(/** @type {number} */ p) => onChange({ scale, tryChance: p })} />`
    }
  </div>`;
}
