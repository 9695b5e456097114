import { render } from "preact";
import "./styles.css";
import { warmUp } from "./engine/pool.js";
import { keepOffline } from "./offline/offline.js";
import { answerParent, embedded, hideChosenParts } from "./share/embed.js";
import { addressHasLink, followAddress } from "./share/links.js";
import { makeConsole } from "./shell/console.js";
import { restoring, Shell } from "./shell/shell.js";
import { resume, startAutosave } from "./state/library.js";
import { browserPreferences } from "./state/preferences.js";
import { html } from "./ui/html.js";
import { complain } from "./ui/notices.js";

/** An embed neither reads nor writes the visitor's library. */
const resumeSaved = async () => embedded || resume().catch(complain);

async function start() {
  // A first visit is drawn at once, before the engine has loaded.
  restoring.set(addressHasLink() || (!embedded && browserPreferences.get("saved") !== null));
  if (embedded) hideChosenParts();
  else startAutosave();
  render(html`<${Shell} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
  warmUp();
  await (addressHasLink() ? followAddress(resumeSaved) : resumeSaved());
  restoring.set(false);
}

const cascadelab = makeConsole(start());
Object.assign(window, { cascadelab });
if (embedded) answerParent(cascadelab);
else cascadelab.ready.then(keepOffline);

addEventListener("hashchange", () => {
  if (addressHasLink()) cascadelab.ready = Promise.all([cascadelab.ready, followAddress()]).then(() => {});
});
