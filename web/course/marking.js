// The lecturer's side of a set: where hand-ins are pasted and dropped.
import { Trash2, X } from "lucide-static";
import { useId, useMemo } from "preact/hooks";
import { ClassButton } from "../hub/classes.js";
import { Button, IconButton } from "../ui/buttons.js";
import { FileButton, useDrop } from "../ui/files.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { notify } from "../ui/notices.js";
import { Marks } from "./marks.js";
import { handInsOf, useNote } from "./notes.js";
import { linkOfSet } from "./sets.js";

/** @import { LoadedFile } from "../ui/files.js" */

/** As in engine/exercise/collect.go. Of a larger file, enough is kept for the engine to list it as too large. */
const MAX_BYTES = 16 << 20;

/** Bytes as text with a letter for each, since a note holds text. @param {Uint8Array} data */
const packed = (data) => Array.from(data.subarray(0, MAX_BYTES + 1), (byte) => String.fromCharCode(byte)).join("");
/** @param {string} text */
const unpacked = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** @param {import("./sets.js").Opened} props */
export function Marking({ set, id }) {
  const note = handInsOf(id);
  const kept = useNote(note);
  const { pasted, files } = kept;
  const box = useId();
  const handIns = useMemo(
    () => [
      ...(pasted.trim() ? [{ name: "Pasted", data: pasted }] : []),
      ...files.map(({ name, data }) => ({ name, data: unpacked(data) })),
    ],
    [JSON.stringify(kept)],
  );
  /** @param {LoadedFile[]} added */
  const add = (...added) => {
    const more = added.map(({ name, data }) => ({ name, data: packed(data) }));
    note.update((all) => ({ ...all, files: [...all.files, ...more] }));
  };
  useDrop(add);
  const clear = () => {
    note.update(() => note.blank);
    notify("The hand-ins were removed from this browser.", { action: { label: "Undo", run: () => note.update(() => kept) } });
  };
  /** @param {{ currentTarget: HTMLTextAreaElement }} event */
  const onInput = ({ currentTarget: { value } }) => note.update((all) => ({ ...all, pasted: value }));
  return html`<section class="course-card section" aria-label="Hand-ins">
      <div class="field">
        <label for=${box}>Paste the hand-in codes, with any text around them</label>
        <textarea id=${box} rows="3" spellcheck=${false} placeholder="CL1.…" value=${pasted} onInput=${onInput} />
      </div>
      <div class="row">
        <${FileButton} multiple onFile=${add}>Add files<//>
        <${Button} icon=${Trash2} disabled=${handIns.length === 0} onClick=${clear}>Remove all<//>
        <${ClassButton} exercises=${{ title: set.title, link: () => linkOfSet(set) }} />
        <span class="note">Or drop them anywhere: text or Word files, a zip of them, or a form's CSV or Excel export. They stay on this device.</span>
      </div>
      ${
        files.length > 0 &&
        html`<details><summary>${count(files.length, "file")}</summary><ul class="course-files">
          ${files.map(({ name }, i) => html`<li>${name}<${IconButton} icon=${X} label=${`Remove ${name}`} onClick=${() => note.update((all) => ({ ...all, files: all.files.toSpliced(i, 1) }))} /></li>`)}
        </ul></details>`
      }
    </section>
    <${Marks} set=${set} handIns=${handIns} />
    <p class="note">A static site cannot hide answers or prove identity: the link holds the reference answers, and anyone can type any name. Use these marks for practice and participation, not for an exam.</p>`;
}
