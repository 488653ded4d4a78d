// @ts-check
// What this browser remembers. Where it may not, it lasts as long as the page.

const PREFIX = "scoredle.v1.";
const unstored = new Map();

/** @param {"localStorage" | "sessionStorage"} name */
const memory = (name) => ({
  recall(key, /** @type {any} */ fallback = undefined) {
    try {
      return JSON.parse(unstored.get(key) ?? window[name].getItem(PREFIX + key)) ?? fallback;
    } catch {
      return fallback;
    }
  },
  remember(key, value) {
    try {
      if (value === null) window[name].removeItem(PREFIX + key);
      else window[name].setItem(PREFIX + key, JSON.stringify(value));
      unstored.delete(key);
    } catch {
      unstored.set(key, JSON.stringify(value));
    }
  },
  forget() {
    unstored.clear();
    try {
      Object.keys(window[name]).forEach((key) => key.startsWith("scoredle.") && window[name].removeItem(key));
    } catch {
      // Then nothing was stored either.
    }
  },
});

export const browser = memory("localStorage");
export const tab = memory("sessionStorage");
export const { recall, remember } = browser;
