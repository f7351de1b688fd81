// What the parts of the game report share.
/** @import { Schemas } from "../shared/types.js" */
import { addressOf } from "../shared/addresses.js";
import { element } from "../shared/dom.js";
import { percent } from "../shared/format.js";

/**
 * @typedef {Schemas["ReportView"]} Report
 * @typedef {Schemas["DecisionView"]} Decision
 * @typedef {object} Ways what the page does when asked. Each function is given a number of moves
 * @property {(moves: number) => void} goTo
 * @property {(moves: number) => void} showBetter
 * @property {(moves: number) => void} showPlayed
 * @property {string | null} ownGame the game's id, if it is the reader's own and so can be tried again
 */

/** @param {number} share */
export const points = (share) => Math.round(100 * share);

/**
 * A chance in whole points, never rounded to 0 or 100.
 * @param {number} share
 */
export const chancePoints = (share) => Math.min(99, Math.max(1, points(share)));

/**
 * The chance before a decision, and what it left. The two figures differ by exactly the points that it lost.
 * @param {Decision} decision
 */
export function chancesOf({ chance, lost, chance_word: before, left_word: left }) {
  const whole = chancePoints(chance);
  return { before: before ?? percent(whole / 100), left: left ?? percent(Math.max(0, whole - points(lost)) / 100) };
}

/**
 * A report from release 1.1.0 does not say where a decision ends.
 * @type {(report: Report, decision: Decision, moves: number) => number}
 */
export const lastMoveOf = ({ decisions }, decision, moves) =>
  decision.until ?? decisions[decisions.indexOf(decision) + 1]?.after ?? moves;

/** @type {(principle: string, text: string) => HTMLElement} */
export const lessonLink = (principle, text) => element("a", { href: addressOf(`/principles/${principle}`) }, text);

/** @type {(label: string, act: () => void, style?: string) => HTMLElement} */
export function button(label, act, style = "") {
  const node = element("button", { class: `button small ${style}`, type: "button" }, label);
  node.addEventListener("click", act);
  return node;
}
