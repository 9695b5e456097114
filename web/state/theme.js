// Light or dark, and the stylesheet's colours for those who paint on a canvas.
import { cell } from "./cell.js";
import { browserPreferences } from "./preferences.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const theme = cell(browserPreferences.get("theme") ?? (prefersDark.matches ? "dark" : "light"));

/** @type {Map<string, string>} */
const resolved = new Map();

function apply() {
  document.documentElement.dataset.theme = theme.get();
  resolved.clear();
}
apply();
theme.subscribe(apply);
prefersDark.onchange = () => browserPreferences.get("theme") ?? theme.set(prefersDark.matches ? "dark" : "light");

export function toggleTheme() {
  theme.set(theme.get() === "dark" ? "light" : "dark");
  browserPreferences.set("theme", theme.get());
}

/** The value of a colour named in styles/tokens.css, such as "active". Any other CSS colour is returned as it is. @param {string} name */
export function color(name) {
  if (!/^[a-z][a-z0-9-]*$/.test(name)) return name;
  if (!resolved.has(name))
    resolved.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim() || name);
  return /** @type {string} */ (resolved.get(name));
}

/** Like `color`, for a style attribute, where it follows the theme by itself. @param {string} name */
export const cssColor = (name) => (/^[a-z][a-z0-9-]*$/.test(name) ? `var(--${name}, ${name})` : name);

/** Points along cividis (Nuñez, Anderton and Renslow 2018), from dark to light. */
const CIVIDIS = [
  [0, 34, 78],
  [35, 62, 108],
  [87, 93, 109],
  [125, 124, 120],
  [166, 157, 117],
  [211, 193, 100],
  [254, 232, 56],
];

/** Below this share, the colour fades into that of an untouched node. */
const FAINT = 0.2;

/** The colour of a share from 0 to 1. More always stands out more: it is darker on light, and lighter on dark. @param {number} share */
export function ramp(share) {
  const t = Math.min(1, Math.max(0, theme.get() === "dark" ? share : 1 - share)) * (CIVIDIS.length - 1);
  const i = Math.min(Math.floor(t), CIVIDIS.length - 2);
  const strength = Math.min(1, Math.max(0, share) / FAINT);
  const channels = CIVIDIS[i].map((low, k) => {
    const blank = Number.parseInt(color("node").slice(1 + 2 * k, 3 + 2 * k), 16);
    return Math.round(blank + (low + (CIVIDIS[i + 1][k] - low) * (t - i) - blank) * strength);
  });
  return `rgb(${channels.join(",")})`;
}
