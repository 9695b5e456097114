// The lab's stored settings, and the requests that they stand for.
import { useRef } from "preact/hooks";
import { run } from "../../engine/client.js";
import { usePosed } from "../../state/derived.js";
import { attachFile, useFile } from "../../state/open.js";
import { currentNetwork, labsWith, useLab, useScenario } from "../../state/scenario.js";

/** @import { Request } from "../../engine/client.js" */
/** @import { LoadedFile } from "../../ui/files.js" */

const TABLE = "allocate.table";
const TERMS = "allocate.sources";

const DEFAULTS = {
  /** An example's name, "table" or "network". */
  problem: "campaign",
  sources: 10,
  customers: 30,
  /** Edges for each customer. */
  degree: 3,
  scenarios: 4,
  /** The problem that the table of caps and costs was read for. */
  termsFor: "",
  budget: 5,
  /** 0 for none. */
  cap: 0,
  robust: "none",
  gamma: 4,
  /** The shares that an edge loses, under intervals and to the adversary, unless the table has a column low. */
  slump: 0.4,
  damage: 1,
  hasLow: false,
  method: "best",
  /** The user's tokens, by source. */
  units: /** @type {[string, number][]} */ ([]),
  /** Whose plan the board shows: "you", "best" or "plain". */
  view: "you",
  revealed: false,
};

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {ReturnType<typeof useSettings>} Setup */

/** @param {string} problem */
export const isGenerated = (problem) => problem === "local" || problem === "random";

export function useSettings() {
  const { network, rng, weights, scale, tryChance } = useScenario();
  // Another network starts from the defaults, and whoever brought or has just picked one wants to see it.
  const first = useRef(network.hash);
  const [settings, set] = useLab({
    ...DEFAULTS,
    problem: network.source && network.hash === first.current ? DEFAULTS.problem : "network",
  });
  const [table, terms] = [useFile(TABLE), useFile(TERMS)];
  const { problem, sources, customers, degree, scenarios, robust, gamma } = settings;
  const ownLow = problem === "table" && settings.hasLow;

  const origin = () => {
    if (problem === "table") return { file: table };
    if (problem === "network") return { weights: weights || undefined, scale, tryChance };
    const shape = isGenerated(problem) && { sources, customers, edges: customers * Math.min(degree, sources) };
    return { example: problem, ...shape, scenarios: robust === "scenarios" ? scenarios : 1 };
  };
  const sourceTable = settings.termsFor === problem ? terms : undefined;
  const market = /** @type {Request<"market">} */ ({
    ...origin(),
    sourceTable,
    cap: settings.cap || undefined,
    rng,
    robust: "none",
  });
  const drop = ownLow ? undefined : { intervals: settings.slump, adversary: settings.damage }[robust];
  const risky = /** @type {Request<"market">} */ ({ ...market, robust, drop, gamma: robust === "adversary" ? gamma : undefined });
  usePosed("market", risky);

  return {
    settings,
    set,
    table,
    sourceTable,
    ownLow,
    /** The problem alone, and with what can go wrong. */
    requests: { market, risky },

    /** The engine reads a file before it is kept, so a bad one changes nothing. @param {LoadedFile} file */
    async openTable(file) {
      const { robust, hasLow } = await run("market", { file });
      await attachFile(TABLE, file, {
        labs: labsWith({ ...settings, problem: "table", robust, hasLow, termsFor: "", view: "you" }),
      });
    },

    /** @param {LoadedFile} file */
    async openTerms(file) {
      await run("market", { ...market, sourceTable: file }, { network: problem === "network" ? currentNetwork() : undefined });
      await attachFile(TERMS, file, { labs: labsWith({ ...settings, termsFor: problem }) });
    },
  };
}
