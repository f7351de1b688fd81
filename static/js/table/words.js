// The table in words, for screen readers and captions.
/** @import { Column, Position } from "../shared/types.js" */
import { UNKNOWN, parseMove, sequenceSize } from "../rules/cards.js";
import { isSameColumn, showsUnknown } from "../rules/steps.js";
import { _, label, list, ngettext } from "../shared/language.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: _("ace"), T: "10", J: _("jack"), Q: _("queen"), K: _("king") };
/** @type {Record<string, (rank: string) => string>} */
const CARD_NAMES = {
  S: (rank) => _("%(rank)s of spades", { rank }),
  H: (rank) => _("%(rank)s of hearts", { rank }),
  D: (rank) => _("%(rank)s of diamonds", { rank }),
  C: (rank) => _("%(rank)s of clubs", { rank }),
};
/** @type {Record<string, (runs: number) => string>} */
const COMPLETED = {
  S: (runs) => _("Completed a run of spades, %(runs)s of 8.", { runs }),
  H: (runs) => _("Completed a run of hearts, %(runs)s of 8.", { runs }),
  D: (runs) => _("Completed a run of diamonds, %(runs)s of 8.", { runs }),
  C: (runs) => _("Completed a run of clubs, %(runs)s of 8.", { runs }),
};

/** @param {string} card */
export const rankName = (card) => RANK_NAMES[card[0]] ?? card[0];

/** @param {string} card */
const cardName = (card) => (card === UNKNOWN ? _("a card not yet turned") : CARD_NAMES[card[1]](rankName(card)));

/**
 * Spell out the cards in a text, since screen readers call ♠ "black spade suit".
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(/(10|[2-9AJQK])([♠♥♦♣])/g, (_match, rank, symbol) =>
    cardName(rank.replace("10", "T") + "SHDC"["♠♥♦♣".indexOf(symbol)]),
  );
}

/** @param {string[]} cards */
export function describeGroup(cards) {
  if (cards.includes(UNKNOWN)) return cardName(UNKNOWN);
  const [high, low] = [label(cards[0]), label(cards[cards.length - 1])];
  return cards.length === 1 ? high : _("%(high)s down to %(low)s", { high, low });
}

/**
 * Suited sequences are read as one, which keeps a long column short.
 * @type {(cards: Column, column: number) => string}
 */
export function describeColumn({ hidden, cards }, column) {
  const parts = [];
  for (let rest = cards; rest.length;) {
    const size = sequenceSize(rest);
    const low = cardName(rest[rest.length - 1]);
    parts.unshift(size > 1 ? _("%(high)s down to %(low)s", { high: rankName(rest[rest.length - size]), low }) : low);
    rest = rest.slice(0, -size);
  }
  if (hidden) parts.unshift(ngettext("%(count)s face down", "%(count)s face down", hidden));
  if (!parts.length) return _("Column %(column)s: empty", { column });
  return _("Column %(column)s: %(contents)s", { column, contents: list(parts, "unit") });
}

/**
 * A move or a deal as advice.
 * @type {(action: string, position: Position) => string}
 */
export function describeAdvice(action, position) {
  const move = parseMove(action);
  if (!move) return _("Deal a new row from the stock.");
  return _("Move %(group)s from column %(from_column)s to column %(to_column)s.", valuesOf(move, position));
}

/**
 * What an action did, with all that followed from it.
 * @type {(action: string, before: Position, after: Position) => string}
 */
export function describeAction(action, before, after) {
  const [move, dealt] = [parseMove(action), before.stock_rows !== after.stock_rows];
  if (action === "undo") return dealt ? _("Undid a deal.") : `${_("Undid a move.")} ${describeChanges(before, after)}`;
  if (action === "redo") return dealt ? _("Redid a deal.") : `${_("Redid a move.")} ${describeChanges(before, after)}`;

  const sentences = move
    ? [_("Moved %(group)s from column %(from_column)s to column %(to_column)s.", valuesOf(move, before))]
    : [describeRow(before, after), ngettext("%(count)s deal left.", "%(count)s deals left.", after.stock_rows)];
  after.completed.forEach((suit, index) => before.completed[index] || sentences.push(COMPLETED[suit](index + 1)));
  after.columns.forEach(({ hidden, cards: [card] }, column) => {
    const was = before.columns[column];
    if (was.cards.length && !card) sentences.push(_("Column %(column)s is empty.", { column }));
    else if (hidden < was.hidden && card !== UNKNOWN)
      sentences.push(_("Turned up %(card)s in column %(column)s.", { card, column }));
  });
  return sentences.join(" ");
}

/** @type {(before: Position, after: Position) => string} */
export function describeChanges(before, after) {
  const sentences = after.columns.flatMap((now, column) => {
    const card = now.cards.at(-1);
    if (card === UNKNOWN || isSameColumn(now, before.columns[column])) return [];
    return card
      ? _("Column %(column)s ends in %(card)s.", { column, card })
      : _("Column %(column)s is empty.", { column });
  });
  return sentences.join(" ");
}

/** @type {(before: Position, after: Position) => string} */
function describeRow(before, after) {
  if (showsUnknown(after)) return _("Dealt a row.");
  const cards = after.columns.map(({ hidden, cards: now }, index) => {
    const was = before.columns[index];
    // A column that did not grow was dealt the ace that completed its run.
    return hidden === was.hidden && now.length > was.cards.length ? now[now.length - 1] : `A${was.cards.at(-1)?.[1]}`;
  });
  return _("Dealt %(cards)s.", { cards });
}

/** @type {(move: import("../shared/types.js").Move, position: Position) => Record<string, string | number>} */
function valuesOf({ from, to, count }, { columns }) {
  return { group: describeGroup(columns[from].cards.slice(-count)), from_column: from, to_column: to };
}
