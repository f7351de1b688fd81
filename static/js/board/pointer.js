// Dragging and tapping. Cards are found by where they belong, not by where an animation has got to.
/** @import { Card } from "./table/card.js" */
import { targetsOf, whyNotLifted } from "./judge.js";
import { clearMessage } from "./messages.js";
import { choose, clearSelection, mayLift, picked, sendToBest } from "./selection.js";
import { onChange, play, shown } from "./session.js";
import { options } from "./table/options.js";
import { countAt, layout, mark, nearestColumn, nodesOf, surface, topCards } from "./table/table.js";
import { isOver } from "./timeline.js";

const TAP_SLOP_PX = 8;
const DOUBLE_CLICK_MS = 280;
/** How far from a column that fits, in columns, a drop still goes to it. */
const REACH = 0.95;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {pointer: number, from: number, count: number, cards: Card[], dragging: boolean}} Grip
 */

/** @type {Grip | null} */
let grip = null;
let lastTap = { x: 0, y: 0, time: -Infinity };
let corner = { left: 0, top: 0 };

/** @type {(event: PointerEvent) => Point} */
const pointOf = (event) => ({ x: event.clientX - corner.left, y: event.clientY - corner.top });

/** @type {(a: Point, b: Point) => boolean} */
const isNear = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < TAP_SLOP_PX;

/** @param {PointerEvent} event */
function press(event) {
  const target = /** @type {Element} */ (event.target);
  if (!event.isPrimary || event.button || target.closest("#stock") || !shown || isOver(shown)) return;
  letGo();
  corner = surface.getBoundingClientRect();
  const { x, y } = pointOf(event);
  const { column: from, offset } = nearestColumn(x);
  if (Math.abs(offset) > 0.6 || y > layout.bottom) return clearSelection();
  // A screen reader presses a column's button through whatever card covers its middle.
  const throughCard = target.matches(".column") && document.elementFromPoint(event.clientX, event.clientY) !== target;
  const count = throughCard ? 0 : countAt(from, y);
  grip = { x, y, pointer: event.pointerId, from, count, cards: topCards(from, count), dragging: false };
  surface.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function move(event) {
  if (grip?.pointer !== event.pointerId || !grip.count || !shown) return;
  const point = pointOf(event);
  if (!grip.dragging) {
    if (isNear(point, grip)) return;
    clearSelection();
    clearMessage();
    if (!mayLift(grip.from, grip.count)) return letGo();
    grip.dragging = true;
  }
  for (const card of grip.cards) card.drag(point.x - grip.x, point.y - grip.y);
  const targets = targetsOf(shown, grip.from, grip.count);
  const aim = aimOf(grip, point, targets);
  mark(
    "target",
    targets.flatMap((column) => nodesOf(column)),
  );
  mark("aimed", targets.includes(aim) ? nodesOf(aim) : []);
}

/** @param {PointerEvent} event */
function lift(event) {
  if (grip?.pointer !== event.pointerId || !shown) return;
  const { from, count, cards, dragging } = grip;
  const point = pointOf(event);
  // An answer from the server can change a column under the hand.
  const intact = topCards(from, count).every((card, index) => card === cards[index]);
  const to = dragging && intact ? aimOf(grip, point, targetsOf(shown, from, count)) : from;
  letGo();
  if (to !== from) play({ from, to, count });
  else if (!dragging && intact) tap(from, count, { ...point, time: event.timeStamp });
}

/** @type {(column: number, count: number, at: typeof lastTap) => void} */
function tap(column, count, at) {
  if (picked || options.selectFirst || !count) {
    // With cards in hand, any card of a column stands for that column.
    const standsForColumn = picked && shown && whyNotLifted(shown, column, count);
    return choose(column, standsForColumn ? undefined : count || undefined);
  }
  // The second half of a double click would move the card that the first half uncovered.
  if (at.time - lastTap.time < DOUBLE_CLICK_MS && isNear(at, lastTap)) return;
  lastTap = at;
  sendToBest(column, count);
}

/**
 * The column that a drop would mean, at any height. The cards' own column stands for "never mind".
 * @type {(held: Grip, point: Point, targets: number[]) => number}
 */
function aimOf({ from, x }, point, targets) {
  const { column, offset } = nearestColumn(layout.columnX(from) + layout.cardWidth / 2 + point.x - x);
  const offTable = Math.abs(offset) > REACH || point.y < -layout.cardHeight || point.y > layout.height;
  if (column === from || offTable) return from;
  const distance = (/** @type {number} */ target) => Math.abs(column + offset - target);
  return targets.filter((target) => distance(target) < REACH).sort((a, b) => distance(a) - distance(b))[0] ?? column;
}

function letGo() {
  if (grip?.dragging) {
    for (const card of grip.cards) card.release();
    mark("target", []);
    mark("aimed", []);
  }
  grip = null;
}

export function listenToPointer() {
  surface.addEventListener("pointerdown", press);
  surface.addEventListener("pointermove", move);
  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", (event) => grip?.pointer === event.pointerId && letGo());
  // Chromium takes a quick drag for a fling even with `touch-action: none`, and then swallows the next tap.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  surface.addEventListener("contextmenu", (event) => grip && event.preventDefault());
  addEventListener("keydown", (event) => event.key === "Escape" && letGo());
  onChange((_, cause) => cause === "answer" || letGo());
}
