// The time of a free game as this device measures it, so that it does not depend on when the server hears of a move.
/** @import { Schemas } from "../shared/types.js" */
/** @import { KeptGame } from "./kept.js" */

/** In an unranked game, a pause counts for this long at most. */
const LONGEST_COUNTED_PAUSE_MS = 120_000;
/** A clock that goes back by less than this has only been corrected, and is still believed. */
const DRIFT_MS = 5000;

/**
 * When the game had so many actions. Null for a move that an earlier release kept.
 * @type {(kept: KeptGame, actions: number) => number | null}
 */
function momentAt({ game, receivedAt, times }, actions) {
  if (times?.[actions - 1]) return times[actions - 1];
  if (actions !== game.version) return null;
  return receivedAt ? receivedAt - game.idle_ms : Date.parse(game.started_at);
}

/**
 * The pause before each of the next `count` unsent actions. Empty if any is not known, or the clock was set back.
 * @type {(kept: KeptGame, count: number) => number[]}
 */
function pausesOf(kept, count) {
  const moments = Array.from(
    { length: count + 1 },
    (_moment, index) => momentAt(kept, kept.game.version + index) ?? NaN,
  );
  const pauses = moments.slice(1).map((moment, index) => moment - moments[index]);
  if (!pauses.every((pause) => pause > -DRIFT_MS)) return [];
  return pauses.map((pause) => Math.min(Math.max(0, pause), LONGEST_COUNTED_PAUSE_MS));
}

/** @type {(kept: KeptGame, count: number) => Schemas["Timing"] | null} */
export function timingOf(kept, count) {
  const age = Date.now() - (momentAt(kept, kept.game.version + count) ?? Date.now());
  return kept.game.ranked ? null : { pauses_ms: pausesOf(kept, count), age_ms: Math.max(0, age) };
}

/**
 * How long ago a game was dealt offline. Null if the clock has been set back since.
 * @param {KeptGame} kept
 */
export function ageOfDeal({ game }) {
  const age = Date.now() - Date.parse(game.started_at);
  return age > -DRIFT_MS && game.origin !== "offline" ? Math.max(0, age) : null;
}

/** @type {(kept: KeptGame, isOver: boolean) => number} */
export function freeGameTime(kept, isOver) {
  const pauses = pausesOf(kept, kept.actions.length - kept.game.version);
  const since = isOver ? 0 : Date.now() - (momentAt(kept, kept.actions.length) ?? Date.now());
  return (
    pauses.reduce((sum, pause) => sum + pause, kept.game.elapsed_ms) +
    Math.min(Math.max(0, since), LONGEST_COUNTED_PAUSE_MS)
  );
}
