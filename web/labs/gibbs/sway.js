// Hold a few variables up, so that as many others as possible follow.
import { NetworkView } from "../../canvas/network-view.js";
import { leaning } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { BudgetSection, CHOSEN, paintChosen, Spent, Standing, useChallenge } from "../../ui/challenge.js";
import { count, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Notes, Stat } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { HELD, leaningLegend, ModelSections, NoGraph, paintHeld } from "./model.js";

/** @param {import("./model.js").TopicProps} props */
export function Sway({ model, topics }) {
  const { network, bind, held } = model;
  const up = model.ising ? "up" : "in their last state";
  /** @param {string} id */
  const exists = (id) => !network || (network.find(id) >= 0 && !held.includes(network.find(id)));
  const sway = useChallenge("sway", model.request, {
    mine: bind("swayed"),
    budget: bind("k"),
    nouns: ["variable", "variables"],
    exists,
    ...model.on,
  });
  const chances = useSteady(sway.scored, model.subject)?.chances;

  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => chances && leaning(chances[v]),
    label: (v) => `${network?.name(v)}${chances ? `: ${percent(chances[v])}` : ""}`,
    over(scene) {
      paintHeld(scene, model);
      paintChosen(scene, scene.network.findAll(sway.chosen));
    },
  };
  /** @param {number} v */
  function onNode(v) {
    if (held.includes(v)) notify(`${network?.name(v)} is held fixed already.`);
    else if (network) sway.toggle(network.ids[v]);
  }
  /** @param {import("../../engine/client.js").Result<"sway">} result */
  const told = ({ after, before, chosen, notes }) =>
    html`<${Stat} value=${number(after)}>of ${count(model.variables, "variable")} are ${up}, on average.${chosen.length > 0 && ` Without your help it would be ${number(before)}.`}<//>
      <${Notes} notes=${notes} />`;
  const legend = [...leaningLegend(model), { label: "Held by you", node: CHOSEN }, held.length > 0 && HELD];

  return html`<${Workspace} question="Which few variables can sway all the rest?" hint=${`Tap variables to hold them ${up}, and their neighbours follow.`}
      tools=${html`${topics}<${Spent} of=${sway} />`} controls=${html`<${BudgetSection} of=${sway} label="Variables to hold" /><${ModelSections} model=${model} />`}
      results=${html`<${Standing} of=${sway} typed=${!network} measure=${`How many more are ${up}, counting the held ones.`}>${told}<//>`}
      legend=${html`<${Legend} items=${legend} />`}>
    ${
      network
        ? html`<${NetworkView} network=${network} look=${look} onNode=${onNode} describe=${(/** @type {number} */ v) => chances && `${percent(chances[v], 1)} ${model.sides[1].toLowerCase()}.`} />`
        : html`<${NoGraph} model=${model} />`
    }
  <//>`;
}
