// Random 3-SAT: watch a method work, try it by hand, watch its messages, and see at which density it gives up.
import { Segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { useFormula } from "./formula.js";
import "./lab.css";
import { Mend } from "./mend.js";
import { Solve } from "./solve.js";
import { Surveys } from "./surveys.js";
import { Thresholds } from "./thresholds.js";

const TOPICS = [
  { value: "solve", label: "Solve", Page: Solve },
  { value: "mend", label: "By hand", Page: Mend },
  { value: "surveys", label: "Messages", Page: Surveys },
  { value: "thresholds", label: "Thresholds", Page: Thresholds },
];

export default function SatLab() {
  const formula = useFormula();
  const { Page } = TOPICS.find(({ value }) => value === formula.settings.topic) ?? TOPICS[0];
  return html`<${Page} formula=${formula} topics=${html`<${Segmented} label="Topic" options=${TOPICS} ...${formula.bind("topic")} />`} />`;
}
