import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../ui/html.js";

/**
 * A box whose text counts on Enter, on leaving it, or when it is taken off the page, and then goes to the `onChange` that
 * it had when the typing began. So a tap that selects something else neither loses the text nor gives it to the wrong node.
 * @param {{ value: string, onChange: (text: string) => void, typed?: string, onDone?: (key: string) => void } & Record<string, any>} props
 *   with `typed`, it takes the focus and starts with that text, or if that is empty with its value selected
 */
export function Entry({ value, onChange, typed, onDone, ...rest }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const draft = useRef(typed ? { text: typed, value, onChange } : undefined);
  const [, refresh] = useState({});
  /** @param {boolean} counts */
  const settle = (counts) => {
    const last = draft.current;
    draft.current = undefined;
    if (counts && last && last.text !== last.value) last.onChange(last.text);
    refresh({});
  };
  const leave = () => {
    settle(true);
    onDone?.("");
  };
  useLayoutEffect(() => {
    if (typed !== undefined) input.current?.focus({ preventScroll: true });
    if (typed === "") input.current?.select();
    return leave;
  }, []);
  const onInput = () => {
    draft.current = { value, onChange, ...draft.current, text: input.current?.value ?? "" };
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault(); // or Escape would close a dialog
    settle(event.key === "Enter");
    onDone?.(event.key);
  };
  return html`<input ref=${input} autocomplete="off" spellcheck=${false} enterkeyhint="done" ...${rest} value=${draft.current?.text ?? value}
    onInput=${onInput} onKeyDown=${onKeyDown} onBlur=${leave} />`;
}
