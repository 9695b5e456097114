import { render } from "preact";
import "./styles.css";
import { warmUp } from "./engine/pool.js";
import { makeConsole } from "./shell/console.js";
import { restoring, Shell } from "./shell/shell.js";
import { resume, startAutosave } from "./state/library.js";
import { browserPreferences } from "./state/preferences.js";
import { html } from "./ui/html.js";
import { complain } from "./ui/notices.js";

async function start() {
  // A first visit is drawn at once, before the engine has loaded.
  restoring.set(browserPreferences.get("saved") !== null);
  render(html`<${Shell} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
  warmUp();
  startAutosave();
  await resume().catch(complain);
  restoring.set(false);
}

Object.assign(window, { cascadelab: makeConsole(start()) });
