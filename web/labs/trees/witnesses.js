// Only a few leaves can be read: which tell the most about the root?
import { BudgetSection, CHOSEN, Spent, Standing } from "../../ui/challenge.js";
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Notes, Stat } from "../../ui/results.js";
import { useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { useSequences } from "./data.js";
import { BRANCH, placesOf, TreeView } from "./drawing.js";
import { useLeafChallenge } from "./leaves.js";

const LINEAGE = { color: CHOSEN.ring, width: 3 };
/** The engine lists all the joint states of the chosen leaves. */
const MOST_LEAVES = 12;

/** @param {import("../../engine/client.js").Result<"witnesses">} result */
const told = ({ score, right, chosen, notes }) =>
  html`<${Stat} value=${`${number(score)} bits`}>of the root’s 1 bit at each site can be read from ${chosen.length === 1 ? "this leaf" : "these leaves"}. The best guess is right ${percent(right)} of the time.<//>
    <${Notes} notes=${notes} />`;

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Witnesses({ topics }) {
  const sequences = useSequences({ treeOnly: true });
  const [, , bind] = useSettings({ witnesses: /** @type {string[]} */ ([]), k: 3 });
  const pick = useLeafChallenge("witnesses", sequences.request, bind("witnesses"), bind("k"));

  /** @param {import("./drawing.js").Pen} pen @param {import("../../generated/operations.js").TreeDrawing} tree */
  function paint(pen, tree) {
    const [places, onPath] = [placesOf(tree), new Set(pick.chosen.map((name) => tree.names.indexOf(name)))];
    for (const [v, parent] of tree.parent.entries()) {
      if (parent >= 0) pen.branch(places[parent], places[v], BRANCH.faded);
      if (onPath.has(v)) onPath.add(parent);
    }
    for (const v of onPath) if (tree.parent[v] >= 0) pen.branch(places[tree.parent[v]], places[v], LINEAGE);
    for (const [v, name] of tree.names.entries()) {
      pen.name(v, places[v], onPath.has(v));
      if (pick.chosen.includes(name)) pen.dot(places[v], CHOSEN.ring, { radius: 5.5 });
    }
    pen.dot(places[places.length - 1], "ink", { radius: 5.5, square: true });
  }
  const legend = [
    { label: "The root", node: { fill: "ink", shape: "square" } },
    { label: "Your leaves", node: { fill: CHOSEN.ring } },
    { label: "Their paths", edge: LINEAGE },
  ];
  return html`<${Workspace} question="Which few leaves tell the most about the root?" hint="Tap leaves to read them. A long path forgets, and a shared one repeats its mistakes."
      tools=${html`${topics}<${Spent} of=${pick} />`} legend=${html`<${Legend} items=${legend} />`}
      controls=${html`<${BudgetSection} of=${pick} label="Leaves to read" max=${8} limit=${MOST_LEAVES} />${sequences.controls}`}
      results=${html`<${Standing} of=${pick} measure="Information about the root, in bits.">${told}<//>`}>
    <${TreeView} tree=${pick.scored.last?.tree} paint=${paint} onLeaf=${pick.toggle} chosen=${pick.chosen} label="The tree" />
  <//>`;
}
