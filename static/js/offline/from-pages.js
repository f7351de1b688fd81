// What the pages around the board do for it. Most visits have nothing to deliver, and load no more than this.
import { currentPath } from "../shared/addresses.js";
import { recall, remember } from "../shared/storage.js";
import { forgetDeletedPlayers, forgetKeys, hasUnsentMoves, storedKeys } from "./forgetting.js";

/** @type {string | undefined} */
let notedPlayer;

/** @returns {Promise<boolean>} whether there was anything to deliver */
export async function deliverKeptGames() {
  if (!storedKeys().some(hasUnsentMoves)) return false;
  await import("./delivery.js").then(
    ({ deliverAll }) => deliverAll(),
    () => {},
  );
  return true;
}

/** One who plays puzzles has today's at hand when the network goes. */
export function renewPuzzles() {
  const pack = recall("puzzles.pack");
  if (pack ? pack.keptUntil < Date.now() : currentPath() === "/learn")
    import("./pack.js").then(({ fetchPack }) => fetchPack()).catch(() => {});
}

/** @param {string} player the id of the one whom the page shows, or "" */
export async function notePlayer(player) {
  if (player === notedPlayer) return;
  notedPlayer = player;
  await forgetDeletedPlayers(player);
  // Games dealt offline from now on are this player's.
  if (player && player === notedPlayer) remember("player", player);
}

/** Unsent moves stay for the next sign-in. Options belong to the device, and stay too. */
export function forgetOnSigningOut() {
  forgetKeys([...storedKeys().filter((key) => !hasUnsentMoves(key)), "player"]);
}
