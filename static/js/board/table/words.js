// The table in words, for screen readers and captions.
/** @import { Column, Position } from "../../shared/types.js" */
import { plural } from "../untyped.js";
import { RUNS_TO_WIN, UNKNOWN, groupSize, label, parseMove, rankLabel } from "./cards.js";

/** @type {Record<string, string>} */
const NAMES = {
  A: "ace",
  J: "jack",
  Q: "queen",
  K: "king",
  S: "spades",
  H: "hearts",
  D: "diamonds",
  C: "clubs",
};

/** @param {string} card */
const rankName = (card) => NAMES[card[0]] ?? rankLabel(card);

/** @param {string} card */
const cardName = (card) => (card === UNKNOWN ? "a card being turned" : `${rankName(card)} of ${NAMES[card[1]]}`);

/**
 * Spell out the cards in a text, since screen readers call ♠ "black spade suit".
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(/(10|[2-9AJQK])([♠♥♦♣])/g, (_, rank, symbol) =>
    cardName(rank.replace("10", "T") + "SHDC"["♠♥♦♣".indexOf(symbol)]),
  );
}

/** @param {string[]} cards */
export function describeGroup(cards) {
  if (cards.includes(UNKNOWN)) return cardName(UNKNOWN);
  return cards.length === 1 ? label(cards[0]) : `${label(cards[0])} down to ${label(cards[cards.length - 1])}`;
}

/**
 * Suited sequences are read as one, which keeps a long column short.
 * @param {Column} column
 * @param {number} index
 */
export function describeColumn({ hidden, cards }, index) {
  const parts = [];
  for (let rest = cards; rest.length;) {
    const size = groupSize("spider", rest);
    const top = cardName(rest[rest.length - 1]);
    parts.unshift(size > 1 ? `${rankName(rest[rest.length - size])} down to ${top}` : top);
    rest = rest.slice(0, -size);
  }
  if (hidden) parts.unshift(`${hidden} face down`);
  return `Column ${index + 1}: ${parts.join(", ") || "empty"}`;
}

/**
 * What an action did, with all that followed from it.
 * @param {string} action
 * @param {Position} before
 * @param {Position} after
 */
export function describeAction(action, before, after) {
  const move = parseMove(action);
  if (action === "resign") return "Resigned.";
  if (!move && action !== "deal") {
    const changed = after.columns.flatMap((column, index) => {
      if (JSON.stringify(column) === JSON.stringify(before.columns[index])) return [];
      const top = column.cards.at(-1);
      return `Column ${index + 1} ${top ? `ends in ${label(top)}` : "is empty"}.`;
    });
    const done = action === "undo" ? "Undid" : "Redid";
    return changed.length > 2 ? `${done} a deal.` : [`${done} a move.`, ...changed].join(" ");
  }

  const sentences = [];
  if (move) {
    const group = describeGroup(before.columns[move.from].cards.slice(-move.count));
    sentences.push(`Moved ${group} from column ${move.from + 1} to column ${move.to + 1}.`);
  } else {
    // A column that got shorter was dealt the ace that completed its run.
    const row = after.columns.map(({ hidden, cards }, index) => {
      const was = before.columns[index];
      return hidden + cards.length > was.hidden + was.cards.length ? label(cards[cards.length - 1]) : "an ace";
    });
    sentences.push(`Dealt ${row.join(", ")}. ${plural(after.stock_rows, "deal")} left.`);
  }
  after.completed.forEach((suit, index) => {
    if (!before.completed[index]) sentences.push(`Completed a run of ${NAMES[suit]}, ${index + 1} of ${RUNS_TO_WIN}.`);
  });
  after.columns.forEach(({ hidden, cards }, index) => {
    const was = before.columns[index];
    if (hidden < was.hidden) sentences.push(`Turned up ${label(cards[0])} in column ${index + 1}.`);
    else if (was.cards.length && !cards.length) sentences.push(`Column ${index + 1} is empty.`);
  });
  return sentences.join(" ");
}
