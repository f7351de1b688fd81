/** @import { Flags, Move } from "../shared/types.js" */

export const RANKS = "A23456789TJQK";
export const COLUMNS = 10;
export const DECK_SIZE = 104;
export const RUN_LENGTH = 13;
export const RUNS_TO_WIN = 8;
/** A card that only the server knows. On the table, it has been turned or dealt but not named yet. */
export const UNKNOWN = "??";

/** @param {string} card */
export const rankOf = (card) => (card === UNKNOWN ? NaN : RANKS.indexOf(card[0]) + 1);

/** @param {string} suit */
export const runOf = (suit) => [...RANKS].reverse().map((rank) => rank + suit);

/**
 * How many cards from the top of a column descend by one.
 * @param {string[]} cards
 */
export function sequenceSize(cards, anySuits = false) {
  let size = Math.min(1, cards.length);
  for (; size < cards.length; size++) {
    const [lower, upper] = cards.slice(-size - 1);
    if (rankOf(lower) !== rankOf(upper) + 1 || !(anySuits || lower[1] === upper[1])) break;
  }
  return size;
}

/**
 * How many cards from the top of a column may move together.
 * @type {(flags: Flags, cards: string[]) => number}
 */
export const groupSize = (flags, cards) => sequenceSize(cards, flags.moves_mixed_groups);

/**
 * @param {string} action in the API's notation
 * @returns {Move | null} null for any other action than a move
 */
export function parseMove(action) {
  const match = /^(\d)>(\d):(\d+)$/.exec(action);
  return match && { from: Number(match[1]), to: Number(match[2]), count: Number(match[3]) };
}

/** @param {Move} move */
export const moveText = ({ from, to, count }) => `${from}>${to}:${count}`;
