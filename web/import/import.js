// The ways to the user's own network: the button, and files or text dropped or pasted on the page.
import { FolderOpen } from "lucide-static";
import { useEffect, useId, useState } from "preact/hooks";
import { cell, useCell } from "../state/cell.js";
import { Button } from "../ui/buttons.js";
import { Dialog, showDialog } from "../ui/dialog.js";
import { dropTaker, FileButton, takeFiles } from "../ui/files.js";
import { html } from "../ui/html.js";
import { complain, withdrawComplaints } from "../ui/notices.js";
import { importFiles, importSource, ReviewButton } from "./reading.js";

/** What was typed or pasted. It outlives the dialog, so that a mistake can be put right. */
const typed = cell("");

function showOpen() {
  withdrawComplaints();
  showDialog(html`<${OpenDialog} />`);
}

function OpenDialog() {
  const text = useCell(typed);
  const id = useId();
  const read = () =>
    importSource({ file: { name: "Pasted network", data: new TextEncoder().encode(text) }, edit: showOpen }).catch(complain);
  return html`<${Dialog} title="Open your network"
      footer=${html`<${ReviewButton} /><${Button} kind="primary" disabled=${text.trim() === ""} onClick=${read}>Read the text<//>`}>
    <div class="import-pick">
      <${FileButton} kind="primary" multiple onFile=${importFiles}>Choose a file<//>
      <p>or drop it anywhere. A table of nodes can come with it.</p>
      <p class="note">Edge lists, CSV, Excel, matrices, GraphML, GEXF, GML, Pajek, DOT and JSON, gzipped or not.</p>
    </div>
    <div class="field">
      <label for=${id}>Or paste or type its edges</label>
      <textarea id=${id} class="import-text" rows="6" spellcheck=${false} autocapitalize="off" placeholder=${"Ada, Ben\nBen, Cleo\nCleo, Ada"}
        value=${text} onInput=${(/** @type {{ currentTarget: HTMLTextAreaElement }} */ event) => typed.set(event.currentTarget.value)} />
    </div>
    <p class="note">Your network stays on this device. A link that you share contains it.</p>
  <//>`;
}

export function OpenButton() {
  return html`<${Button} kind="quiet" icon=${FolderOpen} onClick=${showOpen}>Open your network<//>`;
}

/** Offers what is pasted outside any box as a network. @param {ClipboardEvent} event */
function onPaste({ clipboardData, target, defaultPrevented }) {
  const inBox = target instanceof Element && target.closest("input, textarea, [contenteditable]");
  if (!clipboardData || defaultPrevented || inBox || document.querySelector("dialog[open]")) return;
  const text = clipboardData.getData("text/plain");
  // Cells copied from a spreadsheet come as text and as a picture; a copied file, as itself and as its name.
  if (clipboardData.files.length > 0 && !/[\t\n]./.test(text)) {
    takeFiles(clipboardData.files, dropTaker.get() ?? importFiles);
  } else if (text.trim() !== "" && !dropTaker.get()) {
    typed.set(text);
    showOpen();
  }
}

/** Takes files dropped anywhere on the page, and what is pasted on it. */
export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    /** @param {DragEvent} event */
    const listener = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      const isScenario = /\.cascadelab$/i.test(event.dataTransfer.files[0]?.name ?? "");
      const taker = isScenario || document.querySelector(".import-pick") ? null : dropTaker.get();
      if (event.type === "drop") takeFiles(event.dataTransfer.files, taker ?? importFiles);
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, listener, stop);
    addEventListener("paste", onPaste, stop);
    return () => stop.abort();
  }, []);
  return over && html`<div class="drop-zone"><p><b>Drop to open</b>The file stays on this device.</p></div>`;
}
