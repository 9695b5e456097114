// Local search by hand: a few flips of a random assignment, to mend the most clauses.
import { NetworkView } from "../../canvas/network-view.js";
import { EDGE } from "../../canvas/scene.js";
import { useSteady } from "../../messages/parts.js";
import { BudgetSection, CHOSEN, paintChosen, Spent, Standing, upTo, useChallenge } from "../../ui/challenge.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Outcome, Stat } from "../../ui/results.js";
import { Blank } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { CLAUSES, FAILS, HOLDS, VALUES } from "./drawing.js";
import { FormulaSection } from "./formula.js";

/** A ring would be taken for a flip. */
const BARE = VALUES.map((style) => ({ ...style, ring: false }));
const SOLE = { color: "ink", width: 1.3, dash: [5, 3] };
const WANTED = { color: "bad", width: 2 };

/** @param {import("../../engine/client.js").Result<"mend">} result */
const told = ({ after, before, chosen, clauses }) =>
  html`<${Stat} value=${number(after)}>of ${count(clauses, "clause")} ${after === 1 ? "is" : "are"} violated.${chosen.length > 0 && ` Before your flips it was ${number(before)}.`}<//>`;

/** @param {import("./formula.js").TopicProps} props */
export function Mend({ formula, topics }) {
  const { drawing, reading, request, bind, variables } = formula;
  const mend = useChallenge("mend", variables !== undefined && request, {
    mine: bind("flipped"),
    budget: bind("k"),
    nouns: ["flip", "flips"],
    exists: upTo(variables ?? 0),
    network: null,
  });
  const result = useSteady(mend.scored, drawing);
  const legend = [
    { label: "True", node: BARE[HOLDS] },
    { label: "False", node: BARE[FAILS] },
    { label: "Flipped", node: CHOSEN },
    CLAUSES[HOLDS],
    CLAUSES[FAILS],
    { label: "A flip mends it", edge: WANTED },
    { label: "A flip breaks it", edge: SOLE },
  ];
  return html`<${Workspace} question="How many clauses can a few flips mend?" hint="The variables start at random. Tap some to flip them, and mind what each one holds up alone."
      tools=${html`${topics}<${Spent} of=${mend} />`} controls=${html`<${BudgetSection} of=${mend} label="Flips" /><${FormulaSection} formula=${formula} />`}
      results=${html`<${Standing} of=${mend} typed=${!drawing && !reading.running} measure="Clauses mended, less those broken.">${told}<//>`}
      legend=${drawing && html`<${Legend} items=${legend} />`}>
    ${
      drawing
        ? html`<${Assignment} drawing=${drawing} result=${result} mend=${mend} />`
        : html`<${Blank}>${reading.running || reading.error ? html`<${Outcome} of=${reading}>${() => null}<//>` : "This formula is too large to draw. Type the numbers of the variables to flip under Your choice."}<//>`
    }
  <//>`;
}

/** @param {{ drawing: import("./drawing.js").Drawing, result?: import("../../engine/client.js").Result<"mend">, mend: import("../../ui/challenge.js").Challenge<"mend"> }} props */
function Assignment({ drawing: { network, variables, clauseText }, result, mend }) {
  const { values = [], holds = [], stakes = [] } = result ?? {};
  /** @param {number} v @param {number} stake */
  const clausesAt = (v, stake) => network.edgesAt(v).filter((e) => stakes[e] === stake).length;
  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => (v < variables ? BARE[values[v] ?? 0] : CLAUSES[holds[v - variables] ?? 0].node),
    edge: (e) => [EDGE.faded, WANTED, SOLE][stakes[e] ?? 0],
    label: (v) => (v < variables ? network.name(v) : ""),
    over: (scene) => paintChosen(scene, network.findAll(mend.chosen)),
  };
  /** @param {number} v */
  const describe = (v) =>
    v < variables
      ? `${values[v] === HOLDS ? "True" : "False"}. A flip mends ${count(clausesAt(v, HOLDS), "clause")} and breaks ${number(clausesAt(v, FAILS))}.`
      : `${clauseText(v)}. ${CLAUSES[holds[v - variables] ?? 0].label}.`;
  return html`<${NetworkView} network=${network} look=${look} describe=${describe} label="Variables and clauses"
    onNode=${(/** @type {number} */ v) => v < variables && mend.toggle(String(v + 1))} />`;
}
