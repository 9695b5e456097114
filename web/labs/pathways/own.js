// The user's own connectors: what a tap does to them, and how they fare against the algorithm's.
import { toggled } from "../../network/node-list.js";
import { Section } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { notify } from "../../ui/notices.js";
import { Bars, Outcome, Stat } from "../../ui/results.js";

/** @import { ConnectResult } from "../../generated/operations.js" */
/** @import { Tasks } from "./tasks.js" */

/** @param {Tasks} tasks @param {string} id */
export function toggleConnector({ settings: { budget }, set, marked, connectors }, id) {
  const next = toggled(connectors, id);
  if (marked.includes(id)) notify("That is a mark. Connectors are the unmarked nodes between marks.");
  else if (next.length > Math.max(budget, connectors.length))
    notify(`The budget of ${count(budget, "connector")} is spent. Tap one to take it back.`);
  else set({ connectors: next });
}

/** @param {{ tasks: Tasks }} props */
export function OwnResults({ tasks: { made, marked, mine, rival, set } }) {
  /** @param {ConnectResult} result */
  const yours = ({ saved, parts, weight, connectors }) => {
    const idle = connectors.length - parts.reduce((sum, part) => sum + part.connectors.length, 0);
    return html`<${Stat} value=${`${number(Math.abs(saved), 1)} bits`}>${saved < 0 ? "lost" : "saved"}<//>
      <p>The marks fall into ${count(parts.length, "group")}, of search weight ${number(weight, 1)}.${idle > 0 && ` ${count(idle, "connector joins", "connectors join")} nothing yet.`}</p>
      <p class="note">A path saves the name of a group, and pays for each of its steps.</p>`;
  };
  /** @param {ConnectResult} result */
  const against = ({ saved, connectors }) => {
    const own = (mine.result ?? mine.last)?.saved ?? 0;
    const lead = Math.abs(own - saved) < 0.05 ? "You match greedy." : own > saved ? "You beat greedy." : "Greedy saves more.";
    const take = { title: "Take these connectors", onClick: () => set({ connectors }) };
    const bars = [
      { label: "You", value: own, text: number(own, 1), color: "you", strong: true },
      { label: "Greedy", value: saved, text: number(saved, 1), color: "best", ...take },
    ];
    return html`<p><b>${lead}</b></p><${Bars} bars=${bars} /><p class="note">Bits saved on the same budget. Pick greedy to take its connectors.</p>`;
  };
  return html`<${Section} title="Your connectors">
      ${marked.length === 0 && !made.running && html`<p class="note">First mark some nodes.</p>`}
      <${Outcome} of=${made.error ? made : mine}>${yours}<//>
    <//>
    ${marked.length > 0 && html`<${Section} title="Against the algorithm"><${Outcome} of=${rival}>${against}<//><//>`}`;
}
