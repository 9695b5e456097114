import { Download, Sheet } from "lucide-static";
import { PictureExports, ScenarioExports } from "../export/menu.js";
import { NetworkExports } from "../import/exports.js";
import { useCell } from "../state/cell.js";
import { Menu, MenuItem } from "../ui/buttons.js";
import { labExports } from "../ui/files.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";

export function ExportMenu() {
  const results = useCell(labExports);
  return html`<${Menu} label="Export" icon=${Download}>
    <${PictureExports} />
    <h2>Results</h2>
    ${results.map(({ label, save }) => html`<${MenuItem} icon=${Sheet} onClick=${() => Promise.resolve().then(save).catch(complain)}>${label}<//>`)}
    ${results.length === 0 && html`<p>There are none yet.</p>`}
    <${NetworkExports} />
    <${ScenarioExports} />
  <//>`;
}
