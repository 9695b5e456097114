// Small facts about this browser or tab. A browser may forbid their storage; they are then forgotten on reload.

/** @param {"localStorage" | "sessionStorage"} area */
const preferencesIn = (area) => ({
  /** @param {string} key */
  get(key) {
    try {
      return window[area].getItem(`cascadelab.${key}`);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string | null} value */
  set(key, value) {
    try {
      if (value === null) window[area].removeItem(`cascadelab.${key}`);
      else window[area].setItem(`cascadelab.${key}`, value);
    } catch {}
  },
});

export const browserPreferences = preferencesIn("localStorage");
export const tabPreferences = preferencesIn("sessionStorage");
