// Whether a move or a deal is allowed, and if not, why: in the reasons of `spider_daily/rules/judge.py`.
/** @import { Message } from "../shared/language.js" */
/** @import { Flags, Move, Position } from "../shared/types.js" */
import { reason } from "../shared/language.js";
import { COLUMNS, groupSize, rankOf, sequenceSize } from "./cards.js";

/** @typedef {Message & {columns: number[]}} Refusal with the columns that a player should look at */

/** @type {Record<string, ReturnType<typeof reason>>} */
const NEEDS_COURT_CARD = { T: reason("needs_jack"), J: reason("needs_queen"), Q: reason("needs_king") };

/** @type {(message: Message, ...columns: number[]) => Refusal} */
export const refusal = (message, ...columns) => ({ ...message, columns });

/**
 * The count with which most cards go there; where none may, the one that the player most likely meant.
 * @type {(flags: Flags, position: Position, from: number, to: number) => number}
 */
export function fullestCount(flags, { columns }, from, to) {
  const { cards } = columns[from];
  const onto = columns[to].cards.at(-1);
  const needed = onto && cards.length ? rankOf(onto) - rankOf(cards[cards.length - 1]) : 0;
  return needed > 0 && needed <= sequenceSize(cards, true) ? needed : Math.max(1, groupSize(flags, cards));
}

/** @type {(flags: Flags, position: Position, from: number, count: number) => Refusal | null} */
export function whyNotLifted(flags, { columns }, from, count) {
  const { cards } = columns[from];
  const size = groupSize(flags, cards);
  if (count <= size) return null;
  if (!size) return refusal(reason("column_is_empty")({ column: from }), from);
  if (count > cards.length) return refusal(reason("too_few_cards")({ column: from, count: cards.length }), from);
  const [lower, upper] = cards.slice(-size - 1);
  const fault = rankOf(lower) === rankOf(upper) + 1 ? reason("different_suits") : reason("not_in_sequence");
  return refusal(fault({ upper_card: upper, lower_card: lower }), from);
}

/** @type {(flags: Flags, position: Position, move: Move) => Refusal | null} */
export function whyNotMoved(flags, position, { from, to, count }) {
  if (from === to) return refusal(reason("same_column")(), from);
  const unlifted = whyNotLifted(flags, position, from, count);
  const onto = position.columns[to].cards.at(-1);
  if (unlifted || !onto) return unlifted;
  const [card] = position.columns[from].cards.slice(-count);
  return fits(card, onto) ? null : refusal(whyNotPlaced(card, onto), from, to);
}

/** @type {(card: string, onto: string | undefined) => boolean} An empty column takes any card. */
const fits = (card, onto) => !onto || rankOf(onto) === rankOf(card) + 1;

/** @type {(card: string, onto: string) => Message} */
function whyNotPlaced(card, onto) {
  const values = { card, onto_card: onto };
  if (card[0] === "K") return reason("king_on_card")(values);
  if (onto[0] === "A") return reason("card_on_ace")(values);
  return NEEDS_COURT_CARD[card[0]]?.(values) ?? reason("needs_number")({ ...values, rank: rankOf(card) + 1 });
}

/** @type {(flags: Flags, position: Position) => Refusal | null} */
export function whyNotDealt(flags, { columns, stock_rows }) {
  if (!stock_rows) return refusal(reason("stock_empty")());
  const empty = [...columns.keys()].filter((index) => !columns[index].cards.length);
  if (flags.deal_on_empty || !empty.length) return null;
  const count = columns.reduce((sum, { hidden, cards }) => sum + hidden + cards.length, 0);
  if (count >= COLUMNS) return refusal(reason("fill_columns")({ columns: empty, count: empty.length }), ...empty);
  return refusal((flags.undo ? reason("dead_end") : reason("dead_end_without_undo"))({ count }), ...empty);
}

/** @type {(flags: Flags, position: Position, from: number, count: number) => number[]} */
export const targetsOf = (flags, position, from, count) =>
  [...position.columns.keys()].filter((to) => !whyNotMoved(flags, position, { from, to, count }));

/**
 * It words no refusals, since a search calls it thousands of times.
 * @type {(flags: Flags, position: Position) => Generator<Move>}
 */
export function* legalMoves(flags, { columns }) {
  const tops = columns.map(({ cards }) => cards.at(-1));
  for (const [from, { cards }] of columns.entries()) {
    const size = groupSize(flags, cards);
    for (let count = 1; count <= size; count++) {
      for (let to = 0; to < tops.length; to++) {
        if (to !== from && fits(cards[cards.length - count], tops[to])) yield { from, to, count };
      }
    }
  }
}
