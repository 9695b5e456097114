import { Check, Copy } from "lucide-static";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/buttons.js";
import { html } from "../ui/html.js";

/** Text with a button that copies it. @param {{ label: string, text: string, rows?: number }} props */
export function CopyBox({ label, text, rows }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  useEffect(() => setCopied(false), [text]);
  const select = () => box.current?.select();
  const copy = async () => {
    select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setCopied(document.execCommand("copy")); // plain http has no clipboard API
    }
  };
  return html`<div class="share-copy">
    <${rows ? "textarea" : "input"} ref=${box} readonly rows=${rows} spellcheck=${false} aria-label=${label} value=${text} onFocus=${select} />
    <${Button} kind="primary" icon=${copied ? Check : Copy} aria-live="polite" onClick=${copy}>${copied ? "Copied" : "Copy"}<//>
  </div>`;
}
