// Dragging and tapping. Cards are found by where they belong, not by where an animation has got to.
/** @import { Card } from "../table/card.js" */
import { moveText } from "../rules/cards.js";
import { whyNotLifted } from "../rules/judge.js";
import { movesFor } from "../rules/shortcuts.js";
import { byId, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { options } from "../table/options.js";
import { forgetPress, isSecondPress } from "./double-press.js";
import { clearMessage, tell } from "./messages.js";
import { choose, clearSelection, mayLift, needsChoice, picked, sendToBest } from "./selection.js";
import { onShown, onTable, subject } from "./subject.js";
import { table } from "./surface.js";

/** The distance in pixels after which cards start to follow the pointer. */
const DRAG_PX = 6;
/** A touch that moves fewer pixels than this is a tap. */
const TAP_PX = 16;
/** How far from a column that fits, in columns, a drop still goes to it: not from the middle of its neighbour. */
const REACH = 0.7;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {Point} start
 * @property {number} from
 * @property {Card[]} cards
 * @property {number} farthest pixels from the start
 * @property {Map<number, string[]> | null} ways once dragging, the moves that lead to each column that fits
 */

const cost = byId("cost");
/** @type {Grip | null} */
let grip = null;
/** Whether the last press was on the columns, and so needs no click. */
let handled = false;
let corner = { left: 0, top: 0 };

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.clientX - corner.left, y: event.clientY - corner.top });

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {PointerEvent} event */
function press(event) {
  const target = /** @type {Element} */ (event.target);
  // A second finger means a pinch.
  letGo();
  handled = false;
  if (!event.isPrimary || event.button || target.closest(".stock") || !subject.takesMoves()) return;
  corner = table.root.getBoundingClientRect();
  const start = pointOf(event);
  const { column: from, offset } = table.layout.nearestColumn(start.x);
  if (Math.abs(offset) > 0.6 || start.y > table.layout.bottom) return clearSelection();
  // A screen reader presses a column's button through whatever card covers its middle.
  const throughCard = target.matches(".column") && document.elementFromPoint(event.clientX, event.clientY) !== target;
  const cards = table.topCards(from, throughCard ? 0 : table.countAt(from, start.y));
  grip = { pointer: event.pointerId, start, from, cards, farthest: 0, ways: null };
  handled = true;
  table.root.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function move(event) {
  if (grip?.pointer !== event.pointerId || !grip.cards.length) return;
  const point = pointOf(event);
  grip.farthest = Math.max(grip.farthest, distance(point, grip.start));
  if (!grip.ways && !startDrag(grip)) return;
  for (const card of grip.cards) card.drag(point.x - grip.start.x, point.y - grip.start.y);
  const aim = aimOf(grip, point);
  const moves = grip.ways?.get(aim)?.length ?? 0;
  table.mark("aimed", moves ? table.nodesOf(aim) : []);
  setText(cost, moves > 1 ? ngettext("%(count)s move", "%(count)s moves", moves) : "");
  const x = Math.max(44, Math.min(table.layout.width - 44, point.x));
  if (moves > 1) cost.style.translate = `calc(${x}px - 50%) ${Math.max(0, point.y - 64)}px`;
}

/** @param {Grip} held */
function startDrag(held) {
  if (!onTable || held.farthest < DRAG_PX) return false;
  const [{ from }, count] = [held, held.cards.length];
  const ways = waysFor(held);
  // What is refused or already in hand is left alone until the finger has clearly not meant a tap.
  const refused = !ways.size && whyNotLifted(onTable.flags, onTable, from, count);
  if ((refused || picked) && held.farthest < TAP_PX) return false;
  clearSelection();
  clearMessage();
  if (!ways.size && !mayLift(from, count)) {
    letGo();
    return false;
  }
  held.ways = ways;
  table.mark(
    "target",
    [...ways.keys()].flatMap((column) => table.nodesOf(column)),
  );
  return true;
}

/** @param {Grip} held */
function waysFor({ from, cards }) {
  /** @type {Map<number, string[]>} */
  const ways = new Map();
  for (const to of onTable?.columns.keys() ?? []) {
    const moves =
      onTable && cards.every(({ face }) => face) && movesFor(onTable.flags, onTable, { from, to, count: cards.length });
    if (moves) ways.set(to, moves);
  }
  return ways;
}

/** @param {PointerEvent} event */
function lift(event) {
  if (grip?.pointer !== event.pointerId) return;
  const { from, cards, ways, farthest } = grip;
  const count = cards.length;
  const tapped = farthest < TAP_PX;
  const to = ways && !tapped ? aimOf(grip, pointOf(event)) : from;
  // An answer from the server can change the column during a drag.
  const intact = table.topCards(from, count).every((card, index) => card === cards[index]);
  const moves = waysFor(grip).get(to) ?? [moveText({ from, to, count })];
  letGo();
  if (!intact) tell(_("The cards changed as you held them. Try again."));
  else if (to !== from) subject.play(...moves);
  else if (tapped) tap(from, count);
}

/** @type {(column: number, count: number) => void} */
function tap(column, count) {
  if (isSecondPress()) return tell(_("A double tap counts once."));
  if (picked || options.selectFirst || !count || needsChoice(column, count)) {
    forgetPress();
    // With cards in hand, any card of a column stands for that column.
    const standsForColumn = picked && onTable && whyNotLifted(onTable.flags, onTable, column, count);
    return choose(column, standsForColumn ? undefined : count || undefined);
  }
  sendToBest(column, count);
}

/** @param {MouseEvent} event */
function pressStock(event) {
  // Enter and Space arrive as clicks without a click count.
  if (event.detail && isSecondPress()) return tell(_("A double tap counts once."));
  subject.play("deal");
}

/**
 * The column that a drop would mean, at any height. The cards' own column stands for "never mind".
 * @type {(held: Grip, point: Point) => number}
 */
function aimOf({ from, start, ways }, point) {
  const { layout } = table;
  const { column, offset } = layout.nearestColumn(layout.columnX(from) + layout.cardWidth / 2 + point.x - start.x);
  const offTable = Math.abs(offset) > 1 || point.y < -layout.cardHeight || point.y > layout.height;
  if (column === from || offTable) return from;
  const neighbour = column + Math.sign(offset);
  return !ways?.has(column) && ways?.has(neighbour) && 1 - Math.abs(offset) < REACH ? neighbour : column;
}

function letGo() {
  if (grip?.ways) {
    for (const card of grip.cards) card.release();
    table.mark("target", []);
    table.mark("aimed", []);
    setText(cost, "");
  }
  grip = null;
}

export function listenToPointer() {
  const { root } = table;
  root.addEventListener("pointerdown", press);
  root.addEventListener("pointermove", move);
  root.addEventListener("pointerup", lift);
  root.addEventListener("pointercancel", (event) => grip?.pointer === event.pointerId && letGo());
  root.addEventListener("click", () => {
    if (onTable && !subject.takesMoves() && !isSecondPress()) subject.whenIdle("tap");
  });
  // Chromium takes a quick drag for a fling whatever `touch-action` says, and then swallows the next tap.
  root.addEventListener(
    "touchmove",
    (event) => event.touches.length === 1 && event.cancelable && grip?.farthest && event.preventDefault(),
    { passive: false },
  );
  // The mouse events that would follow a tap make the browser lay the page out twice before it paints.
  root.addEventListener("touchend", (event) => handled && event.cancelable && event.preventDefault());
  root.addEventListener("contextmenu", (event) => grip && event.preventDefault());
  table.stock.addEventListener("click", pressStock);
  addEventListener("keydown", (event) => event.key === "Escape" && letGo());
  onShown((cause) => cause === "answer" || letGo());
}
