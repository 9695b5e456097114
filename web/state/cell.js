import { useLayoutEffect, useReducer } from "preact/hooks";

/**
 * @template T
 * @typedef {{ get: () => T, set: (value: T) => void, subscribe: (listener: () => void) => () => void }} Cell
 */

/** A value that can be watched. @template T @param {T} value @returns {Cell<T>} */
export function cell(value) {
  /** @type {Set<() => void>} */
  const listeners = new Set();
  return {
    get: () => value,
    set(next) {
      if (next === value) return;
      value = next;
      for (const listener of [...listeners]) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** Returns a cell's value, and renders again when it changes. @template T @param {Cell<T>} source */
export function useCell(source) {
  const [, refresh] = useReducer((count) => count + 1, 0);
  const value = source.get();
  useLayoutEffect(() => {
    if (source.get() !== value) refresh(null);
    return source.subscribe(() => refresh(null));
  }, [source]);
  return value;
}
