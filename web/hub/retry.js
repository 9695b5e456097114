// When a whole class sends at once, a busy server may drop connections. So what matters is tried again.

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

/**
 * Repeats a request for as long as it fails with an error that is `passing`. The pauses grow, and are drawn at
 * random so that a class does not return all at once. The request must do no harm if it arrives twice.
 * @template T
 * @param {() => Promise<T>} request
 * @param {number} seconds after which it gives up
 * @param {(error: Error) => unknown} [onRetry]
 * @returns {Promise<T>}
 */
export async function insist(request, seconds, onRetry) {
  const end = Date.now() + 1000 * seconds;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      return await request();
    } catch (/** @type {any} */ error) {
      if (!error.passing || Date.now() > end) throw error;
      onRetry?.(error);
    }
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}
