// Release 1.0.0 kept unsent actions under `unsent.ID`, with moves that may lack their count.
import { api, asProblem } from "../shared/api.js";
import { keysUnder, recall, remember } from "../shared/storage.js";
import { TIMEOUT_MS } from "./download.js";
import { keepAsSecondGame } from "./late-moves.js";

/** @typedef {keyof typeof ROUTES | {from: number, to: number, count?: number}} OldAction */

const ROUTES = /** @type {const} */ ({
  deal: "/api/v1/games/{game_id}/deal-stock",
  undo: "/api/v1/games/{game_id}/undo",
  redo: "/api/v1/games/{game_id}/redo",
  resign: "/api/v1/games/{game_id}/resign",
});

export const sendOldQueues = () => Promise.all(keysUnder("unsent.").map(send));

/** @param {string} key */
async function send(key) {
  const id = key.slice("unsent.".length);
  const options = { path: { game_id: id }, timeoutMs: TIMEOUT_MS };
  try {
    for (let unsent; (unsent = recall(key));) {
      /** @type {{version: number, queue: OldAction[]}} */
      const {
        version,
        queue: [action, ...queue],
      } = unsent;
      await (typeof action === "string"
        ? api("POST", ROUTES[action], { ...options, body: { version } })
        : api("POST", "/api/v1/games/{game_id}/move", { ...options, body: { ...action, version } }));
      if (!remember(key, queue.length ? { version: version + 1, queue } : null)) return;
    }
  } catch (error) {
    const [{ status, code }, left] = [asProblem(error), recall(key)];
    if (left && ["stale_version", "game_over"].includes(code)) {
      keepAsSecondGame({ id, version: left.version, actions: left.queue.map(asText) });
    }
    // After any other failure the queue waits for the network or a sign-in.
    if ([409, 422].includes(status)) remember(key, null);
  }
}

/** @param {OldAction} action */
function asText(action) {
  return typeof action === "string" ? action : `${action.from}>${action.to}${action.count ? `:${action.count}` : ""}`;
}
