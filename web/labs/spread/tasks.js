// All that the lab asks of the engine.
import { useOp } from "../../engine/hooks.js";
import { useOptimiser } from "../../network/optimiser.js";
import { runsOn } from "../../network/runs.js";
import { useDerived } from "../../state/derived.js";
import { change, spreadingOf, useNetwork, useScenario } from "../../state/scenario.js";

/** @param {{ k: number, run: number, view: string, epsilon: number }} settings */
export function useTasks({ k: budget, run, view, epsilon }) {
  const scenario = useScenario();
  const { nodes, edges } = useNetwork();
  const { seeds, immunized } = scenario;
  const spreading = spreadingOf(scenario);
  const k = Math.min(budget, nodes - immunized.length);
  const seeded = seeds.length > 0;
  const spent = seeded && seeds.length >= k;

  const trace = useOp("trace", seeded && view === "one" && { ...spreading, seeds, run });
  const spread = useOp("spread", seeded && { ...spreading, seeds, runs: runsOn(edges, 1e8, 200), chances: true });
  const gains = useOp("gains", view === "gains" && { ...spreading, seeds });
  const optimiser = useOptimiser(
    { ...spreading, k, epsilon: epsilon || undefined },
    seeds,
    (ids, merge) => change({ seeds: ids }, merge),
    spent,
  );
  const best = spent && !optimiser.choosing && optimiser.task.result;
  const compare = useOp("compare", best && { ...spreading, seeds, k, best: best.seeds, runs: runsOn(edges, 1.5e7, 40) });
  useDerived({ runs: Math.min(2000, runsOn(edges, 3e6, 100)) }); // for scoring an exercise
  return { k, spent, trace, spread, gains, optimiser, compare };
}

/** @typedef {ReturnType<typeof useTasks>} Tasks */
