import { OfflineNote } from "../offline/offline.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { Facts } from "../ui/results.js";

const KEYS = [
  ["Play or pause", "Space"],
  ["Step back, step forward", ",", "."],
  ["Find a node", "/"],
  ["Visit nodes, once the network has focus", "←", "↑", "→", "↓"],
  ["Visit a node's edges", "Shift", "→"],
  ["Apply the tool", "Enter"],
  ["Pick a node up to move it, and put it down", "M"],
  ["Zoom in, zoom out, fit", "+", "−", "0"],
  ["Undo", "Ctrl/⌘", "Z"],
  ["Redo", "Ctrl/⌘", "Shift", "Z"],
  ["When presenting: step, results, QR code", "PgDn", "R", "Q"],
  ["This list", "?"],
];

export function Help() {
  return html`<${Dialog} title="Keys and gestures">
    <p>Drag the background to pan, and scroll or pinch to zoom. Drag a node to move it. Drop a file anywhere to open it.</p>
    <${Facts} rows=${KEYS.map(([what, ...keys]) => [what, keys.map((key) => html`<kbd>${key}</kbd>`)])} />
    <${OfflineNote} />
  <//>`;
}
