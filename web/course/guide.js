// What lessons and exercises share: their hold on the open lab, and their options.
import { X } from "lucide-static";
import { useId, useLayoutEffect } from "preact/hooks";
import { PARTS } from "../share/embed.js";
import { IconButton } from "../ui/buttons.js";
import { guide } from "../ui/guide.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { leave } from "./sets.js";

/** @import { Children } from "../ui/html.js" */

/** The parts of a lab that can be hidden, besides its sections and switches. @type {Record<string, string>} */
const SELECTORS = {
  tools: PARTS.tools.selector,
  playback: PARTS.playback.selector,
  controls: ".panel.controls > *",
  results: ".panel.results > :not(.course-guide)",
};

/** @param {string} name */
const selectorOf = (name) =>
  Object.hasOwn(SELECTORS, name)
    ? SELECTORS[name]
    : `.workspace :is([data-section="${CSS.escape(name)}"], .tools > [aria-label="${CSS.escape(name)}"])`;

/** Lays a panel over the open lab while the component is shown. @param {import("../ui/guide.js").Guide & { hide?: string[] }} props */
export function Guide({ panel, question, lock, hide = [] }) {
  useLayoutEffect(() => guide.set({ panel, question, lock }));
  useLayoutEffect(() => () => guide.set({}), []);
  useLayoutEffect(() => {
    const sheet = new CSSStyleSheet(); // the page's policy forbids a style element
    for (const name of hide) sheet.insertRule(`${selectorOf(name)} { display: none !important }`);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    return () => {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  }, [JSON.stringify(hide)]);
  return null;
}

/** @param {{ title: string, children: Children }} props */
export const Panel = ({ title, children }) => html`<section class="section course-guide" aria-label=${title}>
  <header><h2>${title}</h2><${IconButton} icon=${X} label="Back to your own work" onClick=${() => leave().catch(complain)} /></header>
  ${children}
</section>`;

/** One choice among a few. @param {{ label: string, options: Children[], value?: number, onChange: (index: number) => void }} props */
export function Options({ label, options, value, onChange }) {
  const name = useId();
  return html`<div class="course-options" role="radiogroup" aria-label=${label}>
    ${options.map((option, i) => html`<label><input type="radio" name=${name} checked=${i === value} onChange=${() => onChange(i)} />${option}</label>`)}
  </div>`;
}
