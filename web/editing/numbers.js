// The attributes and exact weights of the open network, and numbers as people type them.
import { useMemo } from "preact/hooks";
import { useOp } from "../engine/hooks.js";
import { useNetwork } from "../state/scenario.js";

/** @import { EditNumbers } from "../generated/operations.js" */
/** `values` is absent while no node has one, and NaN where a node has none. @typedef {{ name: string, values?: Float64Array }} Attribute */
/** The first attribute is always the threshold. @typedef {{ attributes: Attribute[], weight?: ArrayLike<number> }} Numbers */

/** By a network's stored bytes. @type {WeakMap<Uint8Array, EditNumbers>} */
const fetched = new WeakMap();

/** An edited network brings its numbers; for any other they are fetched by an empty edit. @returns {Numbers} */
export function useNumbers() {
  const network = useNetwork();
  const known = /** @type {{ numbers?: EditNumbers }} */ (network).numbers ?? fetched.get(network.data);
  const { result } = useOp("edit", !known && {});
  if (result) fetched.set(network.data, result.numbers);
  const numbers = known ?? result?.numbers;
  return useMemo(() => {
    const all = numbers?.attributes.map(({ name, values }) => ({ name, values: new Float64Array(values.buffer) })) ?? [];
    const threshold = all.find(({ name }) => name.toLowerCase() === "threshold");
    return {
      attributes: [threshold ?? { name: "threshold" }, ...all.filter((each) => each !== threshold)],
      weight: numbers?.weight.length ? new Float64Array(numbers.weight.buffer) : undefined,
    };
  }, [numbers]);
}

/** A number as it is edited; a missing one is empty. @param {number | undefined} value */
export const textOf = (value, digits = 15) =>
  value === undefined || Number.isNaN(value) ? "" : String(Number(value.toPrecision(digits)));

/** Reads "0.25", "0,25", "25%" or "1,000". Anything else is NaN. @param {string} text */
export function numberIn(text) {
  const bare = text.trim().replace(/\s*%$/, "").replace("−", "-");
  const plain = /^-?[1-9]\d{0,2}(,\d{3})+$/.test(bare) ? bare.replaceAll(",", "") : bare.replace(",", ".");
  const value = plain === "" ? Number.NaN : Number(plain) / (text.includes("%") ? 100 : 1);
  return Number.isFinite(value) ? value : Number.NaN;
}
