// Short messages at the foot of the window.
import { X } from "lucide-static";
import { isCancelled } from "../engine/client.js";
import { cell, useCell } from "../state/cell.js";
import { Button, IconButton } from "./buttons.js";
import { sentence } from "./format.js";
import { html } from "./html.js";

/** @typedef {{ text: string, problem?: boolean, lasting?: boolean, action?: { label: string, run: () => void } }} Notice */

const SHOWN_MS = 7000;
const notices = cell(/** @type {Notice[]} */ ([]));

/** @param {Notice} notice */
const dismiss = (notice) => notices.set(notices.get().filter((other) => other !== notice));

/** @param {string} text @param {Omit<Notice, "text">} [options] a `problem` or a `lasting` notice stays until it is dismissed */
export function notify(text, options = {}) {
  const notice = { text, ...options };
  notices.set([...notices.get().filter((other) => other.lasting && other.text !== text), notice].slice(-3));
  if (!notice.problem && !notice.lasting) setTimeout(() => dismiss(notice), SHOWN_MS);
}

/** Tells the user of an error, unless they cancelled. @param {unknown} error */
export function complain(error) {
  if (!isCancelled(error)) notify(sentence(error instanceof Error ? error.message : String(error)), { problem: true });
}

/** Takes down the complaints, when what they were about has been put right. */
export const withdrawComplaints = () => notices.set(notices.get().filter((notice) => !notice.problem));

export function Notices() {
  return html`<div class="notices" aria-live="polite">
    ${useCell(notices).map((notice) => {
      const act = () => {
        dismiss(notice);
        notice.action?.run();
      };
      return html`<div key=${notice.text} class=${notice.problem ? "notice problem" : "notice"} role=${notice.problem ? "alert" : undefined}>
        <p>${notice.text}</p>
        ${notice.action && html`<${Button} onClick=${act}>${notice.action.label}<//>`}
        <${IconButton} icon=${X} label="Dismiss" onClick=${() => dismiss(notice)} />
      </div>`;
    })}
  </div>`;
}
