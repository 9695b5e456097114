// What the labs on diffusion models share: the choice of a model and a goal, the seeds, and the names of the seeding methods.
import { useMemo } from "preact/hooks";
import { useDerived } from "../state/derived.js";
import { change, labsWith, spreadingOf, useLab, useNetwork, useScenario, work } from "../state/scenario.js";
import { binder } from "../ui/bind.js";
import { NumberField, Section, Select, Slider, Toggle } from "../ui/controls.js";
import { percent } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Problem } from "../ui/results.js";
import { toggled } from "./node-list.js";
import { useChoices } from "./runs.js";
import { RandomSeed } from "./sections.js";

/** @typedef {{ field: "listens" | "saturation" | "fatigue" | "recovery" | "granovetter" | "watts" | "morris", label: string, min: number, max: number, step: number, limit?: number }} Dial */

/** @param {"watts" | "morris"} field @param {string} label @returns {Dial} */
const share = (field, label) => ({ field, label, min: 0, max: 1, step: 0.01 });

/**
 * `fixed` models have no weights, and `summed` ones take no single weight for every edge.
 * @type {Record<string, { label: string, about: string, dial?: Dial, activated?: boolean, fixed?: boolean, summed?: boolean }>}
 */
export const MODELS = {
  ic: { label: "Independent cascade", about: "Whoever catches it gets one try at each neighbour." },
  lt: {
    label: "Linear threshold",
    about: "You join when your neighbours' influence adds up to your random threshold.",
    summed: true,
  },
  triggering: {
    label: "Triggering",
    about: "You pick a few neighbours to listen to, and join when one of them does.",
    summed: true,
    dial: { field: "listens", label: "Picks each", min: 1, max: 8, step: 1, limit: 100 },
  },
  threshold: {
    label: "General threshold",
    about: "Your neighbours' influence s, bent by a curve, must reach your random threshold.",
    activated: true,
  },
  cascade: {
    label: "General cascade",
    about: "Each neighbour gets one try at you, and its chance depends on who failed before.",
    activated: true,
  },
  decreasing: {
    label: "Decreasing cascade",
    about: "Every try that fails makes you harder to persuade.",
    dial: { field: "fatigue", label: "Fatigue", min: 0.1, max: 10, step: 0.1 },
  },
  sir: {
    label: "Epidemic (SIR)",
    about: "Each round the infectious try all their neighbours, and then may recover.",
    dial: { field: "recovery", label: "Chance of recovering", min: 0.01, max: 1, step: 0.01 },
  },
  granovetter: {
    label: "Number (Granovetter)",
    about: "A fixed threshold: you join once enough of your neighbours have.",
    fixed: true,
    dial: { field: "granovetter", label: "Neighbours needed", min: 0, max: 8, step: 1, limit: 1e6 },
  },
  watts: {
    label: "Share (Watts)",
    about: "A fixed threshold: you join once a set share of your neighbours have.",
    fixed: true,
    dial: share("watts", "Share needed (φ)"),
  },
  morris: {
    label: "Game (Morris)",
    about: "A coordination game: you switch once enough neighbours have for it to pay.",
    fixed: true,
    dial: share("morris", "Share at which it pays (q)"),
  },
};

/** @type {Dial} */
const SATURATION = { field: "saturation", label: "Influence that persuades anyone", min: 0.05, max: 1, step: 0.05 };

const ACTIVATIONS = [
  { value: "concave", label: "Concave: √s" },
  { value: "capped", label: "Capped: linear, then 1" },
  { value: "convex", label: "Convex: s²" },
];

/** @type {Record<string, string>} */
export const METHODS = {
  rr: "Reverse sets",
  greedy: "Plain greedy",
  celf: "Lazy greedy",
  exhaustive: "Every set",
  lb1: "LB1",
  lb2: "LB2",
  lb3: "LB3",
  ub: "UB",
  paths: "Heaviest paths",
  degree: "Most connected",
  discount: "Degree discount",
  pagerank: "PageRank",
  random: "Random",
};

const DEFAULTS = {
  model: "lt",
  weights: "degree",
  chance: 0.2,
  strength: 1,
  activation: "concave",
  saturation: 0.5,
  fatigue: 1,
  listens: 2,
  recovery: 0.5,
  granovetter: 2,
  watts: 0.25,
  morris: 0.5,
  /** Granovetter's thresholds, node by node, in place of one for all. */
  crowd: /** @type {number[]} */ ([]),
  values: "",
  cap: 0,
  /** Whether the user has chosen seeds here, even if none are left. */
  chose: false,
};

/** @typedef {typeof DEFAULTS} ModelSettings */
/** @typedef {{ settings: ModelSettings, set: (fields: Partial<ModelSettings>, merge?: string) => void }} ModelProps */

/** The parameter of the chosen model, if it has one. @param {ModelSettings} settings */
export const dialOf = ({ model, activation }) =>
  MODELS[model].activated && activation === "capped" ? SATURATION : MODELS[model].dial;

/**
 * `useLab` with a model in it. `diffusion` and `goal` are the fields of a request.
 * @template {Record<string, any>} S @param {S & Partial<ModelSettings>} own the lab's defaults
 */
