import { Upload } from "lucide-static";
import { useState } from "preact/hooks";
import { CopyBox } from "../share/copy.js";
import { siteAddress } from "../share/links.js";
import { QRCode } from "../share/qr.js";
import { Button } from "../ui/buttons.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { useAction } from "./action.js";
import { ask, useHub } from "./client.js";
import "./hub.css";

/** Says what would be uploaded, and uploads it when asked. @param {{ link: string, what: string }} props `what` the link holds, in words */
export function ShortLink({ link, what }) {
  const hub = useHub();
  const [made, setMade] = useState({ of: "", id: "" });
  const fragment = link.slice(link.indexOf("#") + 1);
  const upload = useAction(async () => setMade({ of: fragment, id: (await ask("POST", "links", { body: fragment })).id }));
  if (!hub) return null;
  if (fragment.length > hub.linkLength) {
    return html`<p>This link has ${count(fragment.length, "character")}, and the hub keeps up to ${count(hub.linkLength, "character")}. Send the file.</p>`;
  }
  if (made.of !== fragment) {
    return html`<p>A short link uploads ${what} to <b>${location.host}</b>. Anyone with the link can read all of it, and you cannot take it back.</p>
      <div class="row"><${Button} kind="primary" icon=${Upload} aria-busy=${upload.busy} onClick=${upload.start}>Upload and shorten<//></div>
      ${upload.problem || html`<p class="note">Nothing is sent until you press this.</p>`}`;
  }
  const short = `${siteAddress()}#s=${made.id}`;
  return html`<${CopyBox} label="Short link" text=${short} />
    <div class="hub-qr"><${QRCode} text=${short} /></div>
    <p class="note">It works for as long as this hub runs.${hub.lagSeconds > 0 && " Far from here, it may take a minute to start working."}</p>`;
}

/** The same behind a summary, shown only where a hub answers. @param {Parameters<typeof ShortLink>[0]} props */
export const FoldedShortLink = (props) =>
  useHub() && html`<details><summary>Short link</summary><div class="section"><${ShortLink} ...${props} /></div></details>`;
