import { Problem, api, pause } from "./api.js";
import { withKey } from "./repeating.js";
import { forget, recall, remember } from "./storage.js";

const LEASE_MS = 5000;

/** @returns {string | null} The id of the player whom this browser last was. Earlier releases stored `true` for it. */
export const storedPlayer = () => (typeof recall("player") === "string" ? recall("player") : null);

/**
 * The browser's player, made a guest if there is none. Tabs take turns, or two new ones would make two.
 * @param {Record<string, string>} [headers]
 */
export async function ensurePlayer(headers) {
  const ask = () => withKey("guest", (key) => api("POST", "/api/v1/session/guest", { headers, key }));
  try {
    return await navigator.locks.request("spider.guest", ask);
  } catch (error) {
    if (error instanceof Problem) throw error;
    return underLease(ask);
  }
}

/**
 * Browsers offer locks only on HTTPS and localhost. Elsewhere a note in storage does nearly as well.
 * @template T
 * @param {() => Promise<T>} ask
 */
async function underLease(ask) {
  while (Math.abs(Date.now() - (recall("guest-lease") ?? 0)) < LEASE_MS) await pause(50);
  remember("guest-lease", Date.now());
  try {
    return await ask();
  } finally {
    forget("guest-lease");
  }
}
