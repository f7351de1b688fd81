// Browsers may refuse storage, or run out of it. Then nothing outlasts the page.
import { addressOf } from "./addresses.js";

// Two sites under one host name share its storage.
const PREFIX = `spider${addressOf("")}.`;

/**
 * @param {string} key
 * @returns {any} null if nothing is stored
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 * @returns {boolean} whether that worked
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export const forget = (key) => remember(key, null);

/** @param {string} start */
export function keysUnder(start) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** @param {(key: string, value: any) => void} listener hears what other tabs store */
export function watchStorage(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && key !== `${PREFIX}theme`)
      listener(key.slice(PREFIX.length), JSON.parse(newValue ?? "null"));
  });
}
