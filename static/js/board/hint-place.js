// Where a hint's panel lies: never on the cards that it marks, if any corner is free of them.
/** @import { Position } from "../shared/types.js" */
import { parseMove } from "../rules/cards.js";
import { table } from "./surface.js";

/** @type {(panel: HTMLElement, position: Position, action?: string) => void} */
export function placeHint(panel, { columns }, action) {
  const depths = columns.map(({ cards }) => cards.length);
  // First choice on a wide table: out of the way of the longer columns.
  const right = Math.max(...depths.slice(0, 4)) > Math.max(...depths.slice(6));
  const corners = [false, true].flatMap((top) => [right, !right].map((onRight) => ({ top, onRight })));
  const marked = markedBoxes(action);
  const putIn = (/** @type {(typeof corners)[number]} */ { top, onRight }) => {
    panel.classList.toggle("on-top", top);
    panel.classList.toggle("on-right", onRight);
    return marked.reduce((sum, box) => sum + overlap(box, panel.getBoundingClientRect()), 0);
  };
  const covered = corners.map(putIn);
  putIn(corners[covered.indexOf(Math.min(...covered))]);
}

/**
 * By where the cards belong, since they may still be on their way.
 * @param {string} [action]
 */
function markedBoxes(action) {
  const move = parseMove(action ?? "");
  if (!move) return action ? [table.stock.getBoundingClientRect()] : [];
  const { layout } = table;
  const { left, top } = table.root.getBoundingClientRect();
  const onto = table.topCards(move.to, 1)[0]?.spot ?? { x: layout.columnX(move.to), y: layout.top };
  const spots = [onto, ...table.topCards(move.from, move.count).map(({ spot }) => spot)];
  return spots.map(({ x, y }) => new DOMRect(left + x, top + y, layout.cardWidth, layout.cardHeight));
}

/** @type {(one: DOMRect, other: DOMRect) => number} */
function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, across) * Math.max(0, down);
}
