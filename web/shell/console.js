// `window.cascadelab`, for the console and for scripts. docs/scripting.md describes it.
import { run } from "../engine/client.js";
import { upgradeEngine } from "../engine/pool.js";
import { saveNow } from "../state/library.js";
import { openFile } from "../state/open.js";
import { work } from "../state/scenario.js";

/** @import { Op, Request, RunOptions } from "../engine/client.js" */

/** @param {Promise<void>} ready */
export function makeConsole(ready) {
  return {
    ready,

    /** @param {string} name @param {string | Uint8Array | ArrayBuffer} data @param {Request<"open"> & Record<string, any>} [fields] */
    async open(name, data, { model, weights, scale, tryChance, ...reading } = {}) {
      await ready;
      const spreading = Object.entries({ model, weights: weights?.toString(), scale, tryChance, rng: reading.rng });
      const info = await openFile(
        { name, data },
        reading,
        Object.fromEntries(spreading.filter(([, value]) => value !== undefined)),
      );
      await saveNow();
      return info;
    },

    /** @template {Op} O @param {O} op @param {Request<O>} [request] @param {Pick<RunOptions, "onProgress" | "signal">} [options] */
    async run(op, request = /** @type {Request<O>} */ ({}), { onProgress, signal } = {}) {
      await ready;
      upgradeEngine();
      return run(op, request, { network: work.get().network, plain: true, onProgress, signal });
    },
  };
}
