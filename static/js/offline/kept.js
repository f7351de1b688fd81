// The games that this browser keeps. Every tab adds to the same copy, and any of them may deliver it.
/** @import { Game } from "../shared/types.js" */
import { UNKNOWN } from "../rules/cards.js";
import { forget, keysUnder, recall, remember, watchStorage } from "../shared/storage.js";
import { keepAsSecondGame } from "./late-moves.js";

/**
 * @typedef {object} KeptGame
 * @property {string} key its id; for a game dealt offline, the name that the browser gave it
 * @property {Game} game as the server last told it
 * @property {number} receivedAt when that was; 0 if the server has not heard of the game
 * @property {string[]} layout as far as the browser knows it
 * @property {string[]} actions all that were shown. The server has the first `game.version` of them
 * @property {(number | null)[]} [times] when each action was made, by this device's clock, as far as that is known
 * @property {string} [earlier] the key of the game that this was restarted or branched from
 * @property {number} revision grows when actions are taken out, which no other tab may then put back
 * @property {number} touchedAt
 */

const PREFIX = "game.";
const MOST_KEPT = 20;

/** @type {Map<string, KeptGame>} Also where storage is refused. */
const inMemory = new Map();
/** @type {((kept: KeptGame, fromOtherTab: boolean) => void)[]} */
const listeners = [];
/** Whether the last write will outlast the page. */
export let isDurable = true;

/** @param {(typeof listeners)[number]} listener */
export const onKept = (listener) => listeners.push(listener);

/** @param {Pick<Game, "status">} game */
export const isOver = ({ status }) => status !== "playing" && status !== "stuck";

/** @param {KeptGame} kept */
export const isDelivered = ({ game, actions, receivedAt }) => receivedAt > 0 && actions.length === game.version;

/** @type {(start: string[], whole: string[]) => boolean} */
export const isStartOf = (start, whole) =>
  start.length <= whole.length && start.every((each, index) => each === whole[index]);

/** @type {(key: string) => KeptGame | undefined} */
export function keptGame(key) {
  const [own, stored] = [inMemory.get(key), recall(PREFIX + key)];
  return own && stored ? merge(own, stored) : (own ?? stored ?? undefined);
}

/** The one last played comes first. */
export function keptGames() {
  const keys = new Set([...inMemory.keys(), ...keysUnder(PREFIX).map((key) => key.slice(PREFIX.length))]);
  return [...keys].flatMap((key) => keptGame(key) ?? []).sort((a, b) => b.touchedAt - a.touchedAt);
}

/** @param {KeptGame} news */
export function keep(news, fromOtherTab = false) {
  const before = keptGame(news.key) ?? news;
  const kept = merge(news, before);
  // Every answer of the server passes here, so no way of catching up can drop moves.
  if (!fromOtherTab && isOvertaken(before, kept)) {
    keepAsSecondGame({ id: kept.game.id, owner: kept.game.owner, version: 0, actions: before.actions });
  }
  inMemory.set(kept.key, kept);
  // Two tabs may write at once. Each then gets the other's storage event, and stores the merged copy.
  if (!fromOtherTab || JSON.stringify(kept) !== JSON.stringify(recall(PREFIX + kept.key) ?? kept)) {
    isDurable = remember(PREFIX + kept.key, kept);
  }
  for (const listener of listeners) listener(kept, fromOtherTab);
  return kept;
}

/**
 * Whether `before` had unsent moves that `after` has no place for, since the server's game went another way or ended.
 * @type {(before: KeptGame, after: KeptGame) => boolean}
 */
function isOvertaken(before, { game, actions }) {
  const played = before.actions.filter((action) => action !== "resign");
  if (played.length <= before.game.version || isStartOf(played, actions)) return false;
  return isOver(game) || !isStartOf(actions.slice(0, game.version), played);
}

export function forgetOldGames() {
  for (const kept of keptGames().slice(MOST_KEPT)) {
    if (kept.actions.length > kept.game.version) continue;
    inMemory.delete(kept.key);
    forget(PREFIX + kept.key);
  }
}

/**
 * Combine two copies of a game, in either order. Where they disagree, the one with the server's later answer wins.
 * @type {(one: KeptGame, other: KeptGame) => KeptGame}
 */
export function merge(one, other) {
  const ahead =
    one.revision - other.revision ||
    one.game.version - other.game.version ||
    one.receivedAt - other.receivedAt ||
    (one.actions.join() < other.actions.join() ? -1 : 1);
  const [newer, older] = ahead > 0 ? [one, other] : [other, one];
  const goesOn = older.revision === newer.revision && isStartOf(newer.actions, older.actions);
  const { actions } = goesOn ? older : newer;
  return {
    key: newer.key,
    game: newer.game,
    receivedAt: newer.receivedAt,
    layout: newer.layout.map((card, index) => (card === UNKNOWN ? older.layout[index] : card)),
    actions: isOver(newer.game) ? actions.slice(0, newer.game.version) : actions,
    times: actions.map((action, index) => timeOf(action, index, [one, other])),
    earlier: newer.earlier ?? older.earlier,
    revision: newer.revision,
    touchedAt: Math.max(one.touchedAt, other.touchedAt),
  };
}

/**
 * When an action was made, by whichever copy knows.
 * @type {(action: string, index: number, copies: KeptGame[]) => number | null}
 */
function timeOf(action, index, copies) {
  const known = copies.flatMap((kept) => (kept.actions[index] === action && kept.times?.[index]) || []);
  return known.length ? Math.min(...known) : null;
}

export function followOtherTabs() {
  watchStorage((key, value) => {
    if (key.startsWith(PREFIX) && value) keep(value, true);
  });
}
