import { useLayoutEffect, useRef } from "preact/hooks";

/** Whether the focused element, or an open dialog, has its own use for a key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  const types = target.matches("textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])");
  const presses = (key === " " || key === "Enter") && target.matches("button, summary, a, input:not([type=range])");
  return types || presses || document.querySelector("dialog[open]") !== null;
}

/**
 * Listens for keys anywhere on the page, except while the user types or a dialog is open.
 * @param {Record<string, (() => void) | undefined>} actions by `event.key`; "mod+z" and "mod+shift+z" are with Ctrl or Cmd
 */
export function useKeys(actions) {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const listener = (event) => {
      const modified = event.ctrlKey || event.metaKey;
      const action = latest.current[modified ? `mod+${event.shiftKey ? "shift+" : ""}${event.key?.toLowerCase()}` : event.key];
      if (!action || event.defaultPrevented || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
