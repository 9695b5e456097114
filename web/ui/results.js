// The parts that results are told in.
import { useNetwork } from "../state/scenario.js";
import { cssColor } from "../state/theme.js";
import { Button } from "./buttons.js";
import { number, sentence } from "./format.js";
import { html } from "./html.js";

/** @import { Children } from "./html.js" */

/**
 * Shows a task's result through `children`, a function. While a newer one is on its way the last is dimmed; an error or a
 * cancellation is told in its place.
 * @template R
 * @param {{ of: import("../engine/hooks.js").Task<R>, waiting?: Children, children: (result: R) => Children }} props
 */
export function Outcome({ of: task, waiting = "Working…", children }) {
  if (task.error || task.cancelled) return html`<${Problem} of=${task} />`;
  const current = task.result ?? task.partial;
  const shown = current ?? (task.running ? task.last : undefined);
  if (!shown) return task.running ? html`<p class="note" aria-busy="true">${waiting}</p>` : null;
  return html`<div class=${current ? "outcome" : "outcome stale"} aria-busy=${task.running}>${children(shown)}</div>`;
}

/** A task's error, if it has one. @param {{ of: { error?: string, cancelled?: boolean, retry: () => void } }} props */
export function Problem({ of: { error, cancelled, retry } }) {
  if (!error && !cancelled) return null;
  const passing = !error || /try again/i.test(error);
  return html`<div class=${error ? "problem" : "note"} role="alert">
    <p>${error ? sentence(error) : "Cancelled."}</p>
    ${passing && html`<${Button} onClick=${retry}>Run again<//>`}
  </div>`;
}

/** What the engine guessed, repaired or dropped. @param {{ notes?: string[] }} props */
export function Notes({ notes }) {
  return notes?.length ? html`<ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>` : null;
}

/** A result's notes, less those on how the open network was read. @param {{ of: { notes: string[] } }} props */
export function OwnNotes({ of: { notes } }) {
  const { info } = useNetwork();
  return html`<${Notes} notes=${notes.filter((note) => !info.notes.includes(note))} />`;
}

/** The headline figure. @param {{ value: Children, children?: Children }} props */
export const Stat = ({ value, children }) => html`<p class="stat"><b>${value}</b> <span>${children}</span></p>`;

/** Names and values. @param {{ rows: ([Children, Children] | false | undefined)[] }} props */
export function Facts({ rows }) {
  return html`<dl class="facts">${rows.map((row) => row && html`<div><dt>${row[0]}</dt><dd>${row[1]}</dd></div>`)}</dl>`;
}

/** A small table. Numbers are formatted, and all columns but the first are set right. @param {{ label: string, header: Children[], rows: Children[][] }} props */
export function Table({ label, header, rows }) {
  return html`<div class="table" tabindex="0" role="region" aria-label=${label}><table>
    <thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((value) => html`<td>${typeof value === "number" ? number(value) : value}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

/**
 * @typedef {object} Bar
 * @property {string} label
 * @property {number} value
 * @property {[number, number]} [interval]
 * @property {string} [text] in place of the formatted value
 * @property {string} [color]
 * @property {boolean} [strong]
 * @property {string} [title] what a click does
 * @property {() => void} [onClick]
 * @property {(over: boolean) => void} [onHover]
 */

/** Horizontal bars from zero, with their intervals. @param {{ bars: Bar[], max?: number }} props */
export function Bars({ bars, max = Math.max(...bars.map((bar) => bar.interval?.[1] ?? bar.value)) }) {
  /** @param {number} value */
  const at = (value) => `${Math.max(0, Math.min(100, (100 * value) / (max || 1)))}%`;
  return html`<div class="bars">
    ${bars.map(({ label, value, interval, text, color = "other", strong, title, onClick, onHover }) => {
      const [enter, leave] = [() => onHover?.(true), () => onHover?.(false)];
      return html`<${onClick ? "button" : "div"} key=${label} class=${strong ? "bar strong" : "bar"} title=${title} onClick=${onClick}
          onMouseEnter=${enter} onMouseLeave=${leave} onFocus=${enter} onBlur=${leave}>
        <span>${label}</span>
        <span class="track">
          <i style=${{ width: at(value), background: cssColor(color) }} />
          ${interval && html`<u style=${{ left: at(interval[0]), width: at(interval[1] - interval[0]) }} />`}
        </span>
        <span class="value">${text ?? number(value)}</span>
      <//>`;
    })}
  </div>`;
}
