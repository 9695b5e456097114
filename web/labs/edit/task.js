// The lab's state, and the switch between its two tasks.
import { useLayoutEffect } from "preact/hooks";
import { useLab } from "../../state/scenario.js";
import { Section, Segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";

const TASKS = [
  { value: "edit", label: "Edit" },
  { value: "shortcuts", label: "Try shortcuts" },
];

export const useEditLab = () => useLab({ task: "edit", k: 2, shortcuts: /** @type {[string, string][]} */ ([]) });

/** Each task has a switch of its own, so the one that appears takes the focus over. */
let switched = false;

export function TaskSection() {
  const [{ task }, set] = useEditLab();
  useLayoutEffect(() => {
    const pressed = document.querySelector('[data-section="Task"] [aria-pressed="true"]');
    if (switched && pressed instanceof HTMLElement) pressed.focus();
    switched = false;
  }, []);
  /** @param {string} next */
  const onChange = (next) => {
    switched = next !== task;
    set({ task: next });
  };
  return html`<${Section} title="Task"><${Segmented} label="Task" value=${task} options=${TASKS} onChange=${onChange} /><//>`;
}
