// The page's side of the offline copy.
import { cell, useCell } from "../state/cell.js";
import { saveNow } from "../state/library.js";
import { html } from "../ui/html.js";
import { notify } from "../ui/notices.js";
import { isSingleFile, licencesAddress } from "./sources.js";

/** How long after the first screen is usable the rest of the site is fetched. */
const DELAY_MS = 3000;

/** Whether the site opens here with no network. */
const kept = cell(isSingleFile);

async function register() {
  const workers = navigator.serviceWorker;
  let replaced = false;
  const greet = () => {
    kept.set(workers.controller !== null);
    workers.controller?.postMessage(document.querySelector("script")?.src);
  };
  workers.oncontrollerchange = () => {
    replaced = true;
    greet();
  };
  workers.onmessage = ({ data }) => {
    if (data.current || !replaced) return; // a page may also be newer than its worker
    const action = { label: "Reload", run: () => saveNow().then(() => location.reload()) };
    notify("A new version of Cascade Lab is ready.", { lasting: true, action });
  };
  greet();
  await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
  await workers.register("service-worker.js");
}

/** Stores the site for use with no network. Where the browser does not allow that, as on plain http, nothing else changes. */
export function keepOffline() {
  if (!isSingleFile) register().catch(() => {});
}

export function OfflineNote() {
  const state = useCell(kept) ? "works here with no network" : "has no offline copy in this browser yet";
  return html`<p class="note">Cascade Lab ${state}. <a href=${licencesAddress()} target="_blank" rel="noopener">Licences</a></p>`;
}
