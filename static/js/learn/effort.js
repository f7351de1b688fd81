// What a player has tried and been shown of a puzzle, kept through a reload and shared between tabs.
import { storedPlayer } from "../shared/player.js";
import { recall, remember, watchStorage } from "../shared/storage.js";

/** @typedef {{tries: number, nudged: boolean, revealed: boolean, solved: boolean}} Effort `tries` counts finished ones */

/** @type {{key: string, id: string, effort: Effort} | null} */
let current = null;

/**
 * Only the daily puzzle's and the latest other one's are kept.
 * @type {(id: string, isDaily: boolean, solved: boolean) => Effort}
 */
export function takeUp(id, isDaily, solved) {
  const key = isDaily ? "puzzles.daily" : "puzzles.latest";
  current = { key, id, effort: { tries: 0, nudged: false, revealed: false, solved } };
  catchUp(key, recall(key));
  return current.effort;
}

export const keepEffort = () => current && remember(current.key, { ...current, owner: storedPlayer() });

/** @type {(key: string, stored: any) => void} */
function catchUp(key, stored) {
  if (key !== current?.key || stored?.id !== current.id || (stored.owner && stored.owner !== storedPlayer())) return;
  const { effort } = current;
  effort.tries = Math.max(effort.tries, stored.effort.tries);
  effort.nudged ||= stored.effort.nudged;
  effort.revealed ||= stored.effort.revealed;
}

watchStorage(catchUp);
