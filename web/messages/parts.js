// Hooks that the message-passing labs share.
import { useEffect, useRef, useState } from "preact/hooks";

/** @import { Task } from "../engine/hooks.js" */

/**
 * A task's result, or while it runs the last one about the same subject, so that the stage does not blink under a slider.
 * @template R @param {Task<R>} task @param {unknown} subject
 */
export function useSteady(task, subject) {
  const kept = useRef({ subject, result: task.result });
  if (!task.running || kept.current.subject !== subject) kept.current = { subject, result: task.result };
  return kept.current.result;
}

const REST_MS = 250;

/**
 * Whether some settings have stopped changing: a slow chart waits for that, and does not start afresh at each move of a slider.
 * @param {unknown} settings plain JSON
 */
export function useRested(settings) {
  const key = JSON.stringify(settings);
  const [rested, setRested] = useState(key);
  useEffect(() => {
    const timer = setTimeout(() => setRested(key), REST_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return rested === key;
}

/** A task that counts as running until its settings have rested. @template R @param {Task<R>} task @param {boolean} rested @returns {Task<R>} */
export const awaiting = (task, rested) => (rested ? task : { ...task, running: true });
