// Random 3-SAT: watch a method work, try it by hand, watch its messages, and see at which density it gives up.
import { html } from "../../ui/html.js";
import { Topics } from "../../ui/topics.js";
import { useFormula } from "./formula.js";
import "./lab.css";
import { Mend } from "./mend.js";
import { Solve } from "./solve.js";
import { Surveys } from "./surveys.js";
import { Thresholds } from "./thresholds.js";

const TOPICS = [
  { value: "solve", label: "Solve", Topic: Solve },
  { value: "mend", label: "By hand", Topic: Mend },
  { value: "surveys", label: "Messages", Topic: Surveys },
  { value: "thresholds", label: "Thresholds", Topic: Thresholds },
];

export default function SatLab() {
  return html`<${Topics} of=${TOPICS} formula=${useFormula()} />`;
}
