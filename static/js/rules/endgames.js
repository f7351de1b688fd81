// What the face-up cards alone tell of a game's end. No layout is given, so no face-down card can be read.
/** @import { Flags, Position } from "../shared/types.js" */
import { DECK_SIZE, RUNS_TO_WIN, UNKNOWN, moveText, rankOf, sequenceSize } from "./cards.js";
import { legalMoves, whyNotDealt } from "./judge.js";
import { advance } from "./steps.js";

/** A search gives up after this many tables, and then claims nothing. */
const MOST_TABLES = 3000;
const NO_LAYOUT = Array(DECK_SIZE).fill(UNKNOWN);

/**
 * The same for tables that differ only in the order of their columns.
 * @param {Position} position
 */
const keyOf = ({ columns }) =>
  columns
    .map(({ hidden, cards }) => hidden + cards.join(""))
    .sort()
    .join();

/**
 * Whether no moves can ever turn a card, remove a run or allow a deal. It yields after each table, so that its
 * caller can let the page breathe.
 * @type {(flags: Flags, start: Position) => Generator<void, boolean>}
 */
export function* isDeadEnd(flags, start) {
  const [tables, seen] = [[start], new Set([keyOf(start)])];
  for (const position of tables) {
    if (!whyNotDealt(flags, position) || tables.length > MOST_TABLES) return false;
    for (const move of legalMoves(flags, position)) {
      const next = advance(NO_LAYOUT, position, moveText(move));
      const turns = next.columns[move.from].hidden < position.columns[move.from].hidden;
      if (turns || next.completed.length > position.completed.length) return false;
      const key = keyOf(next);
      if (!seen.has(key)) tables.push(next);
      seen.add(key);
    }
    yield;
  }
  return true;
}

/**
 * A win by nothing but joins in suit, once every card is face up. Each move leaves one sequence fewer, and no move
 * can do more, so no win is shorter.
 * @param {Position} start
 * @returns {string[] | null}
 */
export function winByJoins(start) {
  const seen = new Set();
  /** @type {(position: Position) => string[] | null} */
  function from(position) {
    if (position.completed.length === RUNS_TO_WIN) return [];
    const key = keyOf(position);
    if (seen.has(key) || seen.size > MOST_TABLES) return null;
    seen.add(key);
    for (const join of joinsIn(position)) {
      const rest = from(advance(NO_LAYOUT, position, join));
      if (rest) return [join, ...rest];
    }
    return null;
  }
  return start.stock_rows || start.columns.some(({ hidden }) => hidden) ? null : from(start);
}

/**
 * Each way to put a whole sequence on the next higher card of its suit.
 * @param {Position} position
 */
function* joinsIn({ columns }) {
  for (const [from, { cards }] of columns.entries()) {
    const count = sequenceSize(cards);
    const highest = cards[cards.length - count];
    for (const [to, column] of columns.entries()) {
      const onto = column.cards.at(-1);
      if (count && onto && onto[1] === highest[1] && rankOf(onto) === rankOf(highest) + 1) {
        yield moveText({ from, to, count });
      }
    }
  }
}
