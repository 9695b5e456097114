// The frame around every lab.
import { CircleHelp, LibraryBig, Moon, Redo2, Sun, Undo2 } from "lucide-static";
import { Course, CourseButton, PresentButton } from "../course/frame.js";
import { DropZone, OpenButton } from "../import/import.js";
import { LeaveEmbedButton, ShareButton } from "../share/buttons.js";
import { embedded } from "../share/embed.js";
import { cell, useCell } from "../state/cell.js";
import { saveNow, saving } from "../state/library.js";
import { history, redo, undo } from "../state/scenario.js";
import { theme, toggleTheme } from "../state/theme.js";
import { Button, IconButton } from "../ui/buttons.js";
import { DialogHost, showDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { useKeys } from "../ui/keys.js";
import { Activity } from "./activity.js";
import { ExportMenu } from "./exports.js";
import { Help } from "./help.js";
import { Interlude, LabMenu, OpenLab } from "./labs.js";
import { Library } from "./library.js";

/** True while work that the visitor expects, saved or linked, is on its way. */
export const restoring = cell(false);

const showHelp = () => showDialog(html`<${Help} />`);
const showLibrary = () => showDialog(html`<${Library} />`);

function HistoryButtons() {
  const { past, future } = useCell(history);
  return html`<div class="actions">
    <${IconButton} icon=${Undo2} label="Undo" disabled=${past.length === 0} onClick=${undo} />
    <${IconButton} icon=${Redo2} label="Redo" disabled=${future.length === 0} onClick=${redo} />
  </div>`;
}

const Brand = () => html`<div class="brand"><span class="logo" /><b>Cascade Lab</b></div>`;

const EmbedBar = () => html`<header class="top-bar"><${Brand} /><${HistoryButtons} /><${LeaveEmbedButton} /></header>`;

function TopBar() {
  const dark = useCell(theme) === "dark";
  return html`<header class="top-bar" data-saved=${!useCell(saving).pending}>
    <${Brand} />
    <${LabMenu} />
    <${HistoryButtons} />
    <div class="actions exits">
      <${CourseButton} />
      <${OpenButton} />
      <${Button} kind="quiet" icon=${LibraryBig} onClick=${showLibrary}>Library<//>
      <${ExportMenu} />
      <${ShareButton} />
      <${PresentButton} />
      <${IconButton} icon=${dark ? Sun : Moon} label=${dark ? "Light theme" : "Dark theme"} onClick=${toggleTheme} />
      <${IconButton} icon=${CircleHelp} label="Keys and gestures" data-wide-only onClick=${showHelp} />
    </div>
  </header>`;
}

function SaveWarning() {
  const { problem } = useCell(saving);
  if (!problem) return null;
  return html`<div class="banner" role="alert">
    <p><b>Not saved:</b> ${problem}. Your work stays in this tab, and is saved as soon as it can be.</p>
    <${Button} onClick=${showLibrary}>Make room<//>
    <${Button} onClick=${saveNow}>Try now<//>
  </div>`;
}

export function Shell() {
  useKeys({ "mod+z": undo, "mod+shift+z": redo, "mod+y": redo, "?": showHelp });
  return html`<${embedded ? EmbedBar : TopBar} />
    <${SaveWarning} />
    ${useCell(restoring) ? html`<${Interlude}><p aria-busy="true">Opening your work…</p><//>` : html`<${OpenLab} />`}
    <${Course} />
    <${Activity} />
    <${DropZone} />
    <${DialogHost} />`;
}
