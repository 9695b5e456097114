// Presentation mode: the stage alone, large and light, stepped by a clicker.
import { PanelRight, QrCode, X } from "lucide-static";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { linkTo } from "../share/links.js";
import { QR_CAPACITY, QRCode } from "../share/qr.js";
import { useCell } from "../state/cell.js";
import { useScenario } from "../state/scenario.js";
import { theme } from "../state/theme.js";
import { IconButton } from "../ui/buttons.js";
import { guide } from "../ui/guide.js";
import { html } from "../ui/html.js";
import { useKeys } from "../ui/keys.js";
import { notify } from "../ui/notices.js";
import { clocks } from "../ui/playback.js";
import { presenting } from "./frame.js";
import { linkOfSet } from "./sets.js";
import "./present.css";

const stop = () => presenting.set(false);

/** @param {"forward" | "back"} way */
const step = (way) => () => {
  for (const clock of clocks) clock[way]();
};

/** The code of what is on the screen; in an exercise, that of its set, so that it gives no answer away. */
function Code() {
  const scenario = useScenario();
  const [link, setLink] = useState(/** @type {string | null | undefined} */ (undefined));
  useEffect(() => {
    const set = scenario.labs.exercises?.set;
    let current = true;
    (set ? linkOfSet(set) : linkTo()).catch(() => null).then((made) => current && setLink(made));
    return () => {
      current = false;
    };
  }, [scenario]);
  if (link === undefined) return null;
  return html`<div class="course-code">${link && link.length <= QR_CAPACITY ? html`<${QRCode} text=${link} /><p>Scan to open ${scenario.labs.exercises?.set ? "these exercises" : "this"} on your phone</p>` : html`<p>This scenario is too large for a QR code.</p>`}</div>`;
}

export default function Presentation() {
  const guided = Boolean(useCell(guide).panel);
  const [panel, setPanel] = useState(guided);
  const [code, setCode] = useState(false);
  useLayoutEffect(() => {
    const [before, listening] = [theme.get(), new AbortController()];
    theme.set("light");
    document.documentElement.requestFullscreen?.().catch(() => {}); // a window does as well
    addEventListener("fullscreenchange", () => document.fullscreenElement || stop(), listening);
    notify("A clicker or the arrow keys step the rounds. R shows the results, Q the QR code, and Esc leaves.");
    return () => {
      listening.abort();
      theme.set(before);
      delete document.documentElement.dataset.present;
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.present = panel ? "panel" : "stage";
  }, [panel]);
  const [forward, back] = [step("forward"), step("back")];
  const [togglePanel, toggleCode] = [() => setPanel(!panel), () => setCode(!code)];
  useKeys({
    PageDown: forward,
    ArrowRight: forward,
    ArrowDown: forward,
    PageUp: back,
    ArrowLeft: back,
    ArrowUp: back,
    r: togglePanel,
    q: toggleCode,
    Escape: stop,
  });
  return html`<nav class="course-present" aria-label="Presentation">
      <${IconButton} icon=${PanelRight} label="Results" aria-pressed=${panel} onClick=${togglePanel} />
      <${IconButton} icon=${QrCode} label="QR code" aria-pressed=${code} onClick=${toggleCode} />
      <${IconButton} icon=${X} label="Stop presenting" onClick=${stop} />
    </nav>
    ${code && html`<${Code} />`}`;
}
