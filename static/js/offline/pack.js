// The daily puzzle and the next twenty, kept for when the network is away.
/** @import { Schemas } from "../shared/types.js" */
import { api, asProblem, offline } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { deliverAttempts, waitingPuzzles } from "./attempts.js";

/** @typedef {Schemas["Pack"] & {keptUntil: number}} KeptPack `keptUntil` ends its day by the device's clock */

const KEY = "puzzles.pack";
/** With a kept pack at hand, the server is not waited for any longer. */
const PATIENCE_MS = 2500;

/** @type {KeptPack | null} In case storage is refused. */
let latest = null;

/** @returns {KeptPack | null} */
export const keptPack = () => recall(KEY) ?? latest;

/** @param {Partial<KeptPack>} changes */
export function amendPack(changes) {
  const pack = keptPack();
  if (pack) remember(KEY, (latest = { ...pack, ...changes }));
}

/**
 * A fresh pack, once the waiting tries have gone up. Only one without a theme is kept.
 * @param {string} [theme]
 * @returns {Promise<KeptPack>}
 */
export async function fetchPack(theme) {
  if ((await deliverAttempts()) === "offline") throw offline();
  const answer = await api("GET", "/api/v1/puzzles/pack", { query: { theme } });
  const waiting = waitingPuzzles();
  const puzzles = answer.puzzles.filter(({ id }) => !waiting.includes(id));
  const pack = { ...answer, puzzles, keptUntil: Date.now() + answer.day_left_ms };
  remember(KEY, (latest = { ...pack, puzzles: theme ? (keptPack()?.puzzles ?? puzzles) : puzzles }));
  return pack;
}

/**
 * The server's pack, or else the kept one.
 * @param {string} [theme]
 * @returns {Promise<KeptPack & {isFresh: boolean}>}
 */
export async function bestPack(theme) {
  const [kept, fetching] = [keptPack(), fetchPack(theme)];
  const impatience = new Promise((_resolve, reject) => kept && setTimeout(() => reject(offline()), PATIENCE_MS));
  try {
    return { .../** @type {KeptPack} */ (await Promise.race([fetching, impatience])), isFresh: true };
  } catch (error) {
    if (!kept || !asProblem(error).retryable) throw error;
    const puzzles = kept.puzzles.filter(({ themes }) => !theme || themes.includes(theme));
    return { ...kept, puzzles, isFresh: false };
  }
}
