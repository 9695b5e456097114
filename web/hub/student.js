// The student's side of a class: joining by its code, and handing in.
import { LogIn, Send } from "lucide-static";
import { useState } from "preact/hooks";
import { closeDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { useAction } from "./action.js";
import { findClass } from "./address.js";
import { aliasOf, ask, grouped, ungrouped, useHub } from "./client.js";
import { CodeForm } from "./code-form.js";
import { recall, rememberJoining } from "./memory.js";
import { insist } from "./retry.js";
import "./hub.css";

/** Long enough to outlast a limit on the rate, which counts by the minute. */
const SENDING_SECONDS = 120;

/** The hand-in that was last sent for each set. An earlier one that is still being tried must not overtake it. @type {Map<string, string>} */
const latest = new Map();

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

/**
 * Sends a hand-in code to a class, if there is a hub.
 * @param {{ setId: string, handIn: string, children: import("../ui/html.js").Children }} props
 *   `children` are the way without a hub, which comes first unless the student has joined a class
 */
export function HandInToClass({ setId, handIn, children }) {
  const hub = useHub();
  const [joined] = useState(() => recall().joined[setId]);
  const [typed, setTyped] = useState(grouped(joined ?? ""));
  const [sent, setSent] = useState(/** @type {{ handIn: string, title: string, student: string } | null} */ (null));
  const [delayed, setDelayed] = useState(false);
  async function deliver() {
    if (ungrouped(typed) !== recall().joined[setId]) {
      const found = await findClass(typed);
      if (found.setId !== setId)
        throw new Error(`the class “${found.title}” has other exercises than these; check the join code`);
      rememberJoining(setId, found.code); // this also keeps the token
    }
    if (latest.get(setId) !== handIn) throw new Error("a later hand-in has taken this one's place");
    const { joined: codes, token } = recall();
    // If it arrives twice, the later stands in for the earlier.
    return ask("POST", `classes/${codes[setId]}/handins`, { body: handIn, secret: token });
  }
  const send = useAction(async () => {
    setSent(null);
    setDelayed(false);
    latest.set(setId, handIn);
    setSent({ ...(await insist(deliver, SENDING_SECONDS, () => setDelayed(true))), handIn });
  });
  if (!hub && !joined) return children; // one who has joined is told when the hub is down
  const news = () => {
    if (send.busy && delayed)
      return html`<p class="callout">Not handed in yet: the hub is busy or out of reach. Keep this page open while it tries again.</p>`;
    if (!sent) return html`<p class="note">This uploads your name and your answers to ${location.host}, for your lecturer.</p>`;
    if (sent.handIn !== handIn) return html`<p class="callout">This has changed since you handed it in. Send it again.</p>`;
    return html`<p class="callout"><b>Handed in to “${sent.title}”.</b>Where the board hides names, you are ${aliasOf(sent.student)}. To change your answers, send them again from this browser.</p>`;
  };
  const form = html`<${CodeForm} label=${joined ? "Join code" : "Join code, if your lecturer gave you one"} value=${typed} onInput=${setTyped} action=${send} icon=${Send} kind=${joined ? "primary" : ""}>Send to the class<//>
    <div role="status">${news()}</div>`;
  return joined
    ? html`${form}<details><summary>Or send a code yourself</summary><div class="section">${children}</div></details>`
    : html`${children}<div class="hub-part">${form}</div>`;
}
