// The lab's settings, and what it asks of the engine.
import { isLarge } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { useDerived } from "../../state/derived.js";
import { useFile } from "../../state/open.js";
import { useLab, useNetwork, useScenario } from "../../state/scenario.js";

/** @typedef {ReturnType<typeof useGraphTest>} Tasks */

export const NULL_FILE = "graphtest.null";

/** @type {Record<string, { label: string, means: [one: string, many: string], large: boolean }>} */
export const STATISTICS = {
  edges: { label: "Edges within", means: ["edge of B joins two infected", "edges of B join two infected"], large: true },
  radius: {
    label: "Radius",
    means: ["step on B reaches all the infected from the best centre", "steps on B reach all the infected from the best centre"],
    large: false,
  },
  steiner: {
    label: "Tree weight",
    means: ["step on B joins all the infected", "steps on B join all the infected"],
    large: false,
  },
};

/** What each method draws. @type {Record<string, { one: string, legend: string }>} */
export const DRAWS = {
  exact: { one: "possible set", legend: "Shuffled" },
  permutation: { one: "shuffle", legend: "Shuffled" },
  simulation: { one: "simulated outbreak", legend: "Simulated on A" },
};

export function useGraphTest() {
  const network = useNetwork();
  const { rng } = useScenario();
  const file = useFile(NULL_FILE);
  const [settings, set] = useLab({
    rival: isLarge(network) ? "empty" : "shuffled",
    nullNetwork: "",
    pad: false,
    beta: 20,
    cases: Math.min(100, Math.ceil(0.3 * network.nodes)),
    silent: Math.min(20, Math.floor(0.1 * network.nodes)),
    run: 2,
    revealed: false,
    own: false,
    infected: /** @type {string[]} */ ([]),
    censored: /** @type {string[]} */ ([]),
    statistic: "edges",
    conditional: false,
    runs: 999,
    alpha: 0.05,
    betaLow: 0,
    betaHigh: 1e6,
  });
  const { own, beta, cases, silent, run, pad, nullNetwork, statistic, conditional, runs, alpha, betaLow, betaHigh } = settings;
  const pair = { ...(file ? { null: file } : nullNetwork ? { nullNetwork } : { rival: settings.rival }), pad, rng };
  useDerived({ rival: file || nullNetwork ? null : settings.rival });
  const rival = useOp("nullgraph", pair);
  const snapshot = useOp("snapshot", !own && { ...pair, beta, cases, silent, run });
  const { infected = [], censored = [] } = own ? settings : (snapshot.result ?? {});
  const request = infected.length > 0 && { ...pair, infected, censored, statistic, conditional, runs, alpha, betaLow, betaHigh };
  const test = useOp("graphtest", request && { ...request, trace: true });
  return {
    settings,
    set,
    file,
    rival,
    snapshot,
    infected,
    censored,
    request,
    test,
    contrast: useOp("contrast", request && statistic === "edges" && { ...pair, infected }),
    truth: settings.revealed ? snapshot.result : undefined,
    /** Goes back to an outbreak made by the lab, with its truth hidden. @param {Partial<typeof settings>} fields @param {string} [merge] */
    remake: (fields, merge) => set({ ...fields, own: false, revealed: false, infected: [], censored: [] }, merge),
  };
}
