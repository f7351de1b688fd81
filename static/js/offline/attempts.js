// Tries at puzzles, kept until the server has them. It rates only a player's first, so sending one twice is safe.
/** @import { Schemas } from "../shared/types.js" */
import { api, asProblem } from "../shared/api.js";
import { ensurePlayer, storedPlayer } from "../shared/player.js";
import { forget, keysUnder, recall, remember } from "../shared/storage.js";
import { TIMEOUT_MS } from "./download.js";

/** @typedef {{puzzle: string, owner: string | null, body: Schemas["Attempt"]}} KeptAttempt */
/** @typedef {"sent" | "offline" | "signed out"} Delivery how the latest attempt fared */

/** @type {Map<string, KeptAttempt>} Those that storage refused. */
const unstored = new Map();
/** @type {((puzzle: string, result: Schemas["AttemptResult"]) => void)[]} */
const listeners = [];
/** @type {Promise<Delivery>} */
let sending = Promise.resolve("sent");

/** @param {(typeof listeners)[number]} listener */
export const onAttemptResult = (listener) => listeners.push(listener);

/** @type {(puzzle: string, body: Schemas["Attempt"]) => void} */
export function keepAttempt(puzzle, body) {
  // The keys' order is that of the tries, whatever the device's clock does.
  const number = Math.max(Date.now(), ...waitingKeys().map((key) => Number(key.split(".")[1]) + 1));
  const [key, attempt] = [`attempt.${number}.${puzzle}`, { puzzle, owner: storedPlayer(), body }];
  if (!remember(key, attempt)) unstored.set(key, attempt);
}

export const waitingPuzzles = () => waitingKeys().map((key) => key.split(".")[2]);

export const deliverAttempts = () => (sending = sending.then(sendAll));

const waitingKeys = () => [...keysUnder("attempt."), ...unstored.keys()].sort();

/** @returns {Promise<Delivery>} */
async function sendAll() {
  let waitsForPlayer = false;
  for (const key of waitingKeys()) {
    /** @type {KeptAttempt | null} */
    const attempt = unstored.get(key) ?? recall(key);
    waitsForPlayer = false;
    try {
      if (attempt) await send(attempt);
    } catch (error) {
      const { retryable, status } = asProblem(error);
      if (retryable) return "offline";
      waitsForPlayer = status === 401 || status === 403;
      if (waitsForPlayer) continue;
    }
    forget(key);
    unstored.delete(key);
  }
  return waitsForPlayer ? "signed out" : "sent";
}

/** @param {KeptAttempt} attempt */
async function send({ puzzle, owner, body }) {
  if (!owner && !recall("player")) remember("player", (await ensurePlayer()).id);
  const result = await api("POST", "/api/v1/puzzles/{puzzle_id}/attempts", {
    path: { puzzle_id: puzzle },
    body: { ...body, offline_owner: owner },
    timeoutMs: TIMEOUT_MS,
  });
  for (const listener of listeners) listener(puzzle, result);
}
