// Enough of the rules to answer before the server does. A test holds it to the server's moves and words.
/** @import { Game, Move } from "../shared/types.js" */
import { groupSize, label, rankOf } from "./table/cards.js";

/** @typedef {{message: string, columns: number[]}} Refusal */

/**
 * The count with which most cards go there; where none may, the one that the player most likely meant.
 * @type {(game: Game, from: number, to: number) => number}
 */
export function fullestCount({ variant, columns }, from, to) {
  const { cards } = columns[from];
  const onto = columns[to].cards.at(-1);
  const needed = onto && cards.length ? rankOf(onto) - rankOf(cards[cards.length - 1]) : 0;
  return needed > 0 && needed <= groupSize("black_widow", cards) ? needed : Math.max(1, groupSize(variant, cards));
}

/** @type {(game: Game, from: number, count: number) => Refusal | null} */
export function whyNotLifted({ variant, columns }, from, count) {
  const { cards } = columns[from];
  const size = groupSize(variant, cards);
  if (count <= size) return null;
  if (!size) return { message: `Column ${from + 1} is empty.`, columns: [from] };
  if (count > cards.length) return { message: "A face-down card turns up once nothing covers it.", columns: [from] };
  const [lower, upper] = cards.slice(-size - 1);
  const fault = rankOf(lower) === rankOf(upper) + 1 ? "are different suits" : "are not in sequence";
  const message = `The ${label(upper)} and ${label(lower)} ${fault}, so they cannot move together.`;
  return { message, columns: [from] };
}

/** @type {(game: Game, move: Move) => Refusal | null} */
export function whyNotMoved(game, { from, to, count }) {
  if (from === to) return { message: "Choose another column: the cards are already there.", columns: [from] };
  const unlifted = whyNotLifted(game, from, count);
  const onto = game.columns[to].cards.at(-1);
  if (unlifted || !onto) return unlifted;
  const [card] = game.columns[from].cards.slice(-count);
  if (rankOf(onto) === rankOf(card) + 1) return null;
  const reason = onto[0] === "A" && card[0] !== "K" ? "nothing goes on an ace" : needOf(card);
  return { message: `The ${label(card)} cannot go on the ${label(onto)}: ${reason}.`, columns: [from, to] };
}

/** @param {string} card */
export function needOf(card) {
  const wanted = rankOf(card) + 1;
  if (card[0] === "K") return "a king goes only to an empty column";
  return `it needs any ${["jack", "queen", "king"][wanted - 11] ?? wanted}, or an empty column`;
}

/** @type {(game: Game) => Refusal | null} */
export function whyNotDealt({ columns, stock_rows }) {
  if (!stock_rows) return { message: "The stock is empty: all five rows have been dealt.", columns: [] };
  const empty = [...columns.keys()].filter((index) => !columns[index].cards.length);
  if (!empty.length) return null;
  const onTable = columns.reduce((sum, { hidden, cards }) => sum + hidden + cards.length, 0);
  const names = empty
    .map((index) => index + 1)
    .join(", ")
    .replace(/, (\d+)$/, " and $1");
  const message =
    onTable < columns.length
      ? `A deal needs a card in each of the ten columns, and the table has only ${onTable}. ` +
        "This is a dead end: only undo helps."
      : `Fill column${empty.length > 1 ? "s" : ""} ${names} before dealing.`;
  return { message, columns: empty };
}

/** @type {(game: Game, from: number, count: number) => number[]} */
export function targetsOf(game, from, count) {
  return [...game.columns.keys()].filter((to) => !whyNotMoved(game, { from, to, count }));
}

/**
 * Where a tap sends cards: onto the longest run of their suit, else onto the shortest of another, else to an
 * empty column. Ties go to the next column on the right, so repeated taps try each in turn.
 * @type {(game: Game, from: number, count: number) => number | undefined}
 */
export function bestTarget(game, from, count) {
  const { hidden, cards } = game.columns[from];
  const [[, suit]] = cards.slice(-count);
  const merit = (/** @type {number} */ to) => {
    const onto = game.columns[to].cards;
    if (!onto.length) return -100;
    return groupSize("spider", onto) * (onto[onto.length - 1][1] === suit ? 1 : -1);
  };
  const distance = (/** @type {number} */ to) => (to - from + 10) % 10;
  const wholeColumn = !hidden && count === cards.length;
  return targetsOf(game, from, count)
    .filter((to) => game.columns[to].cards.length || !wholeColumn)
    .sort((a, b) => merit(b) - merit(a) || distance(a) - distance(b))[0];
}
