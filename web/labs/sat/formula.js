// The formula and the methods, and the controls that choose them.
import { Dices } from "lucide-static";
import { useMemo } from "preact/hooks";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { RandomSeed } from "../../network/sections.js";
import { attachFile, useFile } from "../../state/open.js";
import { change, labsWith, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section, Select, Slider, Toggle } from "../../ui/controls.js";
import { download, FileButton, useDrop, useExport } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { KeptFile, useSettings } from "../../ui/topics.js";
import { drawingOf } from "./drawing.js";

/** @import { Children } from "../../ui/html.js" */
/** @typedef {ReturnType<typeof useFormula>} Formula */
/** @typedef {{ formula: Formula, topics: Children }} TopicProps */

const FILE = "sat.formula";
/** No formula of more variables is drawn, so its text is not even fetched. */
const MOST_DRAWN = 3000;

export const METHODS = /** @type {const} */ ([
  {
    value: "pure",
    label: "Pure literal",
    short: "Pure",
    color: "series6",
    rule: "Set any variable that all its remaining clauses want the same way.",
  },
  {
    value: "unit",
    label: "Unit clause",
    short: "Unit",
    color: "series5",
    rule: "Save a clause that has one literal left, or else guess. Never go back.",
  },
  {
    value: "walksat",
    label: "WalkSAT",
    short: "WalkSAT",
    color: "series2",
    rule: "Start anywhere, and keep flipping a variable of a violated clause.",
  },
  {
    value: "wp",
    label: "Warning propagation",
    short: "Warnings",
    color: "series4",
    rule: "A clause warns a variable that nothing else will satisfy it.",
  },
  {
    value: "bp",
    label: "Belief propagation",
    short: "Beliefs",
    color: "series3",
    rule: "Estimate how solutions set each variable, set the surest, and repeat.",
  },
  {
    value: "sp",
    label: "Survey propagation",
    short: "Surveys",
    color: "series1",
    rule: "Estimate how clusters of solutions force each variable, set the surest, and repeat.",
  },
]);

export function useFormula() {
  const [settings, set, bind] = useSettings({
    topic: "solve",
    variables: 20,
    density: 3,
    planted: false,
    method: "bp",
    passing: "bp",
    rho: 1,
    noise: 0.567,
    /** WalkSAT's flips for each variable. */
    patience: 2000,
    compared: ["pure", "unit", "walksat", "sp"],
    curveVariables: 400,
    curvePatience: 300,
    trials: 8,
    bands: false,
    flipped: /** @type {string[]} */ ([]),
    k: 3,
  });
  const [{ rng }, file] = [useScenario(), useFile(FILE)];
  const { variables, density, planted } = settings;
  const request = file ? { file, rng } : { variables, density, planted, rng };

  /** @param {import("../../ui/files.js").LoadedFile} taken */
  async function openFormula(taken) {
    await run("sat", { file: taken, method: "walksat", flips: 0 });
    await attachFile(FILE, taken, {
      labs: labsWith({ ...settings, topic: settings.topic === "thresholds" ? "solve" : settings.topic }),
    });
  }
  useDrop(openFormula);
  useExport(
    "The formula (DIMACS)",
    settings.topic !== "thresholds" && (async () => download("formula.cnf", (await run("cnf", request)).text)),
  );

  const drawable = settings.topic !== "thresholds" && (file || variables <= MOST_DRAWN);
  const reading = useOp("cnf", drawable && { ...request, diagram: true }, { network: null });
  const drawing = useMemo(() => reading.result && drawingOf(reading.result), [reading.result]);
  const size = file ? reading.result?.variables : variables;
  return { settings, set, bind, file, rng, request, variables: size, reading, drawing, openFormula };
}

/** @param {{ formula: Formula, children?: Children }} props */
export function FormulaSection({ formula: { bind, file, rng, reading, openFormula }, children }) {
  const size = reading.result;
  const more = html`${!file && html`<${Toggle} label="Plant a solution" ...${bind("planted")} />`}<${RandomSeed} />`;
  return html`<${Section} title="Formula" more=${more}>
    ${
      file
        ? html`<${KeptFile} slot=${FILE} name=${file.name} />
            ${size && html`<p class="note">${count(size.variables, "variable")}, ${count(size.clauses, "clause")}: density ${number(size.density)}</p>`}`
        : html`<${Slider} label="Variables" min=${5} max=${20000} limit=${200000} log ...${bind("variables")} />
            <${Slider} label="Density (α)" min=${0} max=${6} limit=${50} step=${0.05} ...${bind("density")} />
            <p class="note">The density is the number of clauses per variable.</p>
            <${Button} icon=${Dices} onClick=${() => change({ rng: rng + 1 })}>Another formula<//>`
    }
    ${children}
    <${FileButton} onFile=${openFormula}>Open a DIMACS file<//>
  <//>`;
}

/**
 * The choice of a method, kept under `name`. Belief and survey propagation are the two ends of the slider.
 * @param {{ formula: Formula, name: "method" | "passing", methods: readonly (typeof METHODS)[number][], more?: Children }} props
 */
export function MethodSection({ formula: { settings, set }, name, methods, more }) {
  const method = settings[name];
  /** @param {number} rho @param {string} merge */
  const slide = (rho, merge) => set(rho === 0 ? { [name]: "bp" } : { [name]: "sp", rho }, merge);
  return html`<${Section} title="Method" more=${more}>
    <${Select} label="Method" value=${method} options=${methods} onChange=${(/** @type {string} */ value) => set({ [name]: value, ...(value === "sp" && { rho: 1 }) })} />
    <p class="note">${methods.find(({ value }) => value === method)?.rule}</p>
    ${(method === "bp" || method === "sp") && html`<${Slider} label="Beliefs to surveys (ρ)" value=${method === "bp" ? 0 : settings.rho} min=${0} max=${1} step=${0.01} onChange=${slide} />`}
  <//>`;
}
