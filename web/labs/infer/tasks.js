// The lab's settings, and what it asks of the engine.
import { useMemo } from "preact/hooks";
import { isLarge } from "../../canvas/network-view.js";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { useDerived } from "../../state/derived.js";
import { attachFile, useFile } from "../../state/open.js";
import { labsWith, useLab, useNetwork, useScenario } from "../../state/scenario.js";

/** @import { LoadedFile } from "../../ui/files.js" */
/** @typedef {ReturnType<typeof useInference>} Tasks */

const [CASCADES, TRUTH] = ["infer.cascades", "infer.truth"];

/** @type {Record<string, { label: string, short: string, color: string, about: string }>} */
export const METHODS = {
  dyference: {
    label: "After DYFERENCE",
    short: "DYFERENCE",
    color: "series1",
    about: "Samples networks and trees, and also learns from who stayed healthy.",
  },
  netinf: { label: "NetInf", short: "NetInf", color: "series2", about: "Greedily adds the link that explains most." },
  netrate: { label: "NetRate", short: "NetRate", color: "series3", about: "Fits a rate to every pair of nodes." },
  plain: {
    label: "Edge mixture alone",
    short: "Mixture",
    color: "series6",
    about: "Samples trees from the edge mixture and the delays, as in the paper.",
  },
};

/** A chance at which cascades neither die at once nor take everyone. @param {import("../../state/network.js").Network} network */
function usualChance(network) {
  const onward = network.degree.reduce((sum, d) => sum + d * (d - 1), 0) / (network.edges * (network.directed ? 4 : 2)) || 1;
  return Math.max(0.001, Number(Math.min(0.5, (isLarge(network) ? 0.6 : network.nodes > 150 ? 1 : 1.4) / onward).toPrecision(2)));
}

export function useInference() {
  const network = useNetwork();
  const { rng } = useScenario();
  const [ownFile, ownTruth] = [useFile(CASCADES), useFile(TRUTH)];
  const [settings, set] = useLab({
    count: Math.min(2000, Math.max(40, 10 * Math.ceil(network.nodes / 7))),
    chance: useMemo(() => usualChance(network), [network.hash]),
    delay: "exponential",
    change: 0.3,
    run: 0,
    revealed: false,
    view: "rounds",
    method: "dyference",
    edges: 0,
    rounds: 20,
    windows: 10,
    horizon: 0,
    dates: "",
    directed: true,
    links: /** @type {[string, string][]} */ ([]),
    budget: 8,
  });
  const { count, chance, delay, change, run: luck, method, edges, rounds, windows, horizon, dates, directed, view } = settings;
  const online = view === "time";
  const planting = { count: online ? count * windows : count, change: online ? change : 0, chance, delay, run: luck, rng };
  const reading = { dates: dates || undefined, directed };
  const input = { ...(ownFile ? { file: ownFile, truth: ownTruth, ...reading, horizon, rng } : planting), rounds };
  useDerived({ dates: dates || null });
  const on = ownFile ? { network: null } : {};
  const request = { ...input, method, edges: edges || undefined, trace: true };
  // While the user draws, the method is needed only to place the nodes of a file.
  const whole = useOp("infer", !online && (view !== "draw" || Boolean(ownFile)) && request, on);
  const overTime = useOp("inferonline", online && { ...request, windows }, on);
  // Made-up cascades number the nodes as the hidden network does, so its own drawing serves.
  const nodes = ownFile ? (whole.result?.trace?.drawing ?? overTime.result?.drawing) : network;
  const hasTruth = Boolean(!ownFile || ownTruth);

  return {
    settings,
    set,
    online,
    ownFile,
    ownTruth,
    planting,
    input,
    on,
    nodes,
    /** Views keep their camera while this stays the same. */
    place: `inferred ${ownFile ? `${nodes?.ids.length} ${nodes?.x[0]}` : network.frame}`,
    whole: whole.result,
    overTime: overTime.result,
    task: online ? overTime : whole,
    hasTruth,
    revealed: settings.revealed && hasTruth,
    /** Makes other cascades, with the truth hidden. @param {Partial<typeof settings>} fields @param {string} [merge] */
    remake: (fields, merge) => set({ ...fields, revealed: false }, merge),
    /** Takes the user's cascades and true network, if the engine can read them. With neither, the lab makes its own. @param {LoadedFile} [file] @param {LoadedFile} [truth] */
    async load(file, truth) {
      if (file) await run("cascades", { file, truth, ...reading });
      if (file !== ownFile)
        await attachFile(CASCADES, file ?? null, { labs: labsWith({ ...settings, horizon: 0, links: [], revealed: false }) });
      if (truth || ownTruth) await attachFile(TRUTH, truth ?? null);
    },
  };
}
