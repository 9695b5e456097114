// Gibbs measures: sample one by Glauber dynamics, estimate its marginals by messages, or sum them exactly.
import { Segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { Beliefs } from "./beliefs.js";
import { Elimination } from "./elimination.js";
import { Glauber } from "./glauber.js";
import "./lab.css";
import { useModel } from "./model.js";

const TOPICS = [
  { value: "glauber", label: "Glauber dynamics", Page: Glauber },
  { value: "beliefs", label: "Belief propagation", Page: Beliefs },
  { value: "elimination", label: "Elimination", Page: Elimination },
];

export default function GibbsLab() {
  const model = useModel();
  const { Page } = TOPICS.find(({ value }) => value === model.settings.topic) ?? TOPICS[0];
  return html`<${Page} model=${model} topics=${html`<${Segmented} label="Topic" options=${TOPICS} ...${model.bind("topic")} />`} />`;
}
