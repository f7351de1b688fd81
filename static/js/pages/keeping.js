// Browsers clear a site's storage, Safari after a week without a visit. So once there is something to lose, this asks
// the browser to keep it, and offers a guest a password.
import { byId } from "../shared/dom.js";
import { keysUnder, recall, remember } from "../shared/storage.js";

const [ENOUGH_GAMES, ENOUGH_DAYS] = [3, 2];

function hasSomethingToLose() {
  const games = keysUnder("game.").map((key) => recall(key)?.game);
  const finished = games.filter((game) => game?.moves && !["playing", "stuck"].includes(game.status));
  const hasWon = finished.some(({ status }) => status === "won");
  return hasWon || finished.length >= ENOUGH_GAMES || recall("puzzles.pack")?.streak >= ENOUGH_DAYS;
}

export function offerToKeep() {
  const offer = document.getElementById("keep-offer");
  if (!offer || recall("offered-to-keep") || !hasSomethingToLose()) return;
  remember("offered-to-keep", true);
  navigator.storage?.persist?.().catch(() => {});
  offer.hidden = !offer.hasAttribute("data-guest");
  byId("keep-later").addEventListener("click", () => (offer.hidden = true));
}
