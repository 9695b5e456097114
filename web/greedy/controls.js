// The controls of a contest: the method and budget, the row above the stage, and the bar below it.
import { Copy, Eraser, Play } from "lucide-static";
import { RandomSeed } from "../network/sections.js";
import { Button } from "../ui/buttons.js";
import { Section, Segmented, Select, Slider, Toggle } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Tokens } from "../ui/legend.js";
import { Transport } from "../ui/playback.js";
import { BY_COST, BY_COUNT, PICK } from "./contest.js";

/** @import { Children } from "../ui/html.js" */
/** @import { Contest } from "./contest.js" */

/** @param {string} noun */
const plural = (noun) => `${noun[0].toUpperCase()}${noun.slice(1)}s`;

/** @param {{ contest: Contest, most: number, costs?: { budget: number, about: string }, children?: Children }} props `costs` offers a budget */
export function MethodSection({ contest: { settings, set, method, k, noun }, most, costs, children }) {
  const { budget, epsilon, mine } = settings;
  /** @param {boolean} on */
  const setCosts = (on) =>
    set(on ? { budget: costs?.budget, method: "costaware" } : { budget: 0, method: "lazy", mine: mine.slice(0, k) });
  return html`<${Section} title="Choosing" more=${html`${children}<${RandomSeed} />`}>
    ${
      budget
        ? html`<${Slider} label="Budget" value=${budget} min=${1} max=${4 * (costs?.budget ?? budget)} limit=${1e9}
            onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ budget: value }, merge)} />`
        : html`<${Slider} label=${`${plural(noun)} (k)`} value=${k} min=${1} max=${most} limit=${1000}
            onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ k: value, mine: mine.slice(0, value) }, merge)} />`
    }
    <${Select} label="Method" value=${method} options=${budget ? BY_COST : BY_COUNT} onChange=${(/** @type {string} */ value) => set({ method: value })} />
    ${
      method === "stochastic" &&
      html`<${Slider} label="Allowed loss (ε)" value=${epsilon} min=${0.01} max=${0.9} step=${0.01}
        onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ epsilon: value }, merge)} />`
    }
    ${costs && html`<${Toggle} label="Costs differ" value=${budget > 0} onChange=${setCosts} />`}
    ${costs && budget > 0 && html`<p class="note">${costs.about}</p>`}
  <//>`;
}

/** @param {{ contest: Contest, views?: { value: string, label: string }[], round?: boolean, children?: Children }} props `round` tokens suit a stage whose picks are; `children` are the lab's own tools */
export function ContestTools({
  contest: { settings, set, k, noun, side, setSide, rival, watching, picks, shown },
  views = [],
  round,
  children,
}) {
  const sides = [{ value: "you", label: "You" }, { value: "rival", label: rival }, ...views];
  const style = watching ? PICK.rival : PICK.you;
  const node = round ? { fill: style.fill } : style;
  return html`${children}
    ${
      settings.budget
        ? html`<${Tokens} label="spent" used=${shown?.yours?.steps.at(-1)?.spent ?? 0} total=${settings.budget} node=${node} />`
        : html`<${Tokens} unit=${noun} used=${picks.length} total=${k} node=${node} />`
    }
    <${Toggle} label="Show gains" value=${settings.gains} onChange=${(/** @type {boolean} */ gains) => set({ gains })} />
    <${Segmented} label="Whose choice" value=${side} options=${sides} onChange=${setSide} />`;
}

/** Playback of the method's picks, or what the user can do with their own. @param {{ contest: Contest, format: (value: number) => string }} props */
export function ContestBar({ contest: { settings, set, setSide, watching, clock, solved, rival }, format }) {
  const answer = solved.result;
  if (watching) {
    const step = answer?.steps[clock.step - 1];
    return html`<${Transport} clock=${clock} unit="Pick" status=${step && `adds ${format(step.gain)}`} />`;
  }
  return html`<div class="transport">
    <${Button} kind="primary" icon=${Play} disabled=${!answer} onClick=${() => setSide("rival")}>Watch ${rival.toLowerCase()}<//>
    <${Button} kind="quiet" icon=${Copy} disabled=${!answer} title="Start from its choice" onClick=${() => set({ mine: answer?.chosen })}>Copy it<//>
    <${Button} kind="quiet" icon=${Eraser} disabled=${settings.mine.length === 0} onClick=${() => set({ mine: [] })}>Clear<//>
  </div>`;
}
