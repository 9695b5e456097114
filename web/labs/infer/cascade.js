// One cascade in order of time, with an arc for each way in which an infection could have come about.
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";

const [WIDTH, ROW, LEFT, MOST] = [250, 21, 120, 12];

/**
 * @param {object} props
 * @param {import("../../generated/operations.js").InferExample} props.example
 * @param {import("../../generated/operations.js").NetinferLink[]} props.links
 * @param {(v: number) => string} props.name
 */
export function Cascade({ example, links, name }) {
  const nodes = Array.from(example.nodes.subarray(0, MOST));
  /** @param {number} v */
  const y = (v) => ROW * (nodes.indexOf(v) + 0.5);
  const arcs = links.filter(({ to }) => nodes.includes(to)).toSorted((a, b) => Number(a.drawn) - Number(b.drawn));
  const reach = (WIDTH - LEFT - 8) / (ROW * Math.max(3, nodes.length - 1));
  return html`<figure class="chart infer-cascade">
    <figcaption>Who infected whom in one cascade?</figcaption>
    <svg viewBox="0 0 ${WIDTH} ${ROW * nodes.length}" width=${WIDTH} height=${ROW * nodes.length} role="img"
        aria-label=${`Cascade ${example.name}: ${nodes.map(name).join(", then ")}`}>
      ${arcs.map(
        ({ from, to, marginal, drawn }) =>
          html`<path class=${drawn ? "drawn" : ""} d="M${LEFT} ${y(from)}A${reach * (y(to) - y(from))} ${(y(to) - y(from)) / 2} 0 0 1 ${LEFT} ${y(to)}"
            style=${{ strokeWidth: 0.4 + 3.2 * marginal }}><title>${name(from)} → ${name(to)}: ${percent(marginal)}</title></path>`,
      )}
      ${nodes.map(
        (v, i) => html`<text x="0" y=${y(v) + 3.5}>${number(example.times[i])}</text>
          <text class="name" x=${LEFT - 10} y=${y(v) + 3.5} text-anchor="end">${name(v).slice(0, 11)}</text>
          <circle cx=${LEFT} cy=${y(v)} r="4.5" />`,
      )}
    </svg>
  </figure>`;
}
