// Markov models on trees: rebuilding a tree, its smallest case, the model itself, guessing the root, and comparing trees.
import { html } from "../../ui/html.js";
import { Topics } from "../../ui/topics.js";
import { Compare } from "./compare.js";
import { Evolve } from "./evolve.js";
import { Quartet } from "./quartet.js";
import { Rebuild } from "./rebuild.js";
import { Root } from "./root.js";
import { Witnesses } from "./witnesses.js";

const TOPICS = [
  { value: "rebuild", label: "Rebuild", Topic: Rebuild },
  { value: "quartet", label: "Quartet", Topic: Quartet },
  { value: "evolve", label: "Evolve", Topic: Evolve },
  { value: "root", label: "Root", Topic: Root },
  { value: "witnesses", label: "Pick", Topic: Witnesses },
  { value: "compare", label: "Compare", Topic: Compare },
];

export default function TreesLab() {
  return html`<${Topics} of=${TOPICS} />`;
}
