import { useState } from "preact/hooks";
import { sentence } from "../ui/format.js";
import { html } from "../ui/html.js";

/** A request that a button starts. `problem` is an element that tells why the last one failed. @param {() => Promise<unknown>} act */
export function useAction(act) {
  const [{ busy, error }, setState] = useState({ busy: false, error: "" });
  const start = async () => {
    if (busy) return;
    setState({ busy: true, error: "" });
    const error = await act().then(
      () => "",
      (thrown) => thrown.message,
    );
    setState({ busy: false, error });
  };
  return { start, busy, problem: error && html`<p class="problem" role="alert">${sentence(error)}</p>` };
}
