// What the pages around the board do for it. Most visits have nothing to deliver, and load no more than this.
import { remember } from "../shared/storage.js";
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
