// What the pages around the board do for it. Most visits have nothing to deliver, and load no more than this.
import { keysUnder, recall } from "../shared/storage.js";

/** @returns {Promise<boolean>} whether there was anything to deliver */
export async function deliverKeptGames() {
  const waiting = keysUnder("game.")
    .map(recall)
    .some((kept) => kept?.actions.length > kept?.game.version);
  if (!waiting && !keysUnder("unsent.").length) return false;
  await import("./delivery.js").then(
    ({ deliverAll }) => deliverAll(),
    () => {},
  );
  return true;
}