export function useModelLab(own) {
  const scenario = useScenario();
  const { info, nodes } = useNetwork();
  const [stored, set] = useLab(
    /** @type {ModelSettings & S} */ ({ ...DEFAULTS, weights: info.weighted ? "file" : "degree", ...own }),
  );
  const { fixed, summed } = MODELS[stored.model];
  const unusable = (stored.weights === "same" && summed) || (stored.weights === "file" && !info.weighted);
  const crowded = stored.model === "granovetter" && stored.crowd.length === nodes;
  const settings = { ...stored, weights: unusable ? "degree" : stored.weights, crowd: crowded ? stored.crowd : [] };
  const { model, weights, chance, strength, activation, values, cap, crowd } = settings;
  const dial = dialOf(settings);
  const rule = {
    model,
    activation,
    ...(weights === "same" ? { weights: chance } : { weights, strength }),
    ...(dial && (fixed ? { threshold: crowded ? crowd : [settings[dial.field]] } : { [dial.field]: settings[dial.field] })),
  };
  const goal = { values: values || undefined, cap: cap || undefined };
  useDerived({ rule: { ...rule, ...goal } });
  const diffusion = /** @type {import("../generated/operations.js").Operations["model"]["request"]} */ ({
    ...spreadingOf(scenario),
    ...rule,
  });
  return { settings, set, diffusion, goal };
}

/** The scenario's seeds or, until the user chooses any, the best connected nodes as an example. @param {ModelSettings} settings @param {number} examples */
export function useSeeds(settings, examples) {
  const { seeds: chosen, immunized } = useScenario();
  const network = useNetwork();
  const example = chosen.length === 0 && !settings.chose;
  const seeds = useMemo(() => {
    if (!example) return chosen;
    const hubs = Array.from(network.byDegree().subarray(0, examples + immunized.length), (v) => network.ids[v]);
    return hubs.filter((id) => !immunized.includes(id)).slice(0, examples);
  }, [example, chosen, network, immunized]);
  /** @param {string[]} ids @param {string} [merge] */
  const setSeeds = (ids, merge) => {
    const [taken, { labs, lab }] = [new Set(ids), work.get().scenario]; // the optimiser may just have stored its answer
    change(
      {
        seeds: ids,
        immunized: immunized.filter((id) => !taken.has(id)),
        labs: labsWith({ ...settings, ...labs[lab], chose: true }),
      },
      merge,
    );
  };
  /** @param {number} v */
  const toggle = (v) => setSeeds(toggled(seeds, network.ids[v]));
  return { seeds, setSeeds, toggle, ...useChoices(seeds), open: network.nodes - immunized.length };
}

/** @param {ModelProps & { children?: import("../ui/html.js").Children }} props */
export function ModelSection({ settings, set, children }) {
  const { info } = useNetwork();
  const { fixed, summed, activated } = MODELS[settings.model];
  const dial = dialOf(settings);
  const bound = binder(settings, set);
  const kinds = [
    { value: "degree", label: "1 ÷ listener's neighbours" },
    { value: "same", label: "The same on every edge", disabled: summed },
    { value: "file", label: "The network's own weights", disabled: !info.weighted },
  ];
  const more = !fixed && html`<${Select} label="Weights" options=${kinds} ...${bound("weights")} /><${RandomSeed} />`;
  return html`<${Section} title="Model" more=${more}>
    <${Select} label="How it spreads" options=${Object.entries(MODELS).map(([value, { label }]) => ({ value, label }))} ...${bound("model")} />
    ${activated && html`<${Select} label="Activation curve" options=${ACTIVATIONS} ...${bound("activation")} />`}
    ${dial && settings.crowd.length === 0 && html`<${Slider} key=${dial.field} ...${dial} ...${bound(dial.field)} />`}
    ${
      !fixed &&
      (settings.weights === "same"
        ? html`<${Slider} label="Weight of every edge" min=${0} max=${1} step=${0.01} ...${bound("chance")} />`
        : html`<${Slider} label="Strength of every tie" min=${0} max=${1} step=${0.01} ...${bound("strength")} />`)
    }
    ${children}
  <//>`;
}

/** The choices of a number for each node: its degree, and the network's attributes. @param {string[]} attributes @param {string} none */
export const attributeOptions = (attributes, none) => [
  { value: "", label: none },
  ...(attributes.includes("degree") ? [] : [{ value: "degree", label: "Its number of neighbours" }]),
  ...attributes.map((name) => ({ value: name, label: `Its ${name}` })),
];

/** @param {ModelProps & { attributes?: string[] }} props */
export function GoalFields({ settings: { values, cap }, set, attributes = [] }) {
  const { nodes } = useNetwork();
  return html`<${Select} label="A node is worth" value=${values} options=${attributeOptions(attributes, "1")} onChange=${(/** @type {string} */ name) => set({ values: name })} />
    <${Toggle} label="Cap a run's worth" value=${cap > 0} onChange=${(/** @type {boolean} */ on) => set({ cap: on ? Math.ceil(nodes / 4) : 0 })} />
    ${cap > 0 && html`<${NumberField} label="Cap" value=${cap} min=${0.001} onChange=${(/** @type {number} */ most) => set({ cap: most })} />`}`;
}

/** Who chose the seeds, and what is proved of them. @param {{ optimiser: import("./optimiser.js").Optimiser }} props */
export function Chosen({ optimiser: { task, choice } }) {
  if (!choice) return html`<${Problem} of=${task} />`;
  const { method, certified, stopped } = choice;
  const proved =
    certified === 1
      ? "They are proved to be the best possible."
      : `They are proved to reach at least ${percent(certified, 1)} of the best possible.`;
  const claim = certified > 0 ? proved : "Nothing is proved about how close to the best they are.";
  return html`<div class="callout" data-testid="chosen">
    <p><b>${METHODS[method]}</b> ${task.running ? "is still choosing." : `chose these seeds${stopped ? ", until it was stopped" : ""}. ${claim}`}</p>
  </div>`;
}
