// The Robinson–Foulds distance between two trees that are typed or opened.
import { run } from "../../engine/client.js";
import { attachFile, useFile } from "../../state/open.js";
import { BudgetSection, CHOSEN, Spent, Standing } from "../../ui/challenge.js";
import { Section, TextField } from "../../ui/controls.js";
import { useDrop } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Stat } from "../../ui/results.js";
import { OwnFile, useSettings } from "../../ui/topics.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { BRANCH, paintTree, placesOf, TreeView } from "./drawing.js";
import { useLeafChallenge } from "./leaves.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { LoadedFile } from "../../ui/files.js" */

const SIDES = /** @type {const} */ ([
  { key: "first", slot: "trees.first", title: "First tree" },
  { key: "second", slot: "trees.second", title: "Second tree" },
]);

const DEFAULTS = {
  first: "(((human,chimp),gorilla),(mouse,rat),((whale,cow),(dog,cat)));",
  second: "(((gorilla,chimp),human),(mouse,rat),(whale,(cow,(dog,cat))));",
  pruned: /** @type {string[]} */ ([]),
  prunings: 1,
};

/** @param {Result<"rogues">} result */
const verdict = ({ distance, maximum, leaves, before, chosen }) =>
  html`<${Stat} value=${number(distance)}>of at most ${count(maximum, "split")} are in just one of these trees of ${count(leaves, "leaf", "leaves")}.${chosen.length > 0 && ` Before the pruning it was ${number(before)}.`}<//>
    <p class="note">This is the Robinson–Foulds distance, of which some programs report half. Cutting an inner edge splits the leaves in two; roots and edge lengths do not count.</p>`;

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Compare({ topics }) {
  const [settings, , bind] = useSettings(DEFAULTS);
  const files = [useFile(SIDES[0].slot), useFile(SIDES[1].slot)];
  const request = { tree: files[0], other: files[1], first: settings.first, second: settings.second };
  const prune = useLeafChallenge("rogues", request, bind("pruned"), bind("prunings"));
  const result = prune.scored.last;

  /** @param {import("./drawing.js").Pen} pen @param {import("../../generated/operations.js").TreeDrawing} tree */
  function paint(pen, tree) {
    paintTree(pen, tree);
    const places = placesOf(tree);
    for (const name of result?.chosen ?? []) pen.dot(places[tree.names.indexOf(name)], CHOSEN.ring, { radius: 5.5 });
  }

  /** @param {number} side the first to fill @param {LoadedFile[]} opened */
  async function open(side, opened) {
    if (opened.length > 2) throw new Error("Open two trees at most");
    for (const file of opened) await run("treedistance", { tree: file, other: file });
    for (const [i, file] of opened.entries()) await attachFile(SIDES[(side + i) % 2].slot, file);
  }
  useDrop((...dropped) => open(dropped.length === 1 && files[0] ? 1 : 0, dropped));

  const controls = SIDES.map(
    ({ key, slot, title }, i) => html`<${Section} title=${title}>
      ${!files[i] && html`<${TextField} label=${`${title} in Newick`} rows=${5} ...${bind(key)} />`}
      <${OwnFile} slot=${slot} file=${files[i]} onFile=${(/** @type {LoadedFile} */ file) => open(i, [file])}>Open a file…<//>
    <//>`,
  );
  return html`<${Workspace} question="How different are two trees on the same leaves?" hint="Tap a leaf to prune it from both, and see if it was to blame. Or bring two trees of your own."
      tools=${html`${topics}<${Spent} of=${prune} />`} controls=${html`${controls}<${BudgetSection} of=${prune} label="Leaves to prune" />`}
      results=${html`<${Standing} of=${prune} measure="The splits in dispute that the pruning settles.">${verdict}<//>`}
      legend=${html`<${Legend} items=${[{ label: "In both trees", edge: BRANCH.plain }, { label: "Not in the other tree", edge: BRANCH.wrong }, { label: "Pruned", node: { fill: CHOSEN.ring } }]} />`}>
    <${Panes}>
      ${[result?.tree, result?.other].map((drawing, i) => html`<${Pane} title=${files[i]?.name ?? SIDES[i].title}><${TreeView} tree=${drawing} paint=${paint} onLeaf=${prune.toggle} chosen=${prune.chosen} label=${SIDES[i].title} /><//>`)}
    <//>
  <//>`;
}
