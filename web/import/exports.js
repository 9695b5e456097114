// The Export menu's entries for the network itself.
import { Share2, Sheet } from "lucide-static";
import { run } from "../engine/client.js";
import { currentNetwork, work } from "../state/scenario.js";
import { MenuItem } from "../ui/buttons.js";
import { download } from "../ui/files.js";
import { html } from "../ui/html.js";
import { complain, notify } from "../ui/notices.js";

const FORMS = /** @type {const} */ ([
  { as: "graphml", label: "GraphML", end: ".graphml", icon: Share2 },
  { as: "gexf", label: "GEXF, for Gephi", end: ".gexf", icon: Share2 },
  { as: "csv", label: "Edges as CSV", end: "-edges.csv", icon: Sheet },
  { as: "nodes", label: "Nodes as CSV", end: "-nodes.csv", icon: Sheet },
]);

/** Saves the open network, with its nodes where they are on screen. @param {(typeof FORMS)[number]} form */
async function save({ as, end }) {
  const { network, scenario } = work.get();
  const { x, y } = currentNetwork();
  const { text, notes } = await run("export", { as, x, y }, { network });
  const stem = scenario.network.title.replace(/(\.\w+)+$/, "") || "network";
  download(stem + end, end.endsWith(".csv") ? `\uFEFF${text}` : text); // the mark makes Excel read it as UTF-8
  for (const note of notes) if (!network.info.notes.includes(note)) notify(note);
}

export function NetworkExports() {
  return html`<h2>Network</h2>
    ${FORMS.map((form) => html`<${MenuItem} icon=${form.icon} onClick=${() => save(form).catch(complain)}>${form.label}<//>`)}`;
}
