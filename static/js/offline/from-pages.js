// What the pages around the board do for it. Most visits have nothing to deliver, and load no more than this.
import { keysUnder, remember, watchStorage } from "../shared/storage.js";
import { forgetDeletedPlayers, isAnythingUnsent } from "./forgetting.js";

/** @type {string | undefined} */
let notedPlayer;

/** @returns {Promise<boolean>} whether there was anything to deliver */
export async function deliverKeptGames() {
  if (!isAnythingUnsent()) return false;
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

/** Load the notice of second games once there is one to show. */
export function watchForSecondGames() {
  let loaded = false;
  const load = () => {
    if (loaded || !keysUnder("second.").length) return;
    loaded = true;
    import("./second-games.js").then(
      ({ showSecondGames }) => showSecondGames(),
      () => (loaded = false),
    );
  };
  watchStorage(load);
  load();
}
