// A finished set on its way to the students: its link, and what the lecturer does next.
import { ArrowLeft, ClipboardCheck, Download, Eye } from "lucide-static";
import { run } from "../engine/client.js";
import { ClassButton } from "../hub/classes.js";
import { FoldedShortLink } from "../hub/short-link.js";
import { CopyBox } from "../share/copy.js";
import { describeWork, isLocal, LONG_LINK, siteAddress } from "../share/links.js";
import { QR_CAPACITY, QRCode } from "../share/qr.js";
import { tabPreferences } from "../state/preferences.js";
import { Button } from "../ui/buttons.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { download } from "../ui/files.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { carrierOf, openSet } from "./sets.js";

/** @param {import("../generated/operations.js").ExercisesResult & { onBack: () => void }} props */
export function Publish({ set, id, fragment, notes, onBack }) {
  const link = `${siteAddress()}#${fragment}`;
  const save = async () => {
    const item = carrierOf(set);
    download(`exercises-${id}.cascadelab`, (await run("scenario", describeWork(item), { network: item.network })).data);
  };
  /** @param {string | null} marking */
  const open = (marking) => {
    tabPreferences.set("marking", marking);
    openSet({ set, id }).then(closeDialog, complain);
  };
  const footer = html`<${Button} icon=${ArrowLeft} onClick=${onBack}>Change the set<//>
    <${Button} icon=${Eye} onClick=${() => open(null)}>Preview as a student<//>`;
  return html`<${Dialog} title=${`“${set.title}” is ready`} footer=${footer}>
    <h3>1. Send this link to your students</h3>
    <${CopyBox} label="Link for students" text=${link} />
    ${link.length > LONG_LINK && html`<p class="note">Some mail and chat programs cut a link of ${count(link.length, "character")}. The file is safer.</p>`}
    ${isLocal() && html`<p class="note">This copy of Cascade Lab runs on your computer, so its links open only here. Send the file, or work in a published copy.</p>`}
    <div class="row"><${Button} icon=${Download} onClick=${() => save().catch(complain)}>Save as a file<//></div>
    <${FoldedShortLink} link=${link} what="these exercises, with their networks, files and reference answers," />
    ${link.length <= QR_CAPACITY && html`<details><summary>QR code</summary><div class="section"><${QRCode} text=${link} /></div></details>`}
    ${notes.length > 0 && html`<div class="callout">${notes.map((note) => html`<p>${note}</p>`)}</div>`}
    <h3>2. Collect their codes, and mark them</h3>
    <p>Each student ends with a short code, to send you by mail or in a form. Keep the link: it opens the marking page too.</p>
    <div class="row">
      <${Button} icon=${ClipboardCheck} onClick=${() => open(id)}>Mark hand-ins<//>
      <${ClassButton} exercises=${{ title: set.title, link: () => link }} />
    </div>
    <p class="note">A static site cannot hide answers or prove identity: the link holds the reference answers.</p>
  <//>`;
}
