import { useEffect, useRef, useState } from "preact/hooks";
import { html } from "./html.js";

/** @import { Children } from "./html.js" */

/** @param {{ of: string }} props an icon imported from lucide-static, and never anybody's text */
export const Icon = ({ of }) => html`<span class="icon" aria-hidden="true" dangerouslySetInnerHTML=${{ __html: of }} />`;

/** @param {{ icon?: string, kind?: "primary" | "quiet" | "danger", wide?: boolean, children?: Children } & Record<string, any>} props */
export function Button({ icon, kind, wide, children, ...rest }) {
  return html`<button type="button" class=${`button ${kind ?? ""} ${wide ? "wide" : ""}`} ...${rest}>
    ${icon && html`<${Icon} of=${icon} />`}<span>${children}</span>
  </button>`;
}

/** @param {{ icon: string, label: string, kind?: "primary" } & Record<string, any>} props */
export function IconButton({ icon, label, kind, ...rest }) {
  return html`<button type="button" class=${`icon-button ${kind ?? ""}`} aria-label=${label} title=${label} ...${rest}><${Icon} of=${icon} /></button>`;
}

/** A button that opens a popup, which closes on a click, on Escape or when focus leaves. @param {{ label: Children, icon?: string, kind?: string, align?: "left" | "right", children: Children }} props */
export function Menu({ label, icon, kind = "quiet", align = "right", children }) {
  const [open, setOpen] = useState(false);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!open) return;
    const stop = new AbortController();
    /** @param {Event} event */
    const outside = ({ target }) => box.current?.contains(/** @type {Node} */ (target)) || setOpen(false);
    addEventListener("pointerdown", outside, stop);
    addEventListener("focusin", outside, stop);
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), stop);
    return () => stop.abort();
  }, [open]);
  const close = () => {
    setOpen(false);
    if (box.current?.contains(document.activeElement)) box.current.querySelector("button")?.focus();
  };
  return html`<div class="menu" ref=${box}>
    <${Button} icon=${icon} kind=${kind} aria-expanded=${open} onClick=${() => setOpen(!open)}>${label}<//>
    ${open && html`<div class=${`popup ${align}`} onClick=${close}>${children}</div>`}
  </div>`;
}

/** @param {{ icon?: string, children: Children } & Record<string, any>} props */
export function MenuItem({ icon, children, ...rest }) {
  return html`<button type="button" ...${rest}>${icon && html`<${Icon} of=${icon} />`}${children}</button>`;
}
