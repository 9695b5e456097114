// Sensors: catch outbreaks on a network, or stories in observed cascades.
import { CONTEST, useExampleFirst } from "../../greedy/contest.js";
import { useLab } from "../../state/scenario.js";
import { Select } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { OnNetwork } from "./network.js";
import { OnStories } from "./stories.js";

/**
 * What each half of the lab is given.
 * @typedef {object} Half
 * @property {typeof DEFAULTS} settings
 * @property {(fields: Partial<typeof DEFAULTS>, merge?: string) => void} set
 * @property {import("../../ui/html.js").Children} chooser the control that leads to the other
 */

const DEFAULTS = {
  ...CONTEST,
  k: 3,
  source: "net3",
  objective: "likelihood",
  horizon: 0,
  outbreaks: 0,
  chance: 0.7,
  costs: "degree",
  holdout: 0,
};

const SOURCES = [
  { value: "net3", label: "Water network Net3" },
  { value: "ky4", label: "Water network ky4" },
  { value: "open", label: "The open network" },
  { value: "stories", label: "Observed cascades" },
];

export default function SensorsLab() {
  const [settings, set] = useLab({ ...DEFAULTS, source: useExampleFirst() ? "net3" : "open" });
  const { source } = settings;
  /** Budgets and horizons have no meaning from one source to the next. @param {string} value */
  const setSource = (value) =>
    set({ source: value, k: DEFAULTS.k, mine: [], horizon: 0, budget: 0, method: "lazy", side: "you" });
  const chooser = html`<${Select} label="Where" value=${source} options=${SOURCES} onChange=${setSource} />`;
  return html`<${source === "stories" ? OnStories : OnNetwork} settings=${settings} set=${set} chooser=${chooser} />`;
}
