// The sequences that the topics share: simulated, or the user's alignment, with or without a tree of her own.
import { Dices } from "lucide-static";
import { isCancelled, run } from "../../engine/client.js";
import { attachFile, useFile } from "../../state/open.js";
import { Button } from "../../ui/buttons.js";
import { NumberField, Section, Select, Slider } from "../../ui/controls.js";
import { useDrop } from "../../ui/files.js";
import { html } from "../../ui/html.js";
import { notify } from "../../ui/notices.js";
import { OwnFile, useSettings } from "../../ui/topics.js";

/** @import { LoadedFile } from "../../ui/files.js" */

const [ALIGNMENT, TREE] = ["trees.alignment", "trees.tree"];

const SHAPES = [
  { value: "random", label: "Random" },
  { value: "complete", label: "Complete" },
  { value: "caterpillar", label: "Caterpillar" },
];

/** With this seed, cherry picking joins a fake cherry and then catches it. */
const DEFAULTS = { shape: "random", leaves: 16, sites: 1000, shortest: 0.1, longest: 0.3, draw: 38 };

/** Which of the engine's readers a dropped file is meant for. @param {LoadedFile} file */
const isTree = ({ name, data }) =>
  /\.(nwk|newick|nhx?|tre|tree|treefile|dnd)(\.gz)?$/i.test(name) ||
  /^\s*[[(]/.test(new TextDecoder().decode(data.subarray(0, 200)));

/** For a tree whose leaves are not those of a new alignment. @param {Error} mismatch */
async function closeTree(mismatch) {
  if (isCancelled(mismatch)) return;
  await attachFile(TREE, null);
  notify(`The tree was closed, as ${mismatch.message}.`);
}

/** @param {{ simulated?: boolean, treeOnly?: boolean }} [options] `simulated` leaves the user's alignment aside, and `treeOnly` the number of sites */
export function useSequences({ simulated = false, treeOnly = false } = {}) {
  const [settings, set, bind] = useSettings(DEFAULTS);
  const [alignment, ownTree] = [useFile(ALIGNMENT), useFile(TREE)];
  const file = simulated ? undefined : alignment;
  const { shape, leaves, sites, shortest, longest, draw } = settings;

  /** The engine reads each file before it replaces anything. @param {...LoadedFile} files */
  async function open(...files) {
    const [trees, alignments] = [files.filter(isTree), files.filter((each) => !isTree(each))];
    if (trees.length > 1 || alignments.length > 1) throw new Error("Open one alignment and one tree at a time");
    if (simulated && alignments[0]) throw new Error("This topic takes a Newick tree. Open an alignment under Rebuild or Quartet");
    await run("phylogeny", { file: alignments[0] ?? file, tree: trees[0], sites: 1 });
    if (alignments[0]) await attachFile(ALIGNMENT, alignments[0]);
    if (trees[0]) await attachFile(TREE, trees[0]);
    else if (ownTree) await run("phylogeny", { file: alignments[0], tree: ownTree }).catch(closeTree);
  }
  useDrop(open);

  const generated = !file && !ownTree;
  const request = {
    tree: ownTree,
    rng: draw,
    ...(file ? { file } : { sites }),
    ...(generated && { shape: /** @type {"random"} */ (shape), leaves, shortest, longest }),
  };
  const length = { min: 0.01, max: 1, limit: 10, step: 0.01 };
  const more = html`${
    generated &&
    html`<${Select} label="Shape" options=${SHAPES} ...${bind("shape")} />
      <${Slider} label="Shortest edge" ...${length} value=${shortest} onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ shortest: value, longest: Math.max(value, longest) }, merge)} />`
  }
    <${NumberField} label="Random seed" whole min=${0} max=${1e9} ...${bind("draw")} />`;
  const controls = html`${
    !file &&
    html`<${Section} title="Simulated sequences" more=${more}>
      ${generated && html`<${Slider} label="Leaves" log min=${4} max=${256} limit=${4096} ...${bind("leaves")} />`}
      ${!treeOnly && html`<${Slider} label="Sites" log min=${10} max=${20_000} limit=${1e7} ...${bind("sites")} />`}
      ${generated && html`<${Slider} label="Longest edge" ...${length} value=${longest} onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ longest: value, shortest: Math.min(value, shortest) }, merge)} />`}
      <${Button} icon=${Dices} onClick=${() => set({ draw: draw + 1 })}>New sequences<//>
    <//>`
  }
    <${Section} title="Your files">
      ${!simulated && html`<${OwnFile} slot=${ALIGNMENT} file=${file} onFile=${open}>Open an alignment…<//>`}
      <${OwnFile} slot=${TREE} file=${ownTree} onFile=${open}>Open a Newick tree…<//>
      <p class="note">${simulated ? "Sequences then evolve along its edge lengths." : "FASTA, PHYLIP or NEXUS. A tree is taken as the truth, to compare with or to simulate along."}</p>
    <//>`;
  return { request, controls, generated, settings };
}
