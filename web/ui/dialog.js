import { X } from "lucide-static";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { cell, useCell } from "../state/cell.js";
import { IconButton } from "./buttons.js";
import { html } from "./html.js";
import { Notices } from "./notices.js";

/** @import { Children } from "./html.js" */

const shown = cell(/** @type {Children} */ (null));

/** Shows an element that renders a `Dialog`, in place of any other. @param {Children} element */
export const showDialog = (element) => shown.set(element);
export const closeDialog = () => shown.set(null);

/** The dialog, or else the notices, which a dialog shows itself so that they stay on top. */
export const DialogHost = () => useCell(shown) ?? html`<${Notices} />`;

/** @param {{ title: string, wide?: boolean, footer?: Children, children: Children }} props */
export function Dialog({ title, wide, footer, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const [element, before] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (before instanceof HTMLElement) before.focus();
    };
  }, []);
  /** @param {Event} event */
  const onBackdrop = (event) => event.target === dialog.current && closeDialog();
  return html`<dialog ref=${dialog} class=${wide ? "wide" : ""} aria-labelledby=${id} onCancel=${closeDialog} onMouseDown=${onBackdrop}>
    <header><h2 id=${id}>${title}</h2><${IconButton} icon=${X} label="Close" onClick=${closeDialog} /></header>
    <div class="body">${children}</div>
    ${footer && html`<footer>${footer}</footer>`}
    <${Notices} />
  </dialog>`;
}
