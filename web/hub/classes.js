// The ways into a class board: opening a class, or returning to one.
import { KeyRound, Presentation, Users } from "lucide-static";
import { useState } from "preact/hooks";
import { Button } from "../ui/buttons.js";
import { Select, TextField } from "../ui/controls.js";
import { Dialog, showDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { useAction } from "./action.js";
import { Board } from "./board.js";
import { ask, grouped, ungrouped, useHub } from "./client.js";
import { CodeForm } from "./code-form.js";
import { recall, rememberClass } from "./memory.js";
import { JoinClass } from "./student.js";

/** @import { Limits, OwnClass } from "./client.js" */
/** @typedef {{ title: string, link: () => string | Promise<string> }} Exercises */

const DAY = 24 * 3600;
const LIVES = [
  { value: DAY, label: "a day" },
  { value: 7 * DAY, label: "a week" },
  { value: 30 * DAY, label: "30 days" },
];

/** @param {OwnClass} own @param {Limits} hub */
function showBoard(own, hub) {
  rememberClass(own);
  showDialog(html`<${Board} own=${own} hub=${hub} />`);
}

/** @param {{ exercises: Exercises, hub: Limits }} props */
function NewClass({ exercises, hub }) {
  const [title, setTitle] = useState(exercises.title.slice(0, 200));
  const [seconds, setSeconds] = useState(Math.min(7 * DAY, hub.classSeconds));
  const open = useAction(async () => {
    const body = JSON.stringify({ title: title.trim() || "Class", link: await exercises.link(), seconds });
    showBoard(await ask("POST", "classes", { body }), hub);
  });
  return html`<p>Students join with a code and hand in from their phones. You see their marks as they arrive.</p>
    <${TextField} label="Name of the class" value=${title} onChange=${setTitle} />
    <${Select} label="Keep it and its hand-ins for" value=${seconds} options=${LIVES.filter(({ value }) => value <= hub.classSeconds)} onChange=${setSeconds} />
    <div class="row"><${Button} kind="primary" icon=${Users} aria-busy=${open.busy} onClick=${open.start}>Open the class<//></div>
    ${open.problem || html`<p class="note">This uploads that name and the exercises, with their networks, to ${location.host}. Anyone with the join code can read them.</p>`}`;
}

/** @param {{ hub: Limits }} props */
function OwnClasses({ hub }) {
  const [typed, setTyped] = useState("");
  const open = useAction(async () => {
    const key = ungrouped(typed);
    showBoard({ ...(await ask("GET", "board", { secret: key })), key }, hub);
  });
  return html`<h3>Return to a board of yours</h3>
    ${recall().classes.map(
      (own) =>
        html`<div class="row"><${Button} icon=${Presentation} onClick=${() => showBoard(own, hub)}>${own.title} (${grouped(own.code)})<//></div>`,
    )}
    <${CodeForm} label="Secret key" kind="" value=${typed} onInput=${setTyped} action=${open} icon=${KeyRound}>Open its board<//>`;
}

/** @param {{ exercises?: Exercises, hub: Limits }} props */
const Classes = ({ exercises, hub }) => html`<${Dialog} title=${exercises ? "Class board" : "Join a class"}>
  ${exercises ? html`<${NewClass} exercises=${exercises} hub=${hub} />` : html`<${JoinClass} />`}
  <div class="hub-part"><${OwnClasses} hub=${hub} /></div>
<//>`;

/** Shown only where a hub answers. With `exercises` it offers a class for them, and else to join one. @param {{ exercises?: Exercises }} props */
export function ClassButton({ exercises }) {
  const hub = useHub();
  const show = () => showDialog(html`<${Classes} exercises=${exercises} hub=${hub} />`);
  return hub && html`<${Button} icon=${Users} onClick=${show}>${exercises ? "Class board" : "Join a class"}<//>`;
}
