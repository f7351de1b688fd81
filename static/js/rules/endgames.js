// What the face-up cards alone tell of a game's end. No layout is given, so no face-down card can be read.
/** @import { Flags, Position } from "../shared/types.js" */
import { DECK_SIZE, RUNS_TO_WIN, UNKNOWN, moveText, rankOf, runOf, sequenceSize } from "./cards.js";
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
  if (!start.stock_rows && !mayGetFurther(start.columns.map(({ cards }) => cards))) return true;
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
 * A quick test that errs only towards yes: it lets sequences of mixed suits move, and counts a run as made once its
 * cards are within reach. Moving a part of a sequence leaves the same ranks on top, so only whole ones are tried.
 * That spares it the countless ways of moving cards to and fro.
 * @type {(piles: string[][], seen?: Set<string>) => boolean} piles: the face-up cards of each column
 */
function mayGetFurther(piles, seen = new Set()) {
  if (piles.some((pile) => !pile.length)) return true;
  const sequences = piles.map((pile) => pile.slice(-sequenceSize(pile, true)));
  const inReach = new Set(sequences.flat());
  if ([..."SHDC"].some((suit) => runOf(suit).every((card) => inReach.has(card)))) return true;
  const key = piles.map((pile, column) => pile.length - sequences[column].length).join();
  if (seen.has(key)) return false;
  seen.add(key);
  return sequences.some((sequence, from) => {
    const to = piles.findIndex((pile) => rankOf(pile[pile.length - 1]) === rankOf(sequence[0]) + 1);
    if (to < 0) return false;
    const moved = piles.with(from, piles[from].slice(0, -sequence.length)).with(to, [...piles[to], ...sequence]);
    return mayGetFurther(moved, seen);
  });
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
