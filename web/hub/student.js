// The student's side of a class: joining by its code, and handing in.
import { LogIn, Send } from "lucide-static";
import { useState } from "preact/hooks";
import { closeDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { useAction } from "./action.js";
import { findClass } from "./address.js";
import { aliasOf, ask, grouped, useHub } from "./client.js";
import { CodeForm } from "./code-form.js";
import { recall, rememberJoining } from "./memory.js";
import "./hub.css";

/** Opens a class's exercises from its join code. */
export function JoinClass() {
  const [typed, setTyped] = useState("");
  const join = useAction(async () => {
    const { code } = await findClass(typed);
    closeDialog();
    history.replaceState(null, "", "#"); // so that joining the same class again is a change too
    location.hash = `join=${code}`;
  });
  return html`<${CodeForm} label="Join code" value=${typed} onInput=${setTyped} action=${join} icon=${LogIn}>Join<//>`;
}

/** Sends a hand-in code to a class, if there is a hub. @param {{ setId: string, handIn: string }} props */
export function HandInToClass({ setId, handIn }) {
  const hub = useHub();
  const [typed, setTyped] = useState(() => grouped(recall().joined[setId] ?? ""));
  const [sent, setSent] = useState(/** @type {{ handIn: string, title: string, student: string } | null} */ (null));
  const send = useAction(async () => {
    setSent(null);
    const found = await findClass(typed);
    if (found.setId !== setId) throw new Error(`the class “${found.title}” has other exercises than these; check the join code`);
    rememberJoining(setId, found.code); // this also keeps the token
    const { student } = await ask("POST", `classes/${found.code}/handins`, { body: handIn, secret: recall().token });
    setSent({ handIn, title: found.title, student });
  });
  if (!hub && !recall().joined[setId]) return null; // one who has joined is told when the hub is down
  return html`<div class="hub-part">
    <${CodeForm} label="Join code" value=${typed} onInput=${setTyped} action=${send} icon=${Send}>Send to the class<//>
    ${
      sent?.handIn === handIn
        ? html`<p class="callout" role="status"><b>Handed in to “${sent.title}”.</b>Where the board hides names, you are ${aliasOf(sent.student)}. To change your answers, send them again from this browser.</p>`
        : html`<p class="note">This uploads your name and your answers to ${location.host}, for your lecturer.</p>`
    }
  </div>`;
}
