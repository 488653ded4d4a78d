// What this browser remembers. Where it may not, the page works on without.

export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`scoredle.v1.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`scoredle.v1.${key}`, JSON.stringify(value));
  } catch {
    // Private windows may refuse.
  }
}

export function forgetAll() {
  try {
    Object.keys(localStorage).forEach((key) => key.startsWith("scoredle.") && localStorage.removeItem(key));
  } catch {
    // Then nothing was remembered either.
  }
}
