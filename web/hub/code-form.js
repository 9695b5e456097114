import { useId } from "preact/hooks";
import { Button } from "../ui/buttons.js";
import { html } from "../ui/html.js";

/**
 * A box for a code or a key, with the button that uses it.
 * @param {{ label: string, value: string, onInput: (value: string) => void, action: ReturnType<typeof import("./action.js").useAction>, icon: string, kind?: string, children: string }} props
 */
export function CodeForm({ label, value, onInput, action, icon, kind = "primary", children }) {
  const id = useId();
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    action.start();
  };
  return html`<form class="field" onSubmit=${submit}>
      <label for=${id}>${label}</label>
      <div class="hub-entry">
        <input id=${id} value=${value} autocomplete="off" autocapitalize="characters" spellcheck=${false}
          onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => onInput(event.currentTarget.value)} />
        <${Button} type="submit" kind=${kind} icon=${icon} aria-busy=${action.busy}>${children}<//>
      </div>
    </form>
    ${action.problem}`;
}
