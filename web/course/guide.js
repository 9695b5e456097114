// What lessons and exercises share: their hold on the open lab, and their options.
import { X } from "lucide-static";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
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

/**
 * A ref for the element that takes the focus when the control that had it is gone, so that the keyboard goes on from there.
 * @param {unknown} [stage] changes whenever a control may have gone
 */
export function useLostFocus(stage) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true });
  }, [stage]);
  return ref;
}

/** @param {{ title: string, stage?: unknown, children: Children }} props */
export function Panel({ title, stage, children }) {
  return html`<section class="section course-guide" aria-label=${title}>
    <header><h2 tabindex="-1" ref=${useLostFocus(stage)}>${title}</h2><${IconButton} icon=${X} label="Back to your own work" onClick=${() => leave().catch(complain)} /></header>
    ${children}
  </section>`;
}

/** One choice among a few. @param {{ label: string, options: Children[], value?: number, onChange: (index: number) => void }} props */
export function Options({ label, options, value, onChange }) {
  const name = useId();
  return html`<div class="course-options" role="radiogroup" aria-label=${label}>
    ${options.map((option, i) => html`<label><input type="radio" name=${name} checked=${i === value} onChange=${() => onChange(i)} />${option}</label>`)}
  </div>`;
}
