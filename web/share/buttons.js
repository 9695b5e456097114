// What the top bar shows of sharing. The dialog loads when it is asked for.
import { ExternalLink, Share2 } from "lucide-static";
import { Button } from "../ui/buttons.js";
import { showDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { linkTo } from "./links.js";
import "./share.css";

const showShare = () => import("./dialog.js").then(({ ShareDialog }) => showDialog(html`<${ShareDialog} />`), complain);

export const ShareButton = () => html`<${Button} kind="primary" icon=${Share2} onClick=${showShare}>Share<//>`;

/** Takes what an embed shows now to the whole playground, in a new tab. */
export function LeaveEmbedButton() {
  const leave = () => linkTo().then((link) => window.open(link, "_blank", "noopener"), complain);
  return html`<${Button} kind="quiet" icon=${ExternalLink} onClick=${leave}>Open in Cascade Lab<//>`;
}
