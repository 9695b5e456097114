// Labelled inputs. Each takes `value` and calls `onChange` with the new one.
import { useId, useState } from "preact/hooks";
import { useCell } from "../state/cell.js";
import { Icon } from "./buttons.js";
import { number } from "./format.js";
import { guide } from "./guide.js";
import { html } from "./html.js";

/** @import { Children } from "./html.js" */
/** @typedef {{ currentTarget: HTMLInputElement }} InputEvent */
/** @template T @typedef {{ value: T, label: string, icon?: string, title?: string, disabled?: boolean }} Option */

/** A group of controls in a panel. Keep it to three, and put the rest in `more`. @param {{ title?: string, more?: Children, children: Children }} props */
export function Section({ title, more, children }) {
  const locked = useCell(guide).lock?.includes(title ?? "");
  return html`<${locked ? "fieldset" : "section"} class="section" data-section=${title} disabled=${locked}>
    ${title && html`<h2>${title}</h2>`}
    ${children}
    ${more && html`<details><summary>More</summary><div class="section">${more}</div></details>`}
  <//>`;
}

/**
 * A box for a number. What is typed counts on Enter or on leaving; what is out of range is refused in words.
 * @param {{ label: string, value: number, min?: number, max?: number, step?: number, whole?: boolean, id?: string, onChange: (value: number) => void }} props
 */
function NumberBox({ label, value, min = -Infinity, max = Infinity, whole, id, onChange }) {
  const [draft, setDraft] = useState(/** @type {{ text: string, over: number, refused?: boolean } | null} */ (null));
  const shown = draft?.over === value ? draft : null;
  /** @param {InputEvent} event */
  const accept = ({ currentTarget: { value: text } }) => {
    const plain = /^\s*[1-9]\d{0,2}(,\d{3})+\s*$/.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
    const typed = text.trim() === "" ? value : Number(plain);
    const fits = typed >= min && typed <= max && Number.isFinite(typed) && (!whole || Number.isInteger(typed));
    setDraft(fits ? null : { text, over: value, refused: true });
    if (fits && typed !== value) onChange(typed);
  };
  const range = [min > -Infinity && `from ${number(min)}`, max < Infinity && `up to ${number(max)}`].filter(Boolean).join(" ");
  return html`<input id=${id} class="number" inputmode=${min < 0 ? "text" : "decimal"} autocomplete="off" aria-invalid=${shown?.refused}
      value=${shown?.text ?? String(Number(value.toPrecision(10)))} onChange=${accept}
      onInput=${(/** @type {InputEvent} */ event) => setDraft({ text: event.currentTarget.value, over: value })} />
    ${shown?.refused && html`<p class="refusal" role="alert">${label} must be a ${whole ? "whole " : ""}number ${range}.</p>`}`;
}

/** @param {Omit<Parameters<typeof NumberBox>[0], "id">} props */
export function NumberField(props) {
  const id = useId();
  return html`<div class="field inline"><label for=${id}>${props.label}</label><${NumberBox} ...${props} id=${id} /></div>`;
}

/**
 * A slider with a box for exact values. Pass `onChange`'s second argument on as the `merge` key, so that a drag is undone at once.
 * @param {{ label: string, value: number, min: number, max: number, step?: number, limit?: number, log?: boolean, disabled?: boolean, onChange: (value: number, merge: string) => void }} props
 *   `limit` is the most that can be typed, if that is more than `max`
 */
export function Slider({ label, value, min, max, step = 1, limit = max, log, disabled, onChange }) {
  const id = useId();
  const whole = Number.isInteger(step) && Number.isInteger(min);
  const range = log
    ? { min: 0, max: 100, step: 1, value: (100 * Math.log(value / min)) / Math.log(max / min) }
    : { min, max, step, value };
  /** @param {InputEvent} event */
  const onInput = ({ currentTarget: { valueAsNumber: at } }) => {
    const rounded = Number((min * (max / min) ** (at / 100)).toPrecision(2));
    onChange(log ? Math.min(max, Math.max(min, whole ? Math.round(rounded) : rounded)) : at, id);
  };
  const filled = `${Math.min(100, (100 * (range.value - range.min)) / (range.max - range.min || 1))}%`;
  return html`<fieldset class="field inline" disabled=${disabled}>
    <label for=${id}>${label}</label>
    <${NumberBox} id=${id} label=${label} value=${value} min=${min} max=${limit} whole=${whole} onChange=${(/** @type {number} */ typed) => onChange(typed, "")} />
    <input type="range" aria-label=${`${label}, slider`} aria-valuetext=${number(value)} ...${range} style=${{ "--filled": filled }} onInput=${onInput} />
  </fieldset>`;
}

/** @template T @param {{ label: string, value: T, options: Option<T>[], onChange: (value: T) => void }} props */
export function Select({ label, value, options, onChange }) {
  const id = useId();
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <select id=${id} value=${String(value)} onChange=${(/** @type {{ currentTarget: HTMLSelectElement }} */ event) => onChange(options[event.currentTarget.selectedIndex].value)}>
      ${options.map((option) => html`<option value=${String(option.value)} disabled=${option.disabled}>${option.label}</option>`)}
    </select>
  </div>`;
}

/** A row of two to five choices. `label` is for screen readers. @template T @param {{ label: string, value: T, options: Option<T>[], onChange: (value: T) => void }} props */
export function Segmented({ label, value, options, onChange }) {
  return html`<div class="segmented" role="group" aria-label=${label}>
    ${options.map(
      (
        option,
      ) => html`<button type="button" aria-pressed=${option.value === value} title=${option.title} disabled=${option.disabled}
          onClick=${() => onChange(option.value)}>
        ${option.icon && html`<${Icon} of=${option.icon} />`}<span>${option.label}</span>
      </button>`,
    )}
  </div>`;
}

/** @param {{ label: string, value: boolean, onChange: (value: boolean) => void }} props */
export function Toggle({ label, value, onChange }) {
  return html`<label class="toggle">
    <input type="checkbox" checked=${value} onChange=${(/** @type {InputEvent} */ event) => onChange(event.currentTarget.checked)} />${label}
  </label>`;
}

/** Text that counts on leaving the box, or on Enter if it has one line. @param {{ label: string, value: string, rows?: number, placeholder?: string, onChange: (value: string) => void }} props */
export function TextField({ label, value, rows, placeholder, onChange }) {
  const id = useId();
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  /** @param {InputEvent} event */
  const accept = (event) => {
    setDraft(null);
    onChange(event.currentTarget.value);
  };
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <${rows ? "textarea" : "input"} id=${id} rows=${rows} placeholder=${placeholder} value=${draft ?? value} onChange=${accept}
      onInput=${(/** @type {InputEvent} */ event) => setDraft(event.currentTarget.value)} />
  </div>`;
}
