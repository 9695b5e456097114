// Gibbs measures: sample one by Glauber dynamics, estimate its marginals by messages, sum them exactly, or sway it.
import { Segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { Beliefs } from "./beliefs.js";
import { Elimination } from "./elimination.js";
import { Glauber } from "./glauber.js";
import "./lab.css";
import { useModel } from "./model.js";
import { Sway } from "./sway.js";

const TOPICS = [
  { value: "glauber", label: "Sampling", Page: Glauber },
  { value: "beliefs", label: "Messages", Page: Beliefs },
  { value: "elimination", label: "Elimination", Page: Elimination },
  { value: "sway", label: "Sway", Page: Sway },
];

export default function GibbsLab() {
  const model = useModel();
  const { Page } = TOPICS.find(({ value }) => value === model.settings.topic) ?? TOPICS[0];
  return html`<${Page} model=${model} topics=${html`<${Segmented} label="Topic" options=${TOPICS} ...${model.bind("topic")} />`} />`;
}
