// The layout of a lab: controls on the left, the stage in the middle, results on the right. On a phone the panels are tabs below the stage.
import { useState } from "preact/hooks";
import { useCell } from "../state/cell.js";
import { Segmented } from "./controls.js";
import { guide } from "./guide.js";
import { html } from "./html.js";

/** @import { Children } from "./html.js" */

const TABS = [
  { value: "results", label: "Results" },
  { value: "controls", label: "Set up" },
];

/**
 * @param {object} props
 * @param {Children} props.question the headline, in plain words
 * @param {Children} [props.hint] one line on what to do next
 * @param {Children} [props.tools] a row above the stage: the tool, the budget, what to show
 * @param {Children} props.controls `Section`s
 * @param {Children} props.results `Section`s: first a sentence, then a chart
 * @param {Children} [props.legend]
 * @param {Children} [props.transport]
 * @param {Children} props.children the stage: a `NetworkView`, a `Surface`, `Panes`, or any element
 */
export function Workspace({ question, hint, tools, controls, results, legend, transport, children }) {
  const [tab, setTab] = useState("results");
  const guided = useCell(guide);
  return html`<main class="workspace" data-tab=${tab}>
    <div class="stage">
      <header><h1>${guided.question ?? question}</h1>${hint && html`<p>${hint}</p>`}</header>
      ${tools && html`<div class="tools">${tools}</div>`}
      <div class="scene">${children}</div>
      ${legend}
      ${transport}
    </div>
    <div class="tabs"><${Segmented} label="Panel" value=${tab} options=${TABS} onChange=${setTab} /></div>
    <aside class="panel controls" aria-label="Set up">${controls}</aside>
    <aside class="panel results" aria-label="Results" tabindex="0">${guided.panel}${results}</aside>
  </main>`;
}

/** Several views on one stage, each a `Pane`. @param {{ columns?: number, children: Children }} props */
export const Panes = ({ columns = 2, children }) => html`<div class="panes" style=${{ "--columns": columns }}>${children}</div>`;

/** @param {{ title: Children, children: Children }} props */
export const Pane = ({ title, children }) => html`<div class="pane"><h2>${title}</h2><div class="scene">${children}</div></div>`;
