// The lecturer's view of a class. Its first tab is safe on a projector: it shows no key, and no names unless asked.
import { ClipboardList, KeyRound, Trash2, Trophy } from "lucide-static";
import { useState } from "preact/hooks";
import { MarksView } from "../course/marks.js";
import { CopyBox } from "../share/copy.js";
import { isLocal, siteAddress } from "../share/links.js";
import { QRCode } from "../share/qr.js";
import { Button } from "../ui/buttons.js";
import { Segmented, Select, Toggle } from "../ui/controls.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { count, number, sentence } from "../ui/format.js";
import { html } from "../ui/html.js";
import { notify } from "../ui/notices.js";
import { useAction } from "./action.js";
import { aliasOf, ask, grouped } from "./client.js";
import { useFeed } from "./feed.js";
import { forgetClass } from "./memory.js";
import "./hub.css";

/** @import { Limits, OwnClass } from "./client.js" */
/** @import { BoardResult, ExerciseSet } from "../generated/operations.js" */

const TABS = [
  { value: "leaders", label: "Leaderboard", icon: Trophy },
  { value: "marks", label: "Hand-ins", icon: ClipboardList },
  { value: "key", label: "Secret key", icon: KeyRound },
];

/** @param {{ code: string }} props */
function Invitation({ code }) {
  const link = `${siteAddress()}#join=${code}`;
  return html`<div class="hub-invitation">
    <p>Join code <b data-testid="join-code">${grouped(code)}</b></p>
    <${QRCode} text=${link} />
    <${CopyBox} label="Link for students" text=${link} />
    ${
      isLocal()
        ? html`<div class="callout"><p>Phones cannot reach this address. Serve with <code class="hub-flag">--addr 0.0.0.0:8080</code>, open the address that it prints for your network, and return here with the secret key.</p></div>`
        : html`<p class="note">Scan it, or open ${siteAddress()} and choose Exercises, then Join a class.</p>`
    }
  </div>`;
}

/** @param {{ board: BoardResult, hidden: boolean, onHide: (hidden: boolean) => void }} props */
function Leaderboard({ board: { rows, senders, leaderboard, counted, overall }, hidden, onHide }) {
  const others = rows.length - counted;
  return html`<div class="hub-leaders">
    <header>
      <p role="status">${counted > 0 ? html`<b>${count(counted, "student has", "students have")} handed in.</b> The mean mark is ${number(overall.mean)} of 100.` : "Waiting for the first hand-in…"}</p>
      <${Toggle} label="Hide names" value=${hidden} onChange=${onHide} />
    </header>
    ${others > 0 && html`<p class="note">${count(others, "more does", "more do")} not count. The reasons are under Hand-ins.</p>`}
    <ol aria-label="Leaderboard" tabindex="0">
      ${leaderboard.map(({ row, rank }) => {
        const { name, mark = 0 } = rows[row];
        return html`<li key=${senders[row].ids[0]} style=${{ "--mark": `${mark}%` }}>
          <span>${rank}</span><bdi>${hidden ? aliasOf(senders[row].student) : name}</bdi><b>${number(mark, 1)}</b>
        </li>`;
      })}
    </ol>
  </div>`;
}

/** A button that asks again before it deletes. @param {{ question: string, onDelete: () => Promise<unknown>, children: string }} props */
function Delete({ question, onDelete, children }) {
  const [sure, setSure] = useState(false);
  const remove = useAction(() => onDelete().then(() => setSure(false)));
  if (!sure) return html`<div class="row"><${Button} icon=${Trash2} onClick=${() => setSure(true)}>${children}<//></div>`;
  return html`<p role="alert">${question} This cannot be undone.</p>
    <div class="row">
      <${Button} onClick=${() => setSure(false)}>Keep<//>
      <${Button} kind="danger" aria-busy=${remove.busy} onClick=${remove.start}>Delete for good<//>
    </div>
    ${remove.problem}`;
}

