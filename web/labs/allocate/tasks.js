// What the lab asks of the engine: the problem, the worth of a plan, and the optimiser's.
import { useMemo } from "preact/hooks";
import { useAnswer, useOp } from "../../engine/hooks.js";
import { useNetwork } from "../../state/scenario.js";

/** @import { Request } from "../../engine/client.js" */
/** @import { AllocateResult } from "../../generated/operations.js" */
/** @import { Setup } from "./settings.js" */
/** @typedef {ReturnType<typeof useTasks>} Tasks */
/** @typedef {ReturnType<typeof essentials>} Best */

/** The part of the optimiser's result that is shown, and kept with the scenario. @param {AllocateResult} result */
function essentials({ units, value, upperBound, certified, optimal, guarantee, price, answers, lottery, notes }) {
  const kinds = answers?.map(({ kind, value, spent }) => ({ kind, value, spent }));
  return { units, value, upperBound, certified, optimal, guarantee, price, answers: kinds, lottery, notes };
}

/** @param {Setup} setup */
export function useTasks({ settings, requests }) {
  const { budget, method, problem } = settings;
  const network = useNetwork();
  const on = problem === "network" ? {} : { network: null };
  const market = useOp("market", requests.market, on);
  const drawn = market.result ?? market.last;
  const index = useMemo(() => new Map(drawn?.sources.map((name, s) => [name, s])), [drawn]);

  // Tokens on sources that this problem lacks are kept, and count again if those come back.
  const mine = settings.units.filter(([name, count]) => index.has(name) && count > 0);
  const units = Object.fromEntries(mine);
  const costOf = (/** @type {string} */ name) => drawn?.cost[index.get(name) ?? -1] ?? 1;
  const spent = Number(mine.reduce((total, [name, count]) => total + count * costOf(name), 0).toPrecision(12));
  /** Whether the budget and the cap allow one more of the user's units on a source. @param {number} s */
  const fits = (s) => {
    const name = drawn?.sources[s] ?? "";
    return spent + costOf(name) <= budget * (1 + 1e-12) && unitsOn(units, name) < (drawn?.cap[s] ?? 0);
  };
  const full = spent > 0 && !drawn?.sources.some((_, s) => fits(s));
  const yours = useOp("allocation", market.result && { ...requests.risky, units, budget }, on);

  const wanted = settings.revealed || full;
  const request = wanted && /** @type {Request<"allocate">} */ ({ ...requests.risky, budget, method });
  const hasFile = Boolean(requests.market.file ?? requests.market.sourceTable);
  const kept = useAnswer("answer", "allocate", !hasFile && request, essentials);
  const fresh = useOp("allocate", hasFile && request, on);
  const best = /** @type {import("../../engine/hooks.js").Task<Best>} */ (hasFile ? fresh : kept);

  const rival = { best: best.result?.units, plain: best.result?.price?.[0].units ?? best.result?.units }[settings.view];
  const theirs = useOp("allocation", market.result && rival && { ...requests.risky, units: rival }, on);
  const view = !wanted ? "you" : settings.view === "plain" && settings.robust === "none" ? "best" : settings.view;
  const shown = view === "you" ? { units, task: yours } : { units: rival ?? {}, task: theirs };
  /** What a source or customer is called. @param {string} id */
  const nameOf = (id) => (problem === "network" && network.name(network.find(id))) || id;
  return { nameOf, market, drawn, index, units, spent, fits, wanted, yours, best, view, shown };
}

/** @param {Record<string, number>} units @param {string} source which may be any text, "constructor" too */
export const unitsOn = (units, source) => (Object.hasOwn(units, source) ? units[source] : 0);
