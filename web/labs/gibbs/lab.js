// Gibbs measures: sample one by Glauber dynamics, estimate its marginals by messages, sum them exactly, or sway it.
import { html } from "../../ui/html.js";
import { Topics } from "../../ui/topics.js";
import { Beliefs } from "./beliefs.js";
import { Elimination } from "./elimination.js";
import { Glauber } from "./glauber.js";
import "./lab.css";
import { useModel } from "./model.js";
import { Sway } from "./sway.js";

const TOPICS = [
  { value: "glauber", label: "Sampling", Topic: Glauber },
  { value: "beliefs", label: "Messages", Topic: Beliefs },
  { value: "elimination", label: "Elimination", Topic: Elimination },
  { value: "sway", label: "Sway", Topic: Sway },
];

export default function GibbsLab() {
  return html`<${Topics} of=${TOPICS} model=${useModel()} />`;
}
