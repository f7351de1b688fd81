/** @import { Move, Variant } from "../../shared/types.js" */

export const RANKS = "A23456789TJQK";
export const RUNS_TO_WIN = 8;
/** A card that has been turned or dealt, but that the server has not named yet. */
export const UNKNOWN = "??";

/** @type {Record<string, string>} */
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} card */
export const rankOf = (card) => (card === UNKNOWN ? NaN : RANKS.indexOf(card[0]) + 1);

/** @param {string} card */
export const rankLabel = (card) => card[0].replace("T", "10");

/** @param {string} card */
export const label = (card) => rankLabel(card) + SYMBOLS[card[1]];

/** @param {string} suit */
export const runOf = (suit) => [...RANKS].reverse().map((rank) => rank + suit);

/**
 * How many cards from the top of a column may move together.
 * @param {Variant} variant
 * @param {string[]} cards
 */
export function groupSize(variant, cards) {
  let size = Math.min(1, cards.length);
  for (; size < cards.length; size++) {
    const [lower, upper] = cards.slice(-size - 1);
    if (rankOf(lower) !== rankOf(upper) + 1 || (variant === "spider" && lower[1] !== upper[1])) break;
  }
  return size;
}

/**
 * @param {string} action in the API's notation
 * @returns {Move | null} null for any other action than a move
 */
export function parseMove(action) {
  const match = /^(\d)>(\d):(\d+)$/.exec(action);
  return match && { from: Number(match[1]), to: Number(match[2]), count: Number(match[3]) };
}
