// Picking cards up and putting them down in two steps, by tap or by key.
/** @import { Shown } from "./subject.js" */
import { UNKNOWN, groupSize, moveText, parseMove, rankOf } from "../rules/cards.js";
import { fullestCount, targetsOf, whyNotLifted } from "../rules/judge.js";
import { bestTarget } from "../rules/shortcuts.js";
import { setAttribute } from "../shared/dom.js";
import { _, ngettext, word } from "../shared/language.js";
import { describeGroup } from "../table/words.js";
import { announce, clearMessage, refuse } from "./messages.js";
import { onShown, onTable, subject } from "./subject.js";
import { table } from "./surface.js";

/** @type {{from: number, count?: number} | null} Without a count, as many cards as may move. */
export let picked = null;

/** @param {number} column */
const liftable = (column) => (onTable ? groupSize(onTable.flags, onTable.columns[column].cards) : 0);

/** @param {number} column */
function hintFrom(column) {
  const move = parseMove(subject.hintedAction() ?? "");
  return move?.from === column ? move : null;
}

/**
 * Pick cards up from a column, or put down there those picked up before.
 * @type {(column: number, count?: number) => void}
 */
export function choose(column, count) {
  if (!onTable) return;
  if (!subject.takesMoves()) return subject.whenIdle("key");
  if (!picked || (picked.from === column && count && count !== (picked.count ?? liftable(column)))) {
    return pick(column, count ?? hintFrom(column)?.count);
  }
  const { from, count: held } = picked;
  if (from === column) return putBack();
  clearSelection();
  // Onto a card only one count can fit, so the player need not have picked exactly that.
  const fullest = fullestCount(onTable.flags, onTable, from, column);
  subject.play(
    moveText({ from, to: column, count: onTable.columns[column].cards.length ? fullest : (held ?? fullest) }),
  );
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
  if (!onTable || !mayLift(from, count)) return;
  // A tap on any card that the hint marks plays the hint.
  const hint = hintFrom(from);
  if (hint && count <= hint.count) return subject.play(moveText(hint));
  const to = bestTarget(onTable.flags, onTable, from, count);
  if (to === undefined) refuse(whyNowhere(onTable, from, count), [from]);
  else subject.play(moveText({ from, to, count }));
}

/**
 * Whether the player must say where these cards go. Empty columns are one place, as they are all alike.
 * @type {(from: number, count: number) => boolean}
 */
export function needsChoice(from, count) {
  if (!onTable || subject.tapChoosesPlace || hintFrom(from)) return false;
  const { flags, columns } = onTable;
  const targets = targetsOf(flags, onTable, from, count);
  return new Set(targets.map((to) => (columns[to].cards.length ? to : -1))).size > 1;
}

/** @type {(game: Shown, from: number, count: number) => string} */
function whyNowhere(game, from, count) {
  const [card] = game.columns[from].cards.slice(-count);
  if (targetsOf(game.flags, game, from, count).length)
    return _("The %(card)s has nowhere to go: it already has a column to itself.", { card });
  if (card[0] === "K") return _("The %(card)s has nowhere to go: a king goes only to an empty column.", { card });
  if (card[0] === "Q") return _("The %(card)s has nowhere to go: it needs any king, or an empty column.", { card });
  if (card[0] === "J") return _("The %(card)s has nowhere to go: it needs any queen, or an empty column.", { card });
  if (card[0] === "T") return _("The %(card)s has nowhere to go: it needs any jack, or an empty column.", { card });
  return _("The %(card)s has nowhere to go: it needs any %(rank)s, or an empty column.", {
    card,
    rank: rankOf(card) + 1,
  });
}

export function putBack() {
  if (picked) announce(_("Put back."));
  clearSelection();
}

export function clearSelection() {
  if (!picked) return;
  picked = null;
  draw();
}

/**
 * Whether these cards can be lifted; if not, the player is told why.
 * @type {(from: number, count: number) => boolean}
 */
export function mayLift(from, count) {
  if (!onTable) return false;
  const { cards } = onTable.columns[from];
  const refusal = whyNotLifted(onTable.flags, onTable, from, count);
  if (cards.slice(-count).includes(UNKNOWN)) subject.refuseUnknown();
  else if (cards.length && count > cards.length) refuse(_("A face-down card turns up once nothing covers it."), [from]);
  else if (refusal) refuse(word(refusal), refusal.columns);
  else return true;
  return false;
}

/** @type {(from: number, count?: number) => void} */
function pick(from, count) {
  if (!onTable || !mayLift(from, count ?? 1)) return;
  picked = { from, count };
  clearMessage();
  const group = describeGroup(onTable.columns[from].cards.slice(-(count ?? liftable(from))));
  const columns = draw();
  announce(
    columns.length
      ? ngettext(
          "Picked up %(group)s. Fits column %(columns)s.",
          "Picked up %(group)s. Fits columns %(columns)s.",
          columns.length,
          { group, columns },
        )
      : _("Picked up %(group)s. Fits nowhere.", { group }),
  );
}

/** Mark what is picked up and where it fits, and return those columns. */
function draw() {
  const [game, from] = [onTable, picked?.from ?? -1];
  const count = picked ? (picked.count ?? liftable(from)) : 0;
  const counts = Array.from({ length: count }, (_size, index) => index + 1);
  const targets = [...new Set(counts.flatMap((size) => (game ? targetsOf(game.flags, game, from, size) : [])))].sort();
  table.mark("picked", count ? table.nodesOf(from, count) : []);
  table.mark(
    "target",
    targets.flatMap((column) => table.nodesOf(column)),
  );
  table.columns.forEach((node, column) => setAttribute(node, "aria-pressed", column === from));
  return targets;
}

export function keepSelectionCurrent() {
  onShown((cause) => picked && (cause === "answer" ? draw() : clearSelection()));
}
