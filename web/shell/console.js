// `window.cascadelab`, for the console and for scripts. docs/scripting.md describes it.
import { run } from "../engine/client.js";
import { isScenarioFile, openScenarioFile } from "../share/files.js";
import { linkTo } from "../share/links.js";
import { saveNow } from "../state/library.js";
import { openFile } from "../state/open.js";
import { work } from "../state/scenario.js";

/** @import { Op, Request, RunOptions } from "../engine/client.js" */

/** @param {Promise<void>} ready */
export function makeConsole(ready) {
  const cascadelab = {
    /** It is replaced when the address changes to another link. */
    ready,

    /** @param {string} name @param {string | Uint8Array | ArrayBuffer} data @param {Request<"open"> & Record<string, any>} [fields] */
    async open(name, data, { model, weights, scale, tryChance, ...reading } = {}) {
      await cascadelab.ready;
      if (isScenarioFile({ name, data })) {
        await openScenarioFile({ name, data });
        return work.get().network.info;
      }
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
      await cascadelab.ready;
      return run(op, request, { network: work.get().network, plain: true, onProgress, signal });
    },

    async link() {
      await cascadelab.ready;
      return linkTo();
    },
  };
  return cascadelab;
}
