// A cut by hand: choose a few nodes that a walk seldom leaves.
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { NetworkSection } from "../../network/sections.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { BudgetSection, Spent, Standing, useChallenge } from "../../ui/challenge.js";
import { Toggle } from "../../ui/controls.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Facts, Notes, Stat } from "../../ui/results.js";
import { useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { CUT } from "./common.js";

const INSIDE = { fill: "you", least: 3, layer: 1 };

/** @param {import("../../engine/client.js").Result<"side">} result */
const told = ({ score, cut, volume, chosen, notes }) =>
  html`${
    chosen.length === 0
      ? html`<p>Tap nodes to put them on your side. Its conductance is the share of a walk’s steps that leave the lighter side.</p>`
      : html`<${Stat} value=${number(score)}>is your cut’s conductance: the share of a walk’s steps that leave the lighter side.<//>
        <${Facts} rows=${[["Cut", number(cut)], ["Degrees on your side", number(volume)]]} />`
  }
    <${Notes} notes=${notes} />`;

/** @param {import("../../ui/topics.js").TopicProps} props */
export function Cut({ topics }) {
  const [network, { rng }] = [useNetwork(), useScenario()];
  const [{ unweighted }, , bind] = useSettings({ side: /** @type {string[]} */ ([]), sideSize: 8, unweighted: false });
  const outside = new Set(useOp("side", { unweighted, k: 0 }).last?.outside);
  const cut = useChallenge(
    "side",
    { unweighted, rng },
    {
      mine: bind("side"),
      budget: bind("sideSize"),
      nouns: ["node", "nodes"],
      exists: (id) => network.find(id) >= 0 && !outside.has(network.find(id)),
    },
  );
  const inside = new Set(network.findAll(cut.chosen));
  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => (inside.has(v) ? INSIDE : outside.has(v) ? NODE.faded : undefined),
    edge: (e) => (inside.has(network.from[e]) !== inside.has(network.to[e]) ? CUT : undefined),
  };
  /** @param {number} v */
  const onNode = (v) =>
    outside.has(v) ? notify(`${network.name(v)} was left out, with its small component.`) : cut.toggle(network.ids[v]);
  const controls = html`<${NetworkSection} />
    <${BudgetSection} of=${cut} label="Most nodes on your side" max=${30}>
      ${network.info.weighted && html`<${Toggle} label="Ignore the weights" ...${bind("unweighted")} />`}
    <//>`;
  return html`<${Workspace} question="Which few nodes keep most to themselves?" hint="Tap nodes to cut them off from the rest. Cut few edges, and keep many inside."
      tools=${html`${topics}<${Spent} of=${cut} />`} controls=${controls} results=${html`<${Standing} of=${cut} measure="Conductance: less is better.">${told}<//>`}
      legend=${html`<${Legend} items=${[{ label: "Your side", node: INSIDE }, { label: "Cut", edge: CUT }]} />`}>
    <${NetworkView} look=${look} onNode=${onNode} describe=${(/** @type {number} */ v) => (inside.has(v) ? "On your side." : "")} />
  <//>`;
}
