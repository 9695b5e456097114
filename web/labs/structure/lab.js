// Questions about a network's shape.
import { html } from "../../ui/html.js";
import { Topics } from "../../ui/topics.js";
import { Clusters } from "./clusters.js";
import { Cut } from "./cut.js";
import { Isomorphism } from "./isomorphism.js";
import { Learning } from "./learning.js";
import { Ranking } from "./ranking.js";

const TOPICS = [
  { value: "clusters", label: "Clusters", Topic: Clusters },
  { value: "cut", label: "Cut", Topic: Cut },
  { value: "ranking", label: "Ranking", Topic: Ranking },
  { value: "isomorphism", label: "Isomorphism", Topic: Isomorphism },
  { value: "learning", label: "Learning", Topic: Learning },
];

export default function StructureLab() {
  return html`<${Topics} of=${TOPICS} />`;
}
