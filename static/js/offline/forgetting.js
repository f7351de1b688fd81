// Which stored games and puzzles leave the browser, and when. Unsent moves leave only with a deleted account.
import { api, asProblem } from "../shared/api.js";
import { forget, keysUnder, recall, remember, watchStorage } from "../shared/storage.js";

/** Written after games are forgotten, so that open boards reload and do not store them again. */
const SIGNAL = "forgotten";
const MOST_ASKED = 100;

export const storedKeys = () => ["game.", "unsent.", "late.", "second.", "attempt.", "puzzles."].flatMap(keysUnder);

/**
 * @param {string} key
 * @returns {string | undefined} nothing for what an earlier release stored, or a first game dealt offline
 */
function ownerOf(key) {
  const stored = recall(key);
  return stored?.owner || stored?.game?.owner || undefined;
}

/** @param {string} key */
export function hasUnsentMoves(key) {
  if (!key.startsWith("game.")) return !/^(second|puzzles)\./.test(key);
  const kept = recall(key);
  return kept?.actions.length > kept?.game.version;
}

/**
 * Forget all that is stored of these players. What names no owner is taken to be the last player's.
 * @param {string[]} players
 * @returns {boolean} whether there was anything
 */
export function forgetPlayers(players) {
  const last = recall("player");
  const theirs = storedKeys().filter((key) => players.includes(ownerOf(key) ?? last));
  return forgetKeys(players.includes(last) ? [...theirs, "player"] : theirs);
}

/**
 * Ask the server whether any player whose games are stored has been deleted, and forget those.
 * @param {string} [signedIn] the id of the browser's player if that is known, or "" if it is known to have none
 * @returns {Promise<boolean>} whether anything was forgotten
 */
export async function forgetDeletedPlayers(signedIn) {
  const owners = new Set([recall("player"), ...storedKeys().map(ownerOf)]);
  const players = [...owners].filter((id) => typeof id === "string" && id !== signedIn).slice(0, MOST_ASKED);
  // Nobody can be asked about a game with no owner. If the server has all its moves, forgetting it loses nothing.
  const isOrphan = (/** @type {string} */ key) => !ownerOf(key) && !hasUnsentMoves(key) && recall(key)?.receivedAt;
  const anyOrphans = signedIn === "" && forgetKeys(storedKeys().filter(isOrphan));
  if (!players.length) return anyOrphans;
  try {
    const { deleted } = await api("POST", "/api/v1/players/deleted", { body: { players } });
    return forgetPlayers(deleted) || anyOrphans;
  } catch (error) {
    // The next page asks again.
    asProblem(error);
    return anyOrphans;
  }
}

/** @param {() => void} listener hears when another tab has forgotten games */
export const onForgottenElsewhere = (listener) => watchStorage((key) => key === SIGNAL && listener());

/** @param {string[]} keys */
export function forgetKeys(keys) {
  keys.forEach(forget);
  if (keys.length) remember(SIGNAL, Date.now());
  return keys.length > 0;
}