/** @param {{ set: ExerciseSet, board: BoardResult, onDelete: (ids: string[]) => Promise<void> }} props */
function HandIns({ set, board, onDelete }) {
  const [picked, setPicked] = useState("");
  const options = board.rows.map(({ name, status, source }, i) => ({
    value: board.senders[i].ids[0],
    label: `${name}: ${status}, ${aliasOf(board.senders[i].student)}, ${source}`,
  }));
  const at = options.findIndex(({ value }) => value === picked);
  if (options.length === 0) return html`<p>Nobody has handed in yet.</p>`;
  return html`<${MarksView} set=${set} result=${board} />
    <p class="note">A student's last hand-in stands. If two browsers use one name, the one that used it first counts; delete that one to let the other count. Anyone with the join code can type any name.</p>
    <${Select} label="Delete a hand-in" value=${picked} onChange=${setPicked}
      options=${[{ value: "", label: "Choose one…" }, ...options.toSorted((a, b) => a.label.localeCompare(b.label))]} />
    ${at >= 0 && html`<${Delete} key=${picked} question=${`Delete what this browser sent as ${board.rows[at].name}?`} onDelete=${() => onDelete(board.senders[at].ids).then(() => setPicked(""))}>Delete it<//>`}`;
}

/** @param {{ own: OwnClass, onForget: () => void }} props */
function Key({ own: { code, key, expires }, onForget }) {
  const until = new Date(expires).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  const remove = async () => {
    await ask("DELETE", `classes/${code}`, { secret: key });
    onForget();
    notify("The class and its hand-ins are deleted.");
  };
  return html`<p>Only this key can read or delete the hand-ins. This browser remembers it. Keep a copy to open the board elsewhere, since nobody can recover it.</p>
    <details><summary>Show the key, when the projector is off</summary><${CopyBox} label="Secret key" text=${grouped(key)} /></details>
    <div class="row"><${Button} onClick=${onForget}>Forget the key on this computer<//></div>
    <p>The class and its hand-ins expire on ${until}. Save the gradebook before then.</p>
    <${Delete} question="Delete this class and all its hand-ins from the hub?" onDelete=${remove}>Delete the class<//>`;
}

/** @param {{ own: OwnClass, hub: Limits }} props */
export function Board({ own, hub }) {
  const [tab, setTab] = useState("leaders");
  const [hidden, setHidden] = useState(true);
  const { set, board, error, gone, paused, feed } = useFeed(own, hub);
  const waiting = !error && html`<p class="note" aria-busy="true">Fetching the hand-ins…</p>`;
  const forget = () => {
    forgetClass(own.code);
    closeDialog();
  };
  return html`<${Dialog} title=${own.title} wide>
    <div class="hub-tabs"><${Segmented} label="Show" value=${tab} options=${TABS} onChange=${setTab} /></div>
    ${error && html`<div class="problem" role="alert"><p>${sentence(error)}</p>${gone && html`<${Button} onClick=${forget}>Forget this class<//>`}</div>`}
    ${paused && html`<div class="callout"><p>Nothing has come for a while, so the board has paused to spare the hub's quota.</p><${Button} onClick=${() => feed.resume()}>Resume<//></div>`}
    ${
      tab === "leaders" &&
      html`<div class="hub-board">
        <${Invitation} code=${own.code} />
        ${board ? html`<${Leaderboard} board=${board} hidden=${hidden} onHide=${setHidden} />` : waiting}
      </div>`
    }
    ${tab === "marks" && (board ? html`<${HandIns} set=${set} board=${board} onDelete=${(/** @type {string[]} */ ids) => feed.remove(ids)} />` : waiting)}
    ${tab === "key" && html`<${Key} own=${own} onForget=${forget} />`}
    ${hub.lagSeconds > 0 && html`<p class="note">On this hub, a hand-in may take ${count(hub.lagSeconds + hub.pollSeconds, "second")} to show.</p>`}
  <//>`;
}
