// The table over any lab.
import { Redo2, Undo2 } from "lucide-static";
import { useNumbers } from "../editing/numbers.js";
import { SelectionSection, WholeSection } from "../editing/panels.js";
import { useCell } from "../state/cell.js";
import { history, redo, undo } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { closeDialog, Dialog, showDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { NetworkTable } from "./table.js";

/** The page's own keys rest while a dialog is open. @param {KeyboardEvent} event */
function onKeyDown(event) {
  const key = (event.ctrlKey || event.metaKey) && !(event.target instanceof HTMLInputElement) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

function TableDialog() {
  const [numbers, { past, future }] = [useNumbers(), useCell(history)];
  const footer = html`<${Button} icon=${Undo2} disabled=${past.length === 0} onClick=${undo}>Undo<//>
    <${Button} icon=${Redo2} disabled=${future.length === 0} onClick=${redo}>Redo<//>
    <${Button} kind="primary" onClick=${closeDialog}>Done<//>`;
  return html`<div onKeyDown=${onKeyDown}><${Dialog} title="Nodes and edges" wide footer=${footer}>
    <div class="table-dialog">
      <${NetworkTable} numbers=${numbers} />
      <div><${SelectionSection} numbers=${numbers} /><${WholeSection} /></div>
    </div>
  <//></div>`;
}

export const showTable = () => showDialog(html`<${TableDialog} />`);
