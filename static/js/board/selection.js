// Picking cards up and putting them down in two steps, by tap or by key.
import { setAttribute } from "../shared/dom.js";
import { bestTarget, needOf, targetsOf, whyNotLifted } from "./judge.js";
import { announce, clearMessage, refuse } from "./messages.js";
import { onChange, play, shown } from "./session.js";
import { UNKNOWN, groupSize, label } from "./table/cards.js";
import { columnNodes, mark, nodesOf } from "./table/table.js";
import { describeGroup } from "./table/words.js";
import { isOver } from "./timeline.js";

/** @type {{from: number, count?: number} | null} Without a count, as many cards as may move. */
export let picked = null;

/** @param {number} column */
const liftable = (column) => (shown ? groupSize(shown.variant, shown.columns[column].cards) : 0);

/**
 * Pick cards up from a column, or put down there those picked up before.
 * @type {(column: number, count?: number) => void}
 */
export function choose(column, count) {
  if (!shown || isOver(shown)) return;
  if (!picked || (picked.from === column && count && count !== (picked.count ?? liftable(column)))) {
    return pick(column, count);
  }
  const { from, count: held } = picked;
  if (from === column) return putBack();
  clearSelection();
  // Onto a card only one count can fit, so the player need not have picked exactly that.
  play({ from, to: column, count: shown.columns[column].cards.length ? undefined : held });
}

/**
 * Hold one card more, or one fewer.
 * @type {(column: number, change: number) => void}
 */
export function resize(column, change) {
  if (!picked) return choose(column);
  const most = liftable(picked.from);
  pick(picked.from, Math.max(1, Math.min(most, (picked.count ?? most) + change)));
}

/** @type {(from: number, count?: number) => void} */
export function sendToBest(from, count = liftable(from)) {
  clearSelection();
  if (!shown || !mayLift(from, count)) return;
  const to = bestTarget(shown, from, count);
  if (to !== undefined) return play({ from, to, count });
  const [card] = shown.columns[from].cards.slice(-count);
  const reason = targetsOf(shown, from, count).length ? "it already has a column to itself" : needOf(card);
  refuse({ message: `The ${label(card)} has nowhere to go: ${reason}.`, columns: [from] });
}

export function putBack() {
  if (picked) announce("Put back.");
  clearSelection();
}

export function clearSelection() {
  picked = null;
  draw();
}

/**
 * Whether these cards can be lifted; if not, the player is told why.
 * @type {(from: number, count: number) => boolean}
 */
export function mayLift(from, count) {
  if (!shown || shown.columns[from].cards.slice(-count).includes(UNKNOWN)) return false;
  const refusal = whyNotLifted(shown, from, count);
  if (refusal) refuse(refusal);
  return !refusal;
}

/** @type {(from: number, count?: number) => void} */
function pick(from, count) {
  if (!shown || ((count || !liftable(from)) && !mayLift(from, count ?? 1))) return;
  picked = { from, count };
  clearMessage();
  const group = describeGroup(shown.columns[from].cards.slice(-(count ?? liftable(from))));
  const places = draw()
    .map((column) => column + 1)
    .join(", ");
  announce(`Picked up ${group}. ${places ? `Fits column ${places}.` : "Fits nowhere."}`);
}

/** Mark what is picked up and where it fits, and return those columns. */
function draw() {
  const [game, from] = [shown, picked?.from ?? -1];
  const count = picked ? (picked.count ?? liftable(from)) : 0;
  const counts = Array.from({ length: count }, (_, index) => index + 1);
  const targets = [...new Set(counts.flatMap((size) => (game ? targetsOf(game, from, size) : [])))].sort();
  mark("picked", count ? nodesOf(from, count) : []);
  mark(
    "target",
    targets.flatMap((column) => nodesOf(column)),
  );
  columnNodes.forEach((node, column) => setAttribute(node, "aria-pressed", column === from));
  return targets;
}

export function keepSelectionCurrent() {
  onChange((_, cause) => picked && (cause === "answer" ? draw() : clearSelection()));
}
