// Moves that came too late for their game. They are rare, so the code that sends them is loaded on demand.
import { keysUnder, remember, watchStorage } from "../shared/storage.js";

/**
 * @typedef {object} LateMoves
 * @property {string} id of the game that they were meant for
 * @property {string} [owner]
 * @property {number} version how many of that game's actions come before them
 * @property {string[]} actions
 */

/** Storage keys: of moves that wait to be sent, and of second games that the player has yet to acknowledge. */
export const [LATE, SECOND] = ["late.", "second."];
/** @type {Map<string, any>} What storage has refused. */
export const inMemory = new Map();

/** @type {(key: string, value: object) => unknown} */
export const store = (key, value) => remember(key, value) || inMemory.set(key, value);

/** If it cannot be loaded, what is stored waits for the next page. */
const load = () => import("./second-games.js").catch(() => null);

/** @param {LateMoves} late */
export function keepAsSecondGame(late) {
  store(`${LATE}${late.id}.${Date.now()}`, late);
  deliverLateMoves();
}

export async function deliverLateMoves() {
  if (inMemory.size || keysUnder(LATE).length) await (await load())?.sendLateMoves();
}

/** The notice shows on the board and on every page, until it is followed or closed. */
export function watchForSecondGames() {
  const draw = async () => (await load())?.drawNotice();
  watchStorage((key) => key.startsWith(SECOND) && draw());
  if (keysUnder(SECOND).length) draw();
}
