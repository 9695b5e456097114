import { Search } from "lucide-static";
import { useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../ui/buttons.js";
import { html } from "../ui/html.js";
import { useKeys } from "../ui/keys.js";

const MOST_MATCHES = 7;

/** Exact matches first, and then the best connected. @param {import("../state/network.js").Network} network @param {string} text */
function matchesOf(network, text) {
  const wanted = text.trim().toLowerCase();
  if (!wanted) return [];
  const exact = [];
  const partly = [];
  for (const v of network.byDegree()) {
    const [id, name] = [network.ids[v].toLowerCase(), network.name(v).toLowerCase()];
    if (id === wanted || name === wanted) exact.push(v);
    else if (partly.length < MOST_MATCHES && (name.includes(wanted) || id.includes(wanted))) partly.push(v);
  }
  return [...exact, ...partly].slice(0, MOST_MATCHES);
}

/** @param {{ network: import("../state/network.js").Network, onFind: (v: number) => void }} props */
export function NodeSearch({ network, onFind }) {
  const [text, setText] = useState("");
  const [at, setAt] = useState(0);
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const matches = useMemo(() => matchesOf(network, text), [network, text]);
  useKeys({ "/": () => input.current?.focus() });
  /** @param {number} v */
  const choose = (v) => {
    setText("");
    onFind(v);
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Enter" && matches[at] !== undefined) choose(matches[at]);
    else if (event.key === "ArrowDown") setAt(Math.min(at + 1, matches.length - 1));
    else if (event.key === "ArrowUp") setAt(Math.max(at - 1, 0));
    else if (event.key === "Escape") setText("");
    else return;
    event.preventDefault();
  };
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onInput = (event) => {
    setText(event.currentTarget.value);
    setAt(0);
  };
  return html`<div class="search">
    <label>
      <${Icon} of=${Search} />
      <input ref=${input} type="search" placeholder="Find" aria-label="Find a node" value=${text} onInput=${onInput} onKeyDown=${onKeyDown} />
    </label>
    ${
      text.trim() &&
      html`<div class="popup" aria-live="polite">
        ${matches.map((v, i) => html`<button type="button" class=${i === at ? "current" : ""} onClick=${() => choose(v)}>${network.name(v)}</button>`)}
        ${matches.length === 0 && html`<p>No node has that name.</p>`}
      </div>`
    }
  </div>`;
}
