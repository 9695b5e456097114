// Rebuilding a tree from its leaves, join by join, and how many sites that takes.
import { useMemo } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { Button } from "../../ui/buttons.js";
import { Section, Select, Toggle } from "../../ui/controls.js";
import { download, useExport } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Facts, Notes, Outcome, Stat } from "../../ui/results.js";
import { Narration, stepInView, useSettings } from "../../ui/topics.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { useSequences } from "./data.js";
import { BRANCH, paintTree, TreeView } from "./drawing.js";
import { forestOf, MOVE, paintForest, tell } from "./forest.js";
import { SitesNeeded } from "./sites.js";

/** @import { Result } from "../../engine/client.js" */
/** @import { TreeDrawing } from "../../generated/operations.js" */
/** @import { Pen } from "./drawing.js" */
/** @typedef {"nj" | "levels" | "cherries"} Method */

const METHODS = [
  {
    value: "cherries",
    label: "Cherry picking",
    hint: "Blindfolded cherry picking joins pairs that look like siblings, and undoes those that prove fake.",
  },
  {
    value: "nj",
    label: "Neighbour joining",
    hint: "Neighbour joining measures all distances between leaves once, and joins the nearest pair again and again.",
  },
  {
    value: "levels",
    label: "Level by level",
    hint: "Level by level pairs off all nodes, guesses each parent by majority, and repeats. It is for complete trees.",
  },
];

/** @param {{ result: Result<"phylogeny">, onStep: (step: number) => void }} props */
function Verdict({ result, onStep }) {
  const { distance, maximum, leaves, sites, undone, forced, saturated, steps, notes } = result;
  const caught = steps.findIndex(({ kind }) => kind === "undo");
  const headline =
    distance === undefined
      ? html`<${Stat} value=${number(leaves)}>sequences of ${count(sites, "site")} give this tree. It is the method’s estimate, not a proven history.<//>`
      : distance === 0
        ? html`<${Stat} value="Exactly">the true tree, from ${count(sites, "site")}.<//>`
        : html`<${Stat} value=${number(distance)}>splits are in just one of the two trees.<//>`;
  const rows = [
    distance !== undefined && ["Robinson–Foulds distance", `${number(distance)} of ${number(maximum ?? 0)}`],
    undone !== undefined && ["Cherries undone", number(undone)],
    forced !== undefined && ["Forced joins", number(forced)],
    ["Pairs too far to measure", number(saturated)],
  ];
  return html`${headline}<${Facts} rows=${rows} />
    ${caught >= 0 && html`<${Button} onClick=${() => onStep(caught)}>Show a fake cherry caught<//>`}
    <${Notes} notes=${notes} />`;
}

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Rebuild({ topics }) {
  const sequences = useSequences();
  const [settings, set, bind] = useSettings({ method: "cherries", undo: true });
  const chosen = METHODS.find(({ value }) => value === settings.method) ?? METHODS[0];
  const method = /** @type {Method} */ (chosen.value);
  const task = useOp("phylogeny", { ...sequences.request, method, undo: settings.undo }, { network: null });
  const result = task.result ?? task.last;
  const knots = useMemo(() => (result ? forestOf(result) : []), [result]);
  const length = result ? result.steps.length + 1 : 0;
  const clock = usePlayback(length, result, { stepMs: Math.min(1100, 18000 / length) });
  useExport("Rebuilt tree (Newick)", task.result && (() => download("tree.nwk", `${task.result?.newick}\n`)));

  /** Level by level is for complete trees, so choosing it simulates one. @param {string} next */
  const choose = (next) => set({ method: next, ...(next === "levels" && sequences.generated && { shape: "complete" }) });
  /** @param {number} step */
  const show = (step) => {
    clock.seek(step);
    clock.forward();
  };
  const controls = html`<${Section} title="Method">
      <${Select} label="Rebuild by" value=${method} options=${METHODS} onChange=${choose} />
      ${method === "cherries" && html`<${Toggle} label="Undo fake cherries" ...${bind("undo")} />`}
    <//>
    ${sequences.controls}`;
  const results = html`<${Section} title="The tree">
      <${Outcome} of=${task}>${(/** @type {Result<"phylogeny">} */ shown) => html`<${Verdict} result=${shown} onStep=${show} />`}<//>
    <//>
    <${SitesNeeded} methods=${METHODS} ready=${Boolean(result ?? task.error)} />`;
  const legend = [
    { label: "Joined now", edge: MOVE.joining },
    method !== "nj" && { label: "Witness", node: { stroke: MOVE.witness } },
    method === "cherries" && { label: "Intruder", node: { fill: MOVE.intruder } },
    { label: result?.truth ? "Not in the other tree" : "Undone", edge: BRANCH.wrong },
  ];
  return html`<${Workspace} question="Can you recover the family tree from its leaves alone?" hint=${chosen.hint} tools=${topics} controls=${controls} results=${results}
      legend=${html`<${Narration} clock=${clock} legend=${legend}>${result && tell(result, knots, stepInView(clock))}<//>`}
      transport=${html`<${Transport} clock=${clock} unit="Step" />`}>
    <${Panes} columns=${result?.truth ? 2 : 1}>
      <${Pane} title=${chosen.label}>
        <${TreeView} tree=${result?.tree} clock=${clock} label="The tree being rebuilt" paint=${(/** @type {Pen} */ pen) => result && paintForest(pen, result, knots, clock.time)} />
      <//>
      ${
        result?.truth &&
        html`<${Pane} title="The true tree, hidden from the method">
          <${TreeView} tree=${result.truth} label="The true tree" paint=${(/** @type {Pen} */ pen, /** @type {TreeDrawing} */ tree) => paintTree(pen, tree, clock.step === length)} />
        <//>`
      }
    <//>
  <//>`;
}
