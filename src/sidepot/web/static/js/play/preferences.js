// Choices kept in this browser.
const KEY = "sidepot.preferences.v1";
const DEFAULTS = { speed: "relaxed", inBlinds: false, muted: false, coach: true };

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export const preferences = { ...DEFAULTS, ...load() };

export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Storage is off or full: the choice lasts until the page closes.
  }
}
