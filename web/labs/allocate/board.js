// The stage: sources on the left, customers on the right, and the edges between them.
import { Minus, Plus } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { Icon, IconButton } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { TextField, Toggle } from "../../ui/controls.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { unitsOn } from "./tasks.js";

/** @import { AllocationResult, MarketLinks, MarketResult } from "../../generated/operations.js" */
/**
 * @typedef {object} BoardProps
 * @property {MarketResult} market
 * @property {Record<string, number>} units the plan shown
 * @property {AllocationResult} [worth] of that plan
 * @property {(id: string) => string} nameOf
 * @property {boolean} yours the plan is the user's
 * @property {(source: number, by: number) => void} onMove
 */

const MOST = { sources: 60, customers: 300, edges: 2000, named: 60, roomy: 12, tokens: 4, listed: 50 };

/** Whether a problem is drawn edge by edge. @param {MarketResult} market */
export const inColumns = ({ sources, customers, links }) =>
  sources.length <= MOST.sources && customers <= MOST.customers && (links?.p.length ?? Infinity) <= MOST.edges;

/** @param {BoardProps} props */
export function Board(props) {
  if (props.market.sources.length === 0)
    return html`<p class="allocate-empty">This network has no edges, so there is nobody to reach.</p>`;
  const { links } = props.market;
  return html`<div class=${props.yours ? "allocate" : "allocate rival"}>
    ${links && inColumns(props.market) ? html`<${Columns} ...${props} links=${links} />` : html`<${Overview} ...${props} />`}
  </div>`;
}

/** @param {BoardProps & { source: number, onPoint?: (source: number) => void }} props */
function Source({ market, units, worth, source, nameOf, onMove, onPoint }) {
  const name = nameOf(market.sources[source]);
  const held = unitsOn(units, market.sources[source]);
  const [cap, cost, gain] = [market.cap[source], market.cost[source], worth?.gain[source]];
  const facts = [
    gain !== undefined && held < cap && `next +${number(gain, gain >= 0.01 && gain < 100 ? 2 : undefined)}`,
    cost !== 1 && `costs ${number(cost)}`,
    cap < 1e9 && `cap ${number(cap)}`,
  ];
  const [enter, leave] = [() => onPoint?.(source), () => onPoint?.(-1)];
  return html`<li onPointerEnter=${enter} onPointerLeave=${leave} onFocusIn=${enter} onFocusOut=${leave}>
    <div class=${held ? "source funded" : "source"}>
      <${IconButton} icon=${Minus} label=${`Take a token from ${name}`} aria-disabled=${held === 0} onClick=${() => held > 0 && onMove(source, -1)} />
      <button type="button" class="give" aria-label=${`Put a token on ${name}, which has ${held}`} title=${name} onClick=${() => onMove(source, 1)}>
        <span class="words"><b>${name}</b><small>${facts.filter(Boolean).join(" · ")}</small></span>
        <span class="pile">${held > MOST.tokens ? html`<i />${number(held)}` : Array.from({ length: held }, () => html`<i />`)}</span>
        <${Icon} of=${Plus} />
      </button>
    </div>
  </li>`;
}

