// The Robinson–Foulds distance between two trees that are typed or opened.
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { attachFile, useFile } from "../../state/open.js";
import { Section, TextField } from "../../ui/controls.js";
import { useDrop } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Outcome, Stat } from "../../ui/results.js";
import { OwnFile, useSettings } from "../../ui/topics.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { BRANCH, paintTree, TreeView } from "./drawing.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { LoadedFile } from "../../ui/files.js" */

const SIDES = /** @type {const} */ ([
  { key: "first", slot: "trees.first", title: "First tree" },
  { key: "second", slot: "trees.second", title: "Second tree" },
]);

const DEFAULTS = {
  first: "(((human,chimp),gorilla),(mouse,rat),((whale,cow),(dog,cat)));",
  second: "(((gorilla,chimp),human),(mouse,rat),(whale,(cow,(dog,cat))));",
};

/** @param {Result<"treedistance">} result */
const verdict = ({ distance, maximum, leaves }) =>
  html`<${Stat} value=${number(distance)}>of at most ${count(maximum, "split")} are in just one of these trees of ${count(leaves, "leaf", "leaves")}.<//>
    <p class="note">Cutting an inner edge splits the leaves in two. Roots and edge lengths do not count. Some programs report half of this number.</p>`;

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Compare({ topics }) {
  const [settings, , bind] = useSettings(DEFAULTS);
  const files = [useFile(SIDES[0].slot), useFile(SIDES[1].slot)];
  const [tree, other] = SIDES.map(({ key, title }, i) => files[i] ?? { name: title, data: settings[key] });
  const task = useOp("treedistance", { tree, other }, { network: null });
  const result = task.result ?? task.last;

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
  return html`<${Workspace} question="How different are two trees on the same leaves?" hint="Edit either tree, or drop two Newick files here." tools=${topics} controls=${controls}
      results=${html`<${Section} title="Robinson–Foulds distance"><${Outcome} of=${task}>${verdict}<//><//>`}
      legend=${html`<${Legend} items=${[{ label: "In both trees", edge: BRANCH.plain }, { label: "Not in the other tree", edge: BRANCH.wrong }]} />`}>
    <${Panes}>
      ${[result?.tree, result?.other].map((drawing, i) => html`<${Pane} title=${[tree, other][i].name}><${TreeView} tree=${drawing} paint=${paintTree} label=${SIDES[i].title} /><//>`)}
    <//>
  <//>`;
}
