// Two experiments on the open network: a race between seeding methods, and a sweep of one parameter.
import { useOp } from "../../engine/hooks.js";
import { attributeOptions, GoalFields, ModelSection, useModelLab } from "../../network/models.js";
import { NetworkSection } from "../../network/sections.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import "./lab.css";
import { Race } from "./race.js";
import { Sweep } from "./sweep.js";

const PAGES = [
  { value: "race", label: "Race" },
  { value: "sweep", label: "Sweep" },
];

function useRaceLab() {
  const { nodes } = useNetwork();
  return useModelLab({
    model: "lt",
    strength: 0.8,
    page: "race",
    k: nodes > 1000 ? 20 : 3,
    costs: "",
    budget: 10,
    /** The methods that the user switched on or off. */
    racing: /** @type {Record<string, boolean>} */ ({}),
    measure: "mean",
    parameter: "",
    /** The ranges that the user typed, by parameter. */
    ranges: /** @type {Record<string, [number, number]>} */ ({}),
    steps: 11,
    seeding: "best",
  });
}

/**
 * @typedef {object} PageProps
 * @property {ReturnType<typeof useRaceLab>} lab
 * @property {import("../../engine/client.js").Request<"gains">} aiming the model and the goal
 * @property {{ k?: number, costs?: string, budget?: string }} limit on the seeds
 * @property {import("../../ui/html.js").Children} pages
 * @property {(own: import("../../ui/html.js").Children) => import("../../ui/html.js").Children} controls
 */

export default function RaceLab() {
  const lab = useRaceLab();
  const { settings, set, diffusion, goal } = lab;
  const { page, costs, budget } = settings;
  const open = useNetwork().nodes - useScenario().immunized.length;
  const k = Math.min(settings.k, open);
  const attributes = useOp("model", {}).result?.attributes ?? [];

  const more = html`<${Select} label="A seed costs" value=${costs} options=${attributeOptions(attributes, "1")} onChange=${(/** @type {string} */ name) => set({ costs: name })} />
    <${GoalFields} settings=${settings} set=${set} attributes=${attributes} />`;
  /** @type {PageProps["controls"]} */
  const controls = (own) => html`<${NetworkSection} />
    ${page === "sweep" && own}
    <${ModelSection} settings=${settings} set=${set} />
    <${Section} title="Budget and goal" more=${more}>
      ${
        costs
          ? html`<${Slider} key="budget" label="Budget (% of all costs)" value=${budget} min=${0.5} max=${50} step=${0.5} limit=${100}
              onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ budget: value }, merge)} />`
          : html`<${Slider} key="k" label="Seeds (k)" value=${k} min=${1} max=${Math.min(open, 50)} limit=${open}
              onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ k: value }, merge)} />`
      }
    <//>
    ${page !== "sweep" && own}`;
  const pages = html`<${Segmented} label="Experiment" value=${page} options=${PAGES} onChange=${(/** @type {string} */ value) => set({ page: value })} />`;
  return html`<${page === "sweep" ? Sweep : Race} lab=${lab} aiming=${{ ...diffusion, ...goal }} limit=${costs ? { costs, budget: `${budget}%` } : { k }}
    pages=${pages} controls=${controls} />`;
}
