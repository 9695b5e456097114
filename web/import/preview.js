// The dialog that shows how a file was understood, and lets the user overrule it.
import { Sheet, X } from "lucide-static";
import { useRef, useState } from "preact/hooks";
import { useOp } from "../engine/hooks.js";
import { Button } from "../ui/buttons.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { FileButton } from "../ui/files.js";
import { count, list, number, sentence } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { Notes, Problem } from "../ui/results.js";
import { withControls } from "./advice.js";
import { hasEdgeRows, meaningFor, ReadingChoices, WeightMeaning } from "./choices.js";

/** @import { Result } from "../engine/client.js" */
/** @import { Source } from "./reading.js" */
/** @typedef {{ preview: Result<"preview"> }} Shown */

/** @param {Shown} props */
function Verdict({ preview: { problem, doubts, nodes, edges, directed, weight, labelled, positioned, attributes = [] } }) {
  if (problem) return html`<div class="problem" role="alert"><p>${sentence(withControls(problem))}</p></div>`;
  const kept = [weight && "weights", labelled && "labels", positioned && "positions", ...attributes].flatMap(
    (part) => part || [],
  );
  return html`<p class="import-verdict" role="status">
      <b>${count(nodes, "node")} and ${count(edges, directed ? "arrow" : "edge")}</b>${kept.length > 0 && `, with ${list(kept, 4)}`}
    </p>
    ${doubts.length > 0 && html`<div class="callout"><b>Please check</b>${doubts.map((doubt) => html`<p>${withControls(doubt)}</p>`)}</div>`}`;
}

/** The first rows of a table with the part that each column plays, or else the first edges. @param {Shown} props */
function Sample({ preview }) {
  const { rows, columns = [], firstEdges, fromColumn, toColumn, weightColumn } = preview;
  if (!rows?.length && !firstEdges) return null;
  const parts = hasEdgeRows(preview)
    ? { [weightColumn ?? ""]: "Weight", [fromColumn ?? ""]: "From", [toColumn ?? ""]: "To" }
    : null;
  const heads = rows
    ? columns.map((name, c) => ({ name, part: parts?.[c + 1], unused: parts && !parts[c + 1] }))
    : ["From", "To", ...(preview.weight ? ["Weight"] : [])].map((part) => ({ name: "", part, unused: false }));
  const body = rows ?? firstEdges?.map(({ from, to, weight }) => ({ line: 0, cells: [from, to, String(weight)] })) ?? [];
  return html`<div class="table import-sample" tabindex="0" role="region" aria-label=${rows ? "The first rows" : "The first edges"}><table>
    <thead><tr>
      ${rows && html`<th scope="col" class="import-line">Line</th>`}
      ${heads.map(({ name, part }) => html`<th scope="col">${part && html`<mark>${part}</mark>`} ${name.toLowerCase() !== part?.toLowerCase() && name}</th>`)}
    </tr></thead>
    <tbody>${body.map(
      ({ line, cells }) => html`<tr>
        ${rows && html`<td class="import-line">${line}</td>`}
        ${heads.map(({ unused }, c) => html`<td class=${unused ? "import-unused" : ""}>${cells[c]}</td>`)}
      </tr>`,
    )}</tbody>
  </table></div>`;
}

/** The engine's notes, without those shown as doubts, and where the loops and repeats are. @param {Shown} props */
function notesOf({ preview: { notes, doubts, loopLines, selfLoops, repeatLines, duplicates } }) {
  /** @param {string} what @param {number[] | undefined} lines @param {number} total */
  const where = (what, lines, total) =>
    lines &&
    `${what}: ${lines.length === 1 ? "line" : "lines"} ${lines.map((line) => number(line)).join(", ")}${total > lines.length ? "…" : "."}`;
  return [
    ...notes.filter((note) => !doubts.some((doubt) => note.startsWith(doubt))).map(withControls),
    where("Self-loops", loopLines, selfLoops),
    where("Repeats", repeatLines, duplicates),
  ].flatMap((note) => note ?? []);
}

/** @param {{ source: Source, first?: Result<"preview">, onOpen: (source: Source) => Promise<void> }} props `first` is the preview of the source as it comes */
export function Preview({ source: initial, first, onOpen }) {
  const [source, setSource] = useState(initial);
  const { file, nodeTable, choices, meaning, edit } = source;
  const known = choices === initial.choices && nodeTable === initial.nodeTable ? first : undefined;
  const task = useOp("preview", !known && { ...choices, file, nodeTable }, { network: null });
  const current = known ?? task.result;
  const shown = useRef(current);
  shown.current = current ?? shown.current;
  const preview = shown.current;

  /** @param {Partial<Source>} fields */
  const change = (fields) => setSource({ ...source, ...fields });
  const open = () => onOpen({ ...source, meaning: meaningFor(current?.weight, meaning) }).catch(complain);
  const footer = html`
    <span class="import-extras">
      ${edit && html`<${Button} onClick=${edit}>Edit the text<//>`}
      ${
        nodeTable
          ? html`<${Button} icon=${X} onClick=${() => change({ nodeTable: undefined })}>Leave out ${nodeTable.name}<//>`
          : html`<${FileButton} icon=${Sheet} onFile=${(/** @type {Source["file"]} */ table) => change({ nodeTable: table })}>Add a table of nodes<//>`
      }
    </span>
    <${Button} onClick=${closeDialog}>Cancel<//>
    <${Button} kind="primary" disabled=${!current || current.problem} onClick=${open}>Open<//>`;
  return html`<${Dialog} title=${file.name} wide footer=${footer}>
    <${Problem} of=${task} />
    ${!preview && task.running && html`<p class="note" aria-busy="true">Reading…</p>`}
    ${
      preview &&
      html`<div class="import-preview">
        <div class=${current ? "import-found" : "import-found import-stale"} aria-busy=${task.running}>
          <${Verdict} preview=${preview} />
          <${Sample} preview=${preview} />
          <${Notes} notes=${notesOf({ preview })} />
        </div>
        <div class="import-side">
          <${ReadingChoices} preview=${preview} choices=${choices ?? {}} onChange=${(/** @type {Source["choices"]} */ next) => change({ choices: next })} />
          ${preview.weight && html`<${WeightMeaning} weight=${preview.weight} meaning=${meaning} onChange=${(/** @type {Source["meaning"]} */ next) => change({ meaning: next })} />`}
        </div>
      </div>`
    }
  <//>`;
}
