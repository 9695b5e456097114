// Whether greedy's guarantee holds under the model and, where it does not, a counter-example on the open network.
import { Search } from "lucide-static";
import { useState } from "preact/hooks";
import { isLarge } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section } from "../../ui/controls.js";
import { count, list, margin, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Bars, Outcome } from "../../ui/results.js";

/** @import { CounterexampleResult, GreedyShortfall, GrowingGain } from "../../generated/operations.js" */

/** @param {{ submodular: boolean, request: import("../../engine/client.js").Request<"counterexample">, onSeeds: (seeds: string[]) => void }} props */
export function Guarantee({ submodular, request, onSeeds }) {
  const network = useNetwork();
  const [asked, setAsked] = useState("");
  const wanted = !isLarge(network) || asked === network.hash;
  const search = useOp("counterexample", !submodular && wanted && request);
  if (submodular) {
    return html`<${Section} title="Greedy's guarantee">
      <p><b>It holds.</b> A seed never adds more for having company, so greedy reaches at least 1 − 1/e, or 63%, of the best spread.</p>
    <//>`;
  }

  /** @param {string} id */
  const name = (id) => network.name(network.find(id));
  /** @param {string} label @param {number} value @param {string[]} seeds @param {string} color */
  const bar = (label, value, seeds, color) => ({ label, value, color, title: "Play these seeds", onClick: () => onSeeds(seeds) });
  /** @param {GrowingGain} found */
  const growing = ({ base, node, partner, alone, helped, excess, runs }) =>
    html`<p data-testid="synergy">${base.length > 0 && `With ${list(base.map(name))} seeded, `}${name(node)} adds ${number(alone)}, but <b>${number(helped)}</b> once ${name(partner)} is a seed too.</p>
      <${Bars} bars=${[bar("Without", alone, [...base, node], "other"), bar(`With ${name(partner)}`, helped, [...base, partner, node], "you")]} />
      <p class="note">${runs > 0 && `The difference is ${number(excess.mean)} ${margin(excess)} over ${count(runs, "run")}. `}Pick a bar to play it.</p>`;
  /** @param {GreedyShortfall} found */
  const short = ({ greedy, greedySpread, best, bestSpread, ratio, broken }) =>
    html`<p>With ${count(best.length, "seed")}, greedy reaches <b>${percent(ratio)}</b> of the best${broken ? ": less than the 63% of the guarantee" : ""}.</p>
      <${Bars} bars=${[bar("Greedy", greedySpread, greedy, "other"), bar("Best", bestSpread, best, "best")]} />`;
  /** @param {CounterexampleResult} result */
  const told = ({ synergy, tried, shortfall, checkedUpTo }) =>
    html`${synergy ? growing(synergy) : html`<p>No gain that grows was found here, in ${count(tried, "case")}. That does not prove that there is none.</p>`}
      ${shortfall ? short(shortfall) : checkedUpTo > 0 && html`<p class="note">Greedy still finds the best seeds for every budget from 2 to ${checkedUpTo}.</p>`}`;
  return html`<${Section} title="Greedy's guarantee">
    <p><b>It does not hold.</b> Here a seed can add more for having company, so greedy may miss 1 − 1/e of the best.</p>
    ${!wanted && html`<div><${Button} icon=${Search} onClick=${() => setAsked(network.hash)}>Look for a counter-example<//></div>`}
    <${Outcome} of=${search} waiting="Looking for a counter-example…">${told}<//>
  <//>`;
}
