// What the marks on the canvas mean, and the tokens of a budget.
import { useCell } from "../state/cell.js";
import { cssColor, ramp, theme } from "../state/theme.js";
import { count, number } from "./format.js";
import { html } from "./html.js";

/** @import { EdgeStyle, NodeStyle } from "../canvas/scene.js" */
/** One of: a node's style, an edge's style, or the two ends of the shading. @typedef {{ label: string, node?: NodeStyle, edge?: EdgeStyle, ramp?: [string, string] }} LegendItem */

/** A small picture of a style. @param {{ node?: NodeStyle, edge?: EdgeStyle }} props */
function Swatch({ node, edge }) {
  if (!node) {
    const style = {
      stroke: cssColor(edge?.color ?? "edge"),
      strokeWidth: edge?.width ?? 1.5,
      strokeDasharray: edge?.dash?.join(" "),
    };
    return html`<svg class="swatch" viewBox="0 0 18 18" aria-hidden="true"><path d="M0 9H18" style=${style} /></svg>`;
  }
  const fill = cssColor(node.fill ?? "node");
  const style = { fill, stroke: cssColor(node.stroke ?? node.fill ?? "outline"), strokeWidth: 1.3 };
  const r = node.ring ? 4.3 : 5.7;
  const outline = { square: "M3.5 3.5h11v11h-11z", diamond: "M9 2l7 7-7 7-7-7z" }[String(node.shape)];
  const ring = { fill: "none", stroke: typeof node.ring === "string" ? cssColor(node.ring) : fill, strokeWidth: 1.5 };
  return html`<svg class="swatch" viewBox="0 0 18 18" aria-hidden="true" opacity=${node.alpha}>
    ${outline ? html`<path d=${outline} style=${style} />` : html`<circle cx="9" cy="9" r=${r} style=${style} />`}
    ${node.part !== undefined && html`<path d="M4.2 4.2h9.6v4.8h-9.6z" style=${{ fill: cssColor("node") }} />`}
    ${node.ring && html`<circle cx="9" cy="9" r="7.8" style=${ring} />`}
    ${node.shape === "slashed" && html`<path d="M4.5 13.5l9-9" style=${{ stroke: cssColor("ground"), strokeWidth: 1.5 }} />`}
  </svg>`;
}

/** @param {{ items: (LegendItem | false | undefined | null)[] }} props */
export function Legend({ items }) {
  useCell(theme);
  const shown = /** @type {LegendItem[]} */ (items.filter(Boolean));
  const background = `linear-gradient(to right, ${[0, 0.2, 0.4, 0.6, 0.8, 1].map(ramp).join(",")})`;
  return html`<ul class="legend" aria-label="Legend">
    ${shown.map((item) =>
      item.ramp
        ? html`<li>${item.label}: ${item.ramp[0]}<span class="ramp" style=${{ background }} />${item.ramp[1]}</li>`
        : html`<li><${Swatch} ...${item} />${item.label}</li>`,
    )}
  </ul>`;
}

const MOST_TOKENS = 8;

/** A budget: a token for each unit, filled when spent, or a bar if there are many. `unit` is in the singular, and `label` takes its place as it is. @param {{ unit?: string, label?: string, used: number, total: number, node: NodeStyle }} props */
export function Tokens({ unit = "", label, used, total, node }) {
  const few = total <= MOST_TOKENS && Number.isInteger(total) && Number.isInteger(used);
  const empty = { shape: node.shape, stroke: node.fill };
  const bar = { width: `${Math.min(100, (100 * used) / (total || 1))}%`, background: cssColor(node.fill ?? "accent") };
  return html`<div class="tokens" role="status">
    ${few ? Array.from({ length: total }, (_, i) => html`<${Swatch} node=${i < used ? node : empty} />`) : html`<span class="purse"><i style=${bar} /></span>`}
    <span>${number(used)} of ${label ? `${number(total)} ${label}` : count(total, unit)}</span>
  </div>`;
}
