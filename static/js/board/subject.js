// What the pointer and the keyboard play on: a game, a puzzle or a lesson. A page has one at a time.
/** @import { Flags, Position } from "../shared/types.js" */
import { table } from "./surface.js";

/**
 * @typedef {"input" | "answer" | "reset"} Cause an answer from the server leaves the actions as they were
 * @typedef {Position & {flags: Flags}} Shown
 * @typedef {object} Subject
 * @property {(...actions: string[]) => void} play shows them, or refuses them with a word
 * @property {(name: string) => void} run a command that a key stands for, such as `undo`
 * @property {() => boolean} takesMoves
 * @property {(by: "key" | "tap") => void} whenIdle answers an input while it takes no moves
 * @property {() => void} refuseUnknown says why a card that has not been turned cannot be played
 * @property {() => string | null | undefined} hintedAction the one that is marked, which a tap plays
 * @property {boolean} tapChoosesPlace whether a tap moves cards that fit more than one place
 */

/** @type {Subject} */
export let subject;
/** @type {Shown | null} */
export let onTable = null;
/** @type {((cause: Cause) => void)[]} */
const listeners = [];

/** @param {Subject} next */
export const setSubject = (next) => (subject = next);

/** @param {(typeof listeners)[number]} listener */
export const onShown = (listener) => listeners.push(listener);

/** @type {(shown: Shown, cause: Cause) => void} */
export function showOnTable(shown, cause) {
  onTable = shown;
  table.show(shown, shown.flags);
  for (const listener of listeners) listener(cause);
}
