// Controls and hooks that the message-passing labs share.
import { X } from "lucide-static";
import { useEffect, useRef, useState } from "preact/hooks";
import { attachFile } from "../state/open.js";
import { IconButton } from "../ui/buttons.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import "./messages.css";

/** @import { Task } from "../engine/hooks.js" */

/**
 * A lab's state, with `bind(name)` for the `value` and `onChange` of the control of one setting.
 * @template {Record<string, any>} S
 * @param {[S, (fields: Partial<S>, merge?: string) => void]} state from `useLab`
 */
export function withControls([settings, set]) {
  /** @param {keyof S} name */
  const bind = (name) => ({
    value: settings[name],
    onChange: (/** @type {unknown} */ value, /** @type {string | undefined} */ merge) =>
      set(/** @type {Partial<S>} */ ({ [name]: value }), merge),
  });
  return { settings, set, bind };
}

/** The name of a file that is kept under `under`, with the button that drops it. @param {{ under: string, name: string }} props */
export function KeptFile({ under, name }) {
  return html`<div class="messages-file">
    <b>${name}</b>
    <${IconButton} icon=${X} label=${`Remove ${name}`} onClick=${() => attachFile(under, null).catch(complain)} />
  </div>`;
}

/**
 * A task's result, or while it runs the last one about the same subject, so that the stage does not blink under a slider.
 * @template R @param {Task<R>} task @param {unknown} subject
 */
export function useSteady(task, subject) {
  const kept = useRef({ subject, result: task.result });
  if (!task.running || kept.current.subject !== subject) kept.current = { subject, result: task.result };
  return kept.current.result;
}

const REST_MS = 250;

/**
 * Whether some settings have stopped changing: a slow chart waits for that, and does not start afresh at each move of a slider.
 * @param {unknown} settings plain JSON
 */
export function useRested(settings) {
  const key = JSON.stringify(settings);
  const [rested, setRested] = useState(key);
  useEffect(() => {
    const timer = setTimeout(() => setRested(key), REST_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return rested === key;
}

/** A task that counts as running until its settings have rested. @template R @param {Task<R>} task @param {boolean} rested @returns {Task<R>} */
export const awaiting = (task, rested) => (rested ? task : { ...task, running: true });

/** What stands on the stage in place of a drawing. @param {{ children: import("../ui/html.js").Children }} props */
export const Blank = ({ children }) => html`<div class="messages-blank">${children}</div>`;
