// Two experiments on the open network: a race between seeding methods, and a sweep of one parameter.
import { useOp } from "../../engine/hooks.js";
import { attributeOptions, GoalFields, ModelSection, useModelLab } from "../../network/models.js";
import { runsOn } from "../../network/runs.js";
import { NetworkSection } from "../../network/sections.js";
import { useDerived, usePosed } from "../../state/derived.js";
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
    /** With costs; 0 is a tenth of them all. */
    budget: 0,
    /** The method whose seeds are shown: "" is the winner, and "none" none. */
    picked: "",
    /** 0 is as many as suit the network. An exercise sets those that it is scored on. */
    runs: 0,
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
 * @property {{ k?: number, costs?: string, budget?: string | number }} limit on the seeds
 * @property {import("../../engine/hooks.js").Task<import("../../generated/operations.js").RaceResult>} yours the score of the user's seeds
 * @property {number} runs of a race
 * @property {import("../../ui/html.js").Children} pages
 * @property {(own: import("../../ui/html.js").Children) => import("../../ui/html.js").Children} controls
 */

export default function RaceLab() {
  const lab = useRaceLab();
  const { settings, set, diffusion, goal } = lab;
  const { page, costs } = settings;
  const [{ nodes, edges }, { seeds, immunized }] = [useNetwork(), useScenario()];
  const open = nodes - immunized.length;
  const k = Math.min(settings.k, open);
  const aiming = { ...diffusion, ...goal };
  const limit = costs ? { costs, budget: settings.budget || "10%" } : { k };
  const runs = settings.runs || runsOn(edges, 1e8);
  const yours = useOp("race", { ...aiming, ...limit, runs, methods: ["none"], mine: seeds });
  const budget = settings.budget || (yours.last?.budget ?? 1);
  usePosed(costs ? "priced" : "counted", { ...aiming, costs: costs || undefined });
  useDerived(costs && yours.result ? { budget } : {});
  const attributes = useOp("model", {}).result?.attributes ?? [];

  const more = html`<${Select} label="A seed costs" value=${costs} options=${attributeOptions(attributes, "1")} onChange=${(/** @type {string} */ name) => set({ costs: name, budget: 0 })} />
    <${GoalFields} settings=${settings} set=${set} attributes=${attributes} />`;
  /** @type {PageProps["controls"]} */
  const controls = (own) => html`<${NetworkSection} />
    ${page === "sweep" && own}
    <${ModelSection} settings=${settings} set=${set} />
    <${Section} title="Budget and goal" more=${more}>
      ${
        costs
          ? html`<${Slider} key="budget" label="Budget" value=${budget} min=${0.1} max=${Math.ceil((yours.last?.costs?.reduce((sum, cost) => sum + cost, 0) ?? 100) / 2)} step=${0.1} limit=${1e18}
              onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ budget: value }, merge)} />`
          : html`<${Slider} key="k" label="Seeds (k)" value=${k} min=${1} max=${Math.min(open, 50)} limit=${open}
              onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ k: value }, merge)} />`
      }
    <//>
    ${page !== "sweep" && own}`;
  const pages = html`<${Segmented} label="Experiment" value=${page} options=${PAGES} onChange=${(/** @type {string} */ value) => set({ page: value })} />`;
  return html`<${page === "sweep" ? Sweep : Race} lab=${lab} aiming=${aiming} limit=${limit} runs=${runs} yours=${yours}
    pages=${pages} controls=${controls} />`;
}
