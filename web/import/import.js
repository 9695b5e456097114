// Opening the user's own network: by the button, or by dropping files on the page.
import { useEffect, useState } from "preact/hooks";
import { openFile } from "../state/open.js";
import { dropTaker, FileButton, takeFiles } from "../ui/files.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { notify } from "../ui/notices.js";

/** @import { LoadedFile } from "../ui/files.js" */

/** @param {LoadedFile} file @param {LoadedFile} [nodeTable] */
async function importFiles(file, nodeTable) {
  const info = await openFile(file, { nodeTable });
  notify([`Read ${count(info.nodes, "node")} and ${count(info.edges, "edge")}.`, ...info.notes].join(" "));
}

export function OpenButton() {
  return html`<${FileButton} kind="quiet" multiple onFile=${importFiles}>Open your network<//>`;
}

/** Takes files dropped anywhere on the page. */
export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    /** @param {DragEvent} event */
    const listener = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") takeFiles(event.dataTransfer.files, dropTaker.get() ?? importFiles);
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, listener, stop);
    return () => stop.abort();
  }, []);
  return over && html`<div class="drop-zone"><p><b>Drop to open</b>The file stays on this device.</p></div>`;
}
