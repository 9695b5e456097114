// The Export menu's entries for pictures, and for the scenario. What makes the pictures loads when one is asked for.
import { Archive, ChartLine, FileJson, Film, Image, PenTool } from "lucide-static";
import { fileName, saveBackup, saveScenarioFile } from "../share/files.js";
import { work } from "../state/scenario.js";
import { Icon, MenuItem } from "../ui/buttons.js";
import { showDialog } from "../ui/dialog.js";
import { download } from "../ui/files.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { clocks } from "../ui/playback.js";
import "./export.css";

/** @import { Subject } from "./picture.js" */

/** @param {string} selector */
const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length > 0);

const runningClock = () => [...clocks].find((clock) => clock.steps > 0);

/** What scrolls within a block is marked, and saved whole. @param {Element} block */
const pictureIn = (block) => block.querySelector("[data-picture]") ?? block;

/** The stage without its question and buttons: the scene, its legend, and which round it is. @returns {Subject} */
function stage() {
  const blocks = shown(`.stage > :not(header, .tools, .transport)${runningClock() ? ", .stage .transport output" : ""}`);
  return { title: work.get().scenario.name, blocks: blocks.map(pictureIn), background: "ground" };
}

/** @returns {Subject[]} */
const charts = () =>
  shown(".workspace :is(figure.chart, .bars)").map((chart) => ({
    title: (chart.querySelector("figcaption") ?? chart.closest("[data-section]")?.querySelector("h2"))?.textContent ?? "Chart",
    blocks: [chart],
    background: "panel",
  }));

/** @param {Subject} subject @param {"png" | "svg"} format @param {string} [suffix] */
async function savePicture(subject, format, suffix) {
  const { asPNG, asSVG } = await import("./picture.js");
  download(fileName(`.${format}`, suffix), await (format === "png" ? asPNG : asSVG)(subject));
}

async function saveAnimation() {
  const { Filming } = await import("./animation.js");
  showDialog(html`<${Filming} name=${fileName(".gif")} subject=${stage} clock=${runningClock()} />`);
}

/** @param {() => Promise<unknown>} save */
const saving = (save) => () => save().catch(complain);

/** @param {{ chart: Subject }} props */
function ChartRow({ chart }) {
  /** @param {"png" | "svg"} format */
  const button = (format) =>
    html`<${MenuItem} aria-label=${`${chart.title} as ${format.toUpperCase()}`} onClick=${saving(() => savePicture(chart, format, chart.title))}>${format.toUpperCase()}<//>`;
  return html`<div class="export-chart"><${Icon} of=${ChartLine} /><span>${chart.title}</span>${button("png")}${button("svg")}</div>`;
}

export function PictureExports() {
  if (stage().blocks.length === 0) return null;
  return html`<h2>Pictures</h2>
    <${MenuItem} icon=${Image} onClick=${saving(() => savePicture(stage(), "png"))}>Picture as PNG<//>
    <${MenuItem} icon=${PenTool} onClick=${saving(() => savePicture(stage(), "svg"))}>Picture as SVG<//>
    <${MenuItem} icon=${Film} disabled=${!runningClock()} title=${runningClock() ? undefined : "There is no run to play yet"} onClick=${saving(saveAnimation)}>Animation as GIF<//>
    ${charts().map((chart) => html`<${ChartRow} chart=${chart} />`)}`;
}

export function ScenarioExports() {
  return html`<h2>Your work</h2>
    <${MenuItem} icon=${FileJson} onClick=${saving(saveScenarioFile)}>Scenario file<//>
    <${MenuItem} icon=${Archive} onClick=${saving(saveBackup)}>Backup of the library<//>`;
}
