// All that the lab asks of the engine.
import { useEffect, useState } from "preact/hooks";
import { useAnswer, useOp } from "../../engine/hooks.js";
import { change, spreadingOf, useDerived, useNetwork, useScenario } from "../../state/scenario.js";

/** As many runs as take about the same time on any network, in round numbers. @param {number} work @param {number} edges @param {number} least */
const runsFor = (work, edges, least) => Math.max(least, Math.min(10_000, Number((work / (edges + 1)).toPrecision(1))));

/** @param {import("../../generated/operations.js").SeedsResult} result */
const answerOf = ({ seeds, certified, proof, partial }) => ({
  seeds,
  certified: Math.floor(1000 * certified) / 1000,
  upper: proof?.upper,
  delta: proof && Number(proof.delta.toPrecision(2)),
  stopped: partial,
});

/** @param {{ k: number, run: number, view: string, epsilon: number }} settings */
export function useTasks({ k: budget, run, view, epsilon }) {
  const scenario = useScenario();
  const { nodes, edges, hash } = useNetwork();
  const { seeds, immunized } = scenario;
  const spreading = spreadingOf(scenario);
  const k = Math.min(budget, nodes - immunized.length);
  const seeded = seeds.length > 0;
  const spent = seeded && seeds.length >= k;

  // While the optimiser chooses for the user, each better answer becomes their seeds. Changing the question ends that.
  const seeding = { ...spreading, k, epsilon: epsilon || undefined };
  const question = JSON.stringify([hash, seeding]);
  const [asked, setAsked] = useState("");
  const choosing = asked === question;

  useDerived({ runs: Math.min(2000, runsFor(3e6, edges, 100)) }); // for scoring an exercise
  const trace = useOp("trace", seeded && view === "one" && { ...spreading, seeds, run });
  const spread = useOp("spread", seeded && { ...spreading, seeds, runs: runsFor(1e8, edges, 200), chances: true });
  const gains = useOp("gains", view === "gains" && { ...spreading, seeds });
  const best = useAnswer("best", "seeds", k > 0 && (spent || choosing) && seeding, answerOf);
  const rivals = spent && !choosing && best.result;
  const compare = useOp("compare", rivals && { ...spreading, seeds, k, best: rivals.seeds, runs: runsFor(1.5e7, edges, 40) });

  const found = (best.result ?? best.partial)?.seeds;
  useEffect(() => {
    if (choosing && found?.length && !sameSeeds(found, seeds)) change({ seeds: found }, "optimiser");
    if (!choosing || !best.running) setAsked("");
  }, [choosing, found?.join(), best.running]);

  function choose() {
    if (best.cancelled || best.error || best.result?.stopped) best.retry();
    setAsked(question);
  }
  return { k, spent, trace, spread, gains, best, compare, choosing, choose };
}

/** @typedef {ReturnType<typeof useTasks>} Tasks */

/** @param {string[]} a @param {string[]} b */
export function sameSeeds(a, b) {
  const inB = new Set(b);
  return a.length === b.length && a.every((id) => inB.has(id));
}
