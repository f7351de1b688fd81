// Has the server keep late moves as a second game, and tells the player where it is.
/** @import { LateMoves } from "./late-moves.js" */
import { addressOf } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { forget, keysUnder, recall } from "../shared/storage.js";
import { TIMEOUT_MS } from "./download.js";
import { LATE, SECOND, inMemory, store } from "./late-moves.js";

const RETRY_MS = 3000;

let sending = Promise.resolve();
let retry = 0;

/** Try now, and again later if that may help. The server makes one game of the same moves, whoever sends them. */
export function sendLateMoves() {
  clearTimeout(retry);
  return (sending = sending.then(async () => {
    for (const [key, late] of storedUnder(LATE)) await send(key, late);
  }));
}

/** @type {(key: string, late: LateMoves) => Promise<void>} */
async function send(key, { id, owner, version, actions }) {
  try {
    const request = { path: { game_id: id }, body: { version, actions }, timeoutMs: TIMEOUT_MS };
    const second = await api("POST", "/api/v1/games/{game_id}/second", request);
    if (second.id !== id) store(SECOND + second.id, { ...second, owner });
    discard(key);
    drawNotice();
  } catch (error) {
    // After any other refusal the moves wait for the next page, by when their player may have signed in again.
    const { retryable, retryAfter } = asProblem(error);
    clearTimeout(retry);
    if (retryable) retry = setTimeout(sendLateMoves, Math.max(RETRY_MS, retryAfter * 1000));
  }
}

export function drawNotice() {
  const [notice, seconds] = [document.getElementById("second-game"), storedUnder(SECOND)];
  if (!notice) return;
  notice.hidden = !seconds.length;
  if (notice.hidden) return notice.replaceChildren();
  const [key, { id, held }] = seconds[0];
  const text = held
    ? _(
        "The game had moved on, so your moves on this device are kept as a second, unranked game. It appears in My games once your ranked game is over.",
      )
    : _("The game had moved on, so your moves on this device are kept as a second, unranked game in My games.");
  const link = element("a", { class: "button small", href: addressOf(`/games/${id}`) }, _("Open it"));
  const close = element("button", { class: "button small", type: "button" }, _("Close"));
  link.addEventListener("click", () => discard(key));
  close.addEventListener("click", () => {
    discard(key);
    drawNotice();
  });
  notice.replaceChildren(element("p", {}, text), held ? "" : link, close);
}

/** @param {string} key */
function discard(key) {
  inMemory.delete(key);
  forget(key);
}

/** @type {(prefix: string) => [string, any][]} */
function storedUnder(prefix) {
  const keys = [...keysUnder(prefix), ...inMemory.keys()].filter((key) => key.startsWith(prefix));
  return keys.map((key) => [key, inMemory.get(key) ?? recall(key)]);
}
