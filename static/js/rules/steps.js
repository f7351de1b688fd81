// Playing a move or a deal with all that follows from it. A layout is the 104 cards in the order dealt.
/** @import { Column, Move, Position } from "../shared/types.js" */
import { COLUMNS, DECK_SIZE, RUN_LENGTH, UNKNOWN, parseMove, sequenceSize } from "./cards.js";

/** @type {(layout: string[]) => Position} */
export function opening(layout) {
  const columns = Array.from({ length: COLUMNS }, (_, column) => {
    const hidden = column < 4 ? 5 : 4;
    return { hidden, cards: [layout[hidden * COLUMNS + column]] };
  });
  return { columns, stock_rows: 5, completed: [] };
}

/**
 * The position after a move or a deal that the judge has allowed.
 * @type {(layout: string[], position: Position, play: string) => Position}
 */
export function advance(layout, { columns: before, stock_rows, completed }, play) {
  const move = parseMove(play);
  const columns = [...before];
  if (move) {
    const [giver, taker] = [before[move.from], before[move.to]];
    columns[move.from] = { ...giver, cards: giver.cards.slice(0, -move.count) };
    columns[move.to] = withCards(taker, giver.cards.slice(-move.count));
  } else {
    const row = DECK_SIZE - stock_rows-- * COLUMNS;
    before.forEach((column, index) => (columns[index] = withCards(column, [layout[row + index]])));
  }
  for (const index of move ? [move.from, move.to] : columns.keys()) {
    let { hidden, cards } = columns[index];
    if (sequenceSize(cards) === RUN_LENGTH) {
      completed = [...completed, cards[cards.length - 1][1]];
      cards = cards.slice(0, -RUN_LENGTH);
    }
    if (hidden && !cards.length) cards = [layout[--hidden * COLUMNS + index]];
    columns[index] = { hidden, cards };
  }
  return { columns, stock_rows, completed };
}

/**
 * As much of the layout as these positions show, each following from the one before by one action.
 * @param {Position[]} positions
 * @param {string[]} [known] what is known at the first; if nothing, that is the opening
 */
export function layoutSeenIn(positions, known) {
  /** @type {string[]} */
  const layout = known ? [...known] : Array(DECK_SIZE).fill(UNKNOWN);
  positions.forEach(({ columns, stock_rows }, number) => {
    const before = positions[number - 1];
    columns.forEach(({ hidden, cards }, index) => {
      const was = before?.columns[index];
      if (was ? hidden < was.hidden : !known) layout[hidden * COLUMNS + index] = cards[0];
      if (was && stock_rows < before.stock_rows) {
        // A column that did not grow was dealt the ace that completed its run.
        const grew = hidden === was.hidden && cards.length > was.cards.length;
        layout[DECK_SIZE - before.stock_rows * COLUMNS + index] = grew
          ? cards[cards.length - 1]
          : `A${was.cards.at(-1)?.[1]}`;
      }
    });
  });
  return layout;
}

/** @param {Position} position */
export const showsUnknown = ({ columns }) => columns.some(({ cards }) => cards.includes(UNKNOWN));

/** @type {(position: Position, action: Move | string) => boolean} */
export function touchesUnknown(position, action) {
  if (typeof action === "string") return action === "deal" && showsUnknown(position);
  const { columns } = position;
  return [...columns[action.from].cards.slice(-action.count), columns[action.to].cards.at(-1)].includes(UNKNOWN);
}

/** @type {(one: Column, other: Column | undefined) => boolean} */
export const isSameColumn = (one, other) => one.hidden === other?.hidden && one.cards.join() === other.cards.join();

/** @type {(column: Column, cards: string[]) => Column} */
const withCards = (column, cards) => ({ hidden: column.hidden, cards: [...column.cards, ...cards] });
