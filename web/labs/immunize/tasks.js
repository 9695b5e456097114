// All that the lab asks of the engine, but for the game and the chart against budget.
import { useMemo } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { spreadingOf, useNetwork, useScenario } from "../../state/scenario.js";
import { baselinesOf } from "./settings.js";

/** @import { Move, Settings, Unit } from "./settings.js" */

/** A plan as the fields of a request. @param {Unit} unit @param {Move[]} plan */
function fieldsOf(unit, plan) {
  if (unit === "nodes") return { nodes: plan.map(([node]) => node) };
  if (unit === "doses") return { doses: plan.map(([node, share]) => ({ node, share: Number(share) })) };
  return { arcs: plan.map(([from, to, share]) => ({ from, to: String(to), share })) };
}

/** A budget as a request has it. @param {Unit} unit @param {number} budget */
export const amountOf = (unit, budget) => (unit === "arcs" ? `${budget}%` : budget);

/** @param {Settings} settings */
export function useTasks({ unit, against, k, seeds, plan, budget, view, method, whose, revealed }) {
  const network = useNetwork();
  // The plan is all the defence there is: what other labs immunized or cut is left out.
  const { immunized: _, cut: __, ...spreading } = spreadingOf(useScenario());
  const ready = network.nodes > 0 && (against !== "known" || seeds.length > 0);
  const threat = { ...spreading, against, ...(against === "known" ? { seeds } : { k }) };
  const problem = { ...threat, unit, budget: amountOf(unit, budget) };
  const own = useMemo(() => fieldsOf(unit, plan), [unit, plan]);

  const bare = useOp("attack", ready && { ...threat, unit: "nodes", drawing: true });
  const answered = useOp("attack", ready && plan.length > 0 && { ...problem, ...own, drawing: true });
  const mine = plan.length > 0 ? { ...answered, last: answered.last ?? bare.result } : bare;
  const purse = plan.length > 0 ? (answered.result ?? answered.last) : undefined;
  const spent = purse?.unit === unit && purse.spent >= 0.99 * purse.budget;

  const showsRival = view === "rival" || (view === "replay" && whose !== "you");
  const comparing = ready && view !== "game" && (revealed || spent || showsRival);
  const best = useOp("immunize", comparing && { ...problem, drawing: true });
  const baseline = useOp("immunize", ready && showsRival && method !== "best" && { ...problem, method, drawing: true });
  const others = useOp("defences", comparing && best.result && { ...problem, methods: baselinesOf(unit) });
  const rival = method === "best" ? best : baseline;
  return { ready, threat, problem, own, bare, mine, purse, spent, comparing, showsRival, best, rival, others };
}

/** @typedef {ReturnType<typeof useTasks>} Tasks */
