// A choice among the leaves of a tree that only the engine can read.
import { useOp } from "../../engine/hooks.js";
import { useChallenge } from "../../ui/challenge.js";

/** @import { Bound } from "../../ui/challenge.js" */

/**
 * Like `useChallenge`, but the tree is read first, so that leaves chosen in an earlier one are left out.
 * @template {"witnesses" | "rogues"} O
 * @param {O} op @param {import("../../engine/client.js").Request<O>} request @param {Bound} mine @param {Bound} budget
 */
export function useLeafChallenge(op, request, mine, budget) {
  const reading = useOp(op, { ...request, k: 0 }, { network: null });
  const challenge = useChallenge(op, reading.result && request, {
    mine,
    budget,
    nouns: ["leaf", "leaves"],
    exists: (name) => Boolean(reading.last?.tree?.names.includes(name)),
    network: null,
  });
  return reading.result ? challenge : { ...challenge, scored: { ...reading, last: reading.last && challenge.scored.last } };
}