/** @param {BoardProps & { links: MarketLinks }} props */
function Columns(props) {
  const { market, links, units, worth } = props;
  const [pointed, setPointed] = useState({ source: -1, customer: -1 });
  const { sources, customers } = market;
  const spoiled = new Set(worth?.reply?.spoiled?.map(({ source, customer }) => JSON.stringify([source, customer])));

  const edges = Array.from(links.p, (p, e) => {
    const [s, t] = [links.source[e], links.customer[e]];
    const [from, to] = [(100 * (s + 0.5)) / sources.length, (100 * (t + 0.5)) / customers];
    const cut = spoiled.size > 0 && spoiled.has(JSON.stringify([sources[s], links.customers[t]]));
    const kind = cut ? "spoiled" : unitsOn(units, sources[s]) ? "live" : "idle";
    const lit = s === pointed.source || t === pointed.customer;
    return {
      kind,
      path: html`<path key=${e} class=${lit ? `${kind} lit` : kind} d=${`M0 ${from}C50 ${from} 50 ${to} 100 ${to}`} style=${{ "--p": p }} />`,
    };
  });
  const names = links.customers.map(props.nameOf);
  const named = customers <= MOST.named;
  return html`<div class=${sources.length > MOST.roomy ? "columns compact" : "columns"} data-picture style=${{ "--sources": sources.length, "--customers": customers, "--name": Math.max(...names.map((name) => name.length)), "--pitch": named ? "15px" : "4px" }}>
    <h2>Sources</h2><h2>Customers</h2>
    <ul class="sources" aria-label="Sources">
      ${sources.map((name, source) => html`<${Source} key=${name} ...${props} source=${source} onPoint=${(/** @type {number} */ s) => setPointed({ source: s, customer: -1 })} />`)}
    </ul>
    <div class="edges"><svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      ${["idle", "live", "spoiled"].map((layer) => html`<g>${edges.flatMap(({ kind, path }) => (kind === layer ? [path] : []))}</g>`)}
    </svg></div>
    <ul class=${named ? "customers" : "customers dense"} aria-label="Customers">
      ${names.map((name, t) => {
        const [nominal, worst] = [worth?.chance[t] ?? 0, worth?.worstChance[t] ?? 0];
        const words = `Customer ${name}: ${percent(nominal)}${worth?.reply ? `, and ${percent(worst)} in the worst case` : ""}`;
        return html`<li title=${words} aria-label=${words} onPointerEnter=${() => setPointed({ source: -1, customer: t })} onPointerLeave=${() => setPointed({ source: -1, customer: -1 })}>
          ${named && html`<span class="who">${name}</span>`}
          <span class="glass"><u style=${{ width: `${100 * nominal}%` }} /><i style=${{ width: `${100 * worst}%` }} /></span>
          ${named && html`<span class="chance">${percent(worst, 0)}</span>`}
        </li>`;
      })}
    </ul>
  </div>`;
}

const BINS = 20;

/** The share of customers in each band of chance. @param {Float32Array} chances */
function bands(chances) {
  const y = new Float64Array(BINS);
  for (const chance of chances) y[Math.min(BINS - 1, Math.floor(chance * BINS))] += 1 / chances.length;
  return { y, x: Array.from(y, (_, i) => (i + 0.5) / BINS) };
}

/** A problem too large to draw: its strongest sources, and a histogram of its customers. @param {BoardProps} props */
function Overview(props) {
  const { market, units, worth, yours } = props;
  const [search, setSearch] = useState("");
  const [onlyFunded, setOnlyFunded] = useState(false);
  const ranked = useMemo(() => [...market.sources.keys()].sort((a, b) => market.reach[b] - market.reach[a]), [market]);
  const text = search.trim().toLowerCase();
  const matches = ranked.filter(
    (s) => (!onlyFunded || unitsOn(units, market.sources[s])) && props.nameOf(market.sources[s]).toLowerCase().includes(text),
  );
  const series = worth && [
    { kind: "bars", width: 1 / BINS, color: yours ? "you" : "best", ...bands(worth.worstChance) },
    worth.reply && { label: "Nominal", color: "muted", dashed: true, ...bands(worth.chance) },
  ];
  return html`<div class="overview">
    <div class="section">
      <${TextField} label="Find a source" value=${search} onChange=${setSearch} />
      <${Toggle} label="Only those with tokens" value=${onlyFunded} onChange=${setOnlyFunded} />
      <p class="note">${matches.length > MOST.listed ? `The ${MOST.listed} strongest of ` : ""}${count(matches.length, "source")}.</p>
      <ul class="sources" aria-label="Sources">
        ${matches.slice(0, MOST.listed).map((source) => html`<${Source} key=${market.sources[source]} ...${props} source=${source} />`)}
      </ul>
    </div>
    <div class="section">
      ${
        series &&
        html`<${Chart} title=${`The chances of ${count(market.customers, "customer")}${worth.reply ? ", in the worst case" : ""}`} height=${260} series=${series}
          x=${{ label: "Chance of being reached", min: 0, max: 1, format: percent }} y=${{ label: "Share of customers", format: percent }} />`
      }
      <p class="note">The ${count(market.edges, "edge")} are too many to draw.</p>
    </div>
  </div>`;
}
