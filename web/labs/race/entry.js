// The user's own entry in the race: those seeds on the stage beside a method's, and their score.
import { Eraser } from "lucide-static";
import { choicesLook } from "../../canvas/cascade.js";
import { EDGE, NODE } from "../../canvas/scene.js";
import { PICK, toggleIn } from "../../greedy/contest.js";
import { METHODS } from "../../network/models.js";
import { change, useNetwork, useScenario } from "../../state/scenario.js";
import { IconButton } from "../../ui/buttons.js";
import { Section } from "../../ui/controls.js";
import { margin, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Tokens } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Outcome, Stat } from "../../ui/results.js";

/** @import { RaceAttempt, RaceEntry, RaceResult } from "../../generated/operations.js" */

const BOTH = { ...PICK.rival, ring: "active" };

/** @param {RaceAttempt} yours @param {RaceEntry | undefined} top */
function verdictOf({ allowed, mean, interval }, top) {
  if (!allowed) return "You are over the budget, so this does not count.";
  if (!top) return "";
  const name = METHODS[top.method];
  if (interval[0] > top.interval[1] + 1e-9) return `You beat ${name} by ${number(mean - top.mean)}!`;
  if (interval[1] < top.interval[0] - 1e-9) return `${name} is ahead by ${number(top.mean - mean)}.`;
  return mean === top.mean ? `You match ${name}.` : `You and ${name} are too close to call.`;
}

/**
 * @param {import("./lab.js").PageProps["yours"]} task
 * @param {number | undefined} k unless seeds have costs
 * @param {RaceEntry | undefined} shown the method on the stage
 * @param {RaceEntry | undefined} top the winner
 */
export function useEntry(task, k, shown, top) {
  const network = useNetwork();
  const { seeds, immunized, cut } = useScenario();
  const [own, theirs] = [choicesLook(network, { seeds, immunized, cut }), new Set(network.findAll(shown?.seeds ?? []))];
  /** @param {number} v */
  const node = (v) => (theirs.has(v) ? (own.node(v) ? BOTH : PICK.rival) : own.node(v));

  /** @param {number} v */
  function toggle(v) {
    const id = network.ids[v];
    if (immunized.includes(id)) notify(`${network.name(v)} is immunized, and cannot be a seed.`);
    else toggleIn(seeds, id, k ?? Infinity, "seed", (next) => change({ seeds: next }));
  }

  /** @param {RaceResult} result */
  const told = ({ yours, runs, values, cap }) =>
    yours &&
    html`<${Stat} value=${number(yours.mean)}>${values || cap ? "in worth" : "reached"}${runs > 0 && ` on average (${margin(yours)})`}<//>
      <p data-testid="verdict"><b>${verdictOf(yours, top)}</b></p>`;
  const purse =
    k === undefined
      ? { label: "spent", used: task.last?.yours?.spent ?? 0, total: task.last?.budget ?? 0 }
      : { unit: "seed", used: seeds.length, total: k };
  return {
    toggle,
    describe: (/** @type {number} */ v) => (task.last?.costs ? `As a seed it costs ${number(task.last.costs[v])}.` : ""),
    look: { ...own, node },
    tokens: html`<${Tokens} ...${purse} node=${NODE.seed} />
      <${IconButton} icon=${Eraser} label="Clear your seeds" disabled=${seeds.length === 0} onClick=${() => change({ seeds: [] })} />`,
    section: seeds.length > 0 && html`<${Section} title="Your seeds"><${Outcome} of=${task}>${told}<//><//>`,
    legend: [
      { label: "Your seed", node: NODE.seed },
      shown && { label: `Seed of ${METHODS[shown.method]}`, node: PICK.rival },
      shown?.seeds.some((id) => seeds.includes(id)) && { label: "Both", node: BOTH },
      immunized.length > 0 && { label: "Immunized", node: NODE.immune },
      cut.length > 0 && { label: "Cut", edge: EDGE.cut },
    ],
  };
}
