// From a file to the screen: at once if it is clear, and otherwise by way of the preview.
import { isCancelled, run } from "../engine/client.js";
import { isScenarioFile, openScenarioFile } from "../share/files.js";
import { cell, useCell } from "../state/cell.js";
import { openFile } from "../state/open.js";
import { useNetwork, work } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { closeDialog, showDialog } from "../ui/dialog.js";
import { count, sentence } from "../ui/format.js";
import { html } from "../ui/html.js";
import { notify, withdrawComplaints } from "../ui/notices.js";
import { withControls } from "./advice.js";
import { Preview } from "./preview.js";

/** @import { LoadedFile } from "../ui/files.js" */
/** @import { Request, Result } from "../engine/client.js" */
/** @import { Scenario } from "../generated/operations.js" */

/**
 * Files, and the user's choices about them.
 * @typedef {object} Source
 * @property {LoadedFile} file
 * @property {LoadedFile} [nodeTable]
 * @property {Request<"preview">} [choices] the fields that overrule the reader's guesses
 * @property {Partial<Pick<Scenario, "weights" | "scale" | "tryChance">>} [meaning] how weights become chances
 * @property {() => void} [edit] goes back to the text, if it was pasted
 */

/** The last source that was opened, and the hash of its network. It is held for this visit only. */
const latest = cell(/** @type {{ source: Source, hash: string } | null} */ (null));

/** The most that a notice says of the engine's notes, in characters. All of them are in the preview. */
const NOTICE_LENGTH = 260;

/** @param {Source} source @param {Result<"preview">} [first] its preview, if that is known */
function review(source, first) {
  withdrawComplaints();
  showDialog(html`<${Preview} key=${{}} source=${source} first=${first} onOpen=${open} />`);
}

/** @param {Source} source @param {boolean} [strict] fail rather than make a doubtful guess */
async function open(source, strict = false) {
  const { file, nodeTable, choices, meaning } = source;
  closeDialog();
  const info = await openFile(file, { ...choices, nodeTable, strict }, meaning);
  latest.set({ source, hash: work.get().network.hash });
  let text = `Read ${count(info.nodes, "node")} and ${count(info.edges, "edge")}.`;
  for (const note of strict ? info.notes.map(withControls) : [])
    if (text.length + note.length < NOTICE_LENGTH) text += ` ${note}`;
  notify(text, { action: { label: "Review", run: () => review(source) } });
}

/** Opens a source. If it fails or is ambiguous, the open scenario stays and the user is asked. @param {Source} source */
export async function importSource(source) {
  if (isScenarioFile(source.file)) return openScenarioFile(source.file).then(closeDialog);
  try {
    await open(source, true);
  } catch (error) {
    if (isCancelled(error)) return;
    const first = await run("preview", { file: source.file, nodeTable: source.nodeTable });
    if (!first.problem && first.doubts.length === 0) throw error;
    if (!first.problem || first.rows || source.nodeTable) return review(source, first);
    // Outside a table, few faults are put right by a choice.
    notify(sentence(first.problem), { problem: true, action: { label: "Review", run: () => review(source, first) } });
  }
}

/** @param {LoadedFile} file @param {LoadedFile} [nodeTable] @param {...LoadedFile} more */
export function importFiles(file, nodeTable, ...more) {
  if (more.length > 0) throw new Error("Open one network at a time: its file, and at most a table of its nodes.");
  // The engine takes the two in either order, but the first one names the scenario.
  const swap = nodeTable && /node|vert/i.test(file.name) && /edge|link|tie/i.test(nodeTable.name);
  return importSource(swap ? { file: nodeTable, nodeTable: file } : { file, nodeTable });
}

/** Leads back to the preview, while the network that was read last is open. */
export function ReviewButton() {
  const [last, { hash }] = [useCell(latest), useNetwork()];
  return last?.hash === hash && html`<${Button} onClick=${() => review(last.source)}>Review how it was read<//>`;
}
