/**
 * Returns a function that gives the `value` and `onChange` of a control for one field of a lab's state.
 * @template {Record<string, any>} S
 * @param {S} settings
 * @param {(fields: Partial<S>, merge?: string) => void} set how a change is made, unless the call names another way
 */
export const binder =
  (settings, set) =>
  (/** @type {keyof S} */ name, change = set) => ({
    value: settings[name],
    onChange: (/** @type {unknown} */ value, /** @type {string} */ merge) =>
      change(/** @type {Partial<S>} */ ({ [name]: value }), merge),
  });
