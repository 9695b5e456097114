// The Share dialog: the open scenario as a link, a QR code, an embed or a file.
import { Code, Download, FileJson, Link, QrCode, Scissors } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { useOp } from "../engine/hooks.js";
import { useHub } from "../hub/client.js";
import { ShortLink } from "../hub/short-link.js";
import { workAsShown } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { Segmented, Toggle } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { count, list, sentence } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { CopyBox } from "./copy.js";
import { embedAddress, PARTS } from "./embed.js";
import { saveScenarioFile } from "./files.js";
import { describeWork, isLocal, LONG_LINK, siteAddress } from "./links.js";
import { QR_CAPACITY, QRCode } from "./qr.js";

/** @import { Scenario } from "../generated/operations.js" */

/** Past this many characters, a QR code needs a large screen or a close camera. */
const DENSE_CODE = 700;

const WAYS = [
  { value: "link", label: "Link", icon: Link },
  { value: "short", label: "Short link", icon: Scissors },
  { value: "qr", label: "QR code", icon: QrCode },
  { value: "embed", label: "Embed", icon: Code },
  { value: "file", label: "File", icon: FileJson },
];

const SaveFile = () =>
  html`<div class="row"><${Button} icon=${Download} onClick=${() => saveScenarioFile().catch(complain)}>Save the scenario file<//></div>`;

/** What of the user's own is in a scenario. @param {Scenario} scenario */
const ownParts = ({ network, files }) => [
  ...(network.source ? [] : ["your network"]),
  ...Object.values(files).map(({ name }) => name),
];

/** The same in words. @param {Scenario} scenario */
function contents(scenario) {
  const own = ownParts(scenario);
  return own.length > 0 ? ` It holds ${list(own)}: whoever has it can read them.` : "";
}

/** @param {{ link: string, scenario: Scenario }} props */
function AsLink({ link, scenario }) {
  return html`<p>Whoever opens this link gets their own copy of what you see now, with the same numbers.</p>
    <${CopyBox} label="Link" text=${link} />
    <p class="note">${count(link.length, "character")}. All is in the link itself, and nothing is sent to a server.${contents(scenario)}</p>
    ${link.length > LONG_LINK && html`<p class="callout">Some mail and chat programs cut a link this long. A file is safer.</p><${SaveFile} />`}`;
}

/** @param {{ link: string, scenario: Scenario }} props */
const AsShortLink = ({ link, scenario }) =>
  html`<${ShortLink} link=${link} what=${`this scenario (${list(["its name", "settings", "choices", ...ownParts(scenario)], 9)})`} />`;

/** @param {{ link: string }} props */
function AsCode({ link }) {
  if (link.length > QR_CAPACITY) {
    return html`<p>A QR code holds ${count(QR_CAPACITY, "character")}, and this link has ${count(link.length, "character")}. Send the link or the file.</p>`;
  }
  return html`<${QRCode} text=${link} />
    <p class="note">${link.length > DENSE_CODE ? "This code is dense: a camera must come close." : "Point a phone's camera at it to open this scenario."}</p>`;
}

/** The parts of the open lab that an embed can hide. */
function hideable() {
  const parts = Object.entries(PARTS).filter(([, { selector }]) => document.querySelector(selector));
  const sections = [...document.querySelectorAll(".workspace [data-section]")].map(
    (each) => each.getAttribute("data-section") ?? "",
  );
  return [
    ...parts.map(([name, { label }]) => ({ name, label })),
    ...[...new Set(sections)].map((name) => ({ name, label: name })),
  ];
}

/** @param {{ link: string, scenario: Scenario }} props */
function AsEmbed({ link, scenario }) {
  const [hidden, setHidden] = useState(/** @type {string[]} */ ([]));
  const parts = useMemo(hideable, []);
  const address = embedAddress(link, hidden);
  const frame = document.createElement("iframe"); // never attached: it only does the quoting
  Object.assign(frame, { src: address, title: `Cascade Lab: ${scenario.name}`, width: "100%", height: "620" });
  frame.setAttribute("frameborder", "0");
  frame.setAttribute("loading", "lazy");
  /** @param {string} name @param {boolean} hide */
  const choose = (name, hide) => setHidden(hide ? [...hidden, name] : hidden.filter((other) => other !== name));
  return html`<fieldset class="share-parts">
      <legend>Hide</legend>
      ${parts.map(({ name, label }) => html`<${Toggle} label=${label} value=${hidden.includes(name)} onChange=${(/** @type {boolean} */ hide) => choose(name, hide)} />`)}
    </fieldset>
    <${CopyBox} label="Embed code" rows=${3} text=${frame.outerHTML} />
    <p class="note">Paste this into a course page or a blog. Visitors can play with it, and nothing is saved. <a href=${address} target="_blank" rel="noopener">Try it</a></p>`;
}

/** @param {{ scenario: Scenario }} props */
const AsFile = ({ scenario }) => html`<p>A file holds a scenario of any size, exactly. To open it, drop it on this page.</p>
  <${SaveFile} />
  <p class="note">The command line reads it too.${contents(scenario)}</p>`;

/** @param {import("../state/scenario.js").Work} item */
function withOpenLabAlone(item) {
  const { labs, lab } = item.scenario;
  return { ...item, scenario: { ...item.scenario, labs: labs[lab] ? { [lab]: labs[lab] } : {} } };
}

export function ShareDialog() {
  const [way, setWay] = useState("link");
  const [trim, setTrim] = useState(false);
  const whole = useMemo(workAsShown, []);
  const toured = Object.keys(whole.scenario.labs).some((lab) => lab !== whole.scenario.lab);
  const item = trim ? withOpenLabAlone(whole) : whole;
  const { scenario } = item;
  const hub = useHub();
  const made = useOp("link", way !== "file" && { ...describeWork(item), site: siteAddress() }, { alone: true });
  const link = made.result?.link;
  const Way = { link: AsLink, short: AsShortLink, qr: AsCode, embed: AsEmbed }[way];
  const body = () => {
    if (!Way) return html`<${AsFile} scenario=${whole.scenario} />`;
    if (made.error) return html`<p role="alert">${sentence(made.error)}</p><${SaveFile} />`;
    if (made.cancelled) return html`<div class="row"><${Button} onClick=${made.retry}>Make the link<//></div>`;
    if (!link) return html`<p aria-busy="true">Making the link…</p>`;
    return html`<${Way} link=${link} scenario=${scenario} />
      ${isLocal() && html`<p class="note">This copy of Cascade Lab runs on your computer, so its links open only here. For others, send the file, or share from a published copy.</p>`}`;
  };
  return html`<${Dialog} title="Share">
    <${Segmented} label="Share as" value=${way} options=${WAYS.filter(({ value }) => hub || value !== "short")} onChange=${setWay} />
    ${body()}
    ${toured && Way && html`<${Toggle} label="Leave out my settings in other labs, for a shorter link" value=${trim} onChange=${setTrim} />`}
  <//>`;
}
