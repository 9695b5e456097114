// Parts for a lab that teaches: a switch between topics, settings bound to controls, and a line that tells each step.
import { X } from "lucide-static";
import { attachFile } from "../state/open.js";
import { useLab } from "../state/scenario.js";
import { binder } from "./bind.js";
import { IconButton } from "./buttons.js";
import { Segmented } from "./controls.js";
import { FileButton } from "./files.js";
import { html } from "./html.js";
import { Legend } from "./legend.js";
import "./topics.css";

/** @import { Children } from "./html.js" */
/** `topics` is the switch, which goes first among the topic's tools. @typedef {{ topics: Children }} TopicProps */

/** Shows one of a lab's topics, by default the first, and hands it any further props. @param {{ of: { value: string, label: string, Topic: (props: TopicProps) => Children }[] }} props */
export function Topics({ of: all, ...shared }) {
  const [{ topic }, set] = useLab({ topic: all[0].value });
  const { value, Topic } = all.find((each) => each.value === topic) ?? all[0];
  /** The switch is made anew with each topic, and must get the focus back. @param {string} next */
  const onChange = (next) => {
    set({ topic: next });
    requestAnimationFrame(() =>
      /** @type {HTMLElement | null} */ (document.querySelector('[aria-label="Topic"] [aria-pressed="true"]'))?.focus(),
    );
  };
  return html`<${Topic} key=${value} ...${shared} topics=${html`<${Segmented} label="Topic" value=${value} options=${all} onChange=${onChange} />`} />`;
}

/** Like `useLab`, with a function that gives a control its `value` and `onChange`. @template {Record<string, any>} S @param {S} defaults */
export function useSettings(defaults) {
  const [settings, set] = useLab(defaults);
  return /** @type {const} */ ([settings, set, binder(settings, set)]);
}

/** For a workspace's `legend`: what the present step does, above the legend. @param {{ clock?: import("./playback.js").Clock, legend: Parameters<typeof Legend>[0]["items"], children: Children }} props */
export function Narration({ clock, legend, children }) {
  return html`<p class="narration" aria-live=${clock?.playing ? "off" : "polite"}>${children}</p><${Legend} items=${legend} />`;
}

/** The step that is under way, or else the one just done. @param {import("./playback.js").Clock} clock */
export const stepInView = (clock) =>
  Math.min(clock.steps, clock.step + (clock.playing || clock.time > clock.step + 1e-9 ? 1 : 0));

/** A button that opens a lab's file or, once that is attached under `slot`, its name and a way to close it. @param {{ slot: string, file?: { name: string }, onFile: (...files: import("./files.js").LoadedFile[]) => unknown, children: Children }} props */
export function OwnFile({ slot, file, onFile, children }) {
  return file ? html`<${KeptFile} slot=${slot} name=${file.name} />` : html`<${FileButton} onFile=${onFile}>${children}<//>`;
}

/** The name of the file that is attached under `slot`, with the button that closes it. @param {{ slot: string, name: string }} props */
export function KeptFile({ slot, name }) {
  return html`<div class="own-file"><b>${name}</b><${IconButton} icon=${X} label=${`Close ${name}`} onClick=${() => attachFile(slot, null)} /></div>`;
}

/** What stands on the stage in place of a drawing. @param {{ children: Children }} props */
export const Blank = ({ children }) => html`<div class="stage-message">${children}</div>`;
