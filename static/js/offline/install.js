import { addressOf } from "../shared/addresses.js";
import { recall, remember } from "../shared/storage.js";

/** A class opens its first pages together, and must have its boards before anyone fetches an offline copy. */
const [SOONEST_MS, LATEST_MS] = [5000, 25_000];

/** Have the service worker keep the board, where there can be one: on HTTPS and localhost. */
export function keepBoardOffline() {
  if (!navigator.serviceWorker) return;
  // The time is stored, so that going from page to page does not put it off.
  const dueAt = recall("offline-copy") ?? Date.now() + SOONEST_MS + Math.random() * (LATEST_MS - SOONEST_MS);
  remember("offline-copy", dueAt);
  // A timer's delay wraps round at 32 bits, so a time of weeks ago could put it off for days.
  const wait = Math.min(Math.max(0, dueAt - Date.now()), LATEST_MS);
  setTimeout(() => navigator.serviceWorker.register(addressOf("/service-worker.js")).catch(() => {}), wait);
}
