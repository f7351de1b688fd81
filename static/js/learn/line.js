// The moves of one try, played on the table by the game's own rules, with undo.
/** @import { Shown, Subject } from "../board/subject.js" */
import { announce, clearMessage, refuse } from "../board/messages.js";
import { setSubject, showOnTable } from "../board/subject.js";
import { table } from "../board/surface.js";
import { parseMove } from "../rules/cards.js";
import { whyNotDealt, whyNotMoved } from "../rules/judge.js";
import { FACE_DOWN } from "../rules/puzzles.js";
import { advance, touchesUnknown } from "../rules/steps.js";
import { _, word } from "../shared/language.js";
import { describeAction } from "../table/words.js";

/**
 * @typedef {object} Exercise what a line asks of the lesson, puzzle or mistake that it belongs to
 * @property {() => void} changed hears of each move and undo
 * @property {(action: string) => string | null} [whyNot] refuses an action that the rules may allow
 * @property {Record<string, () => void>} [commands] by the names of the game's keys
 * @property {string[]} [layout] the cards to turn and deal. Without one they stay face down
 */

/** @implements {Subject} */
export class Line {
  /** @type {string[]} */
  actions = [];
  /** Whether it takes moves. Undo and a restart open it again. */
  isOpen = true;
  tapChoosesPlace = false;
  /** @type {Shown[]} */
  #tables;
  #exercise;
  /** @type {string | null} */
  #marked = null;

  /**
   * It becomes the subject of the pointer and the keyboard.
   * @param {Shown} start
   * @param {Exercise} exercise
   */
  constructor(start, exercise) {
    this.#tables = [start];
    this.#exercise = exercise;
    setSubject(this);
    this.#draw("reset");
  }

  get position() {
    return this.#tables[this.actions.length];
  }

  /** @param {...string} actions */
  play(...actions) {
    for (const action of actions) {
      if (!this.isOpen) return;
      const { position } = this;
      const move = parseMove(action);
      if (move && touchesUnknown(position, move)) return this.refuseUnknown();
      const objection = this.#exercise.whyNot?.(action);
      const refusal = move ? whyNotMoved(position.flags, position, move) : whyNotDealt(position.flags, position);
      if (refusal && move) return refuse(word(refusal), refusal.columns);
      if (objection) return refuse(objection);
      if (refusal) return refuse(word(refusal), refusal.columns);
      this.push(action);
      this.#exercise.changed();
    }
  }

  /**
   * Play an action that is known to be legal, without telling the exercise.
   * @param {string} action
   */
  push(action) {
    const before = this.position;
    const after = { ...advance(this.#exercise.layout ?? FACE_DOWN, before, action), flags: before.flags };
    this.#tables[this.actions.push(action)] = after;
    this.#draw("input");
    announce(describeAction(action, before, after));
  }

  /**
   * Go back until so many moves are left, without telling the exercise.
   * @param {number} moves
   */
  rewind(moves) {
    this.actions.length = moves;
    this.isOpen = true;
    this.#draw("reset");
  }

  undo() {
    if (!this.actions.length) return refuse(_("There is no move to undo."));
    this.rewind(this.actions.length - 1);
    announce(_("Undid a move."));
    this.#exercise.changed();
  }

  /**
   * Mark a move, which a tap on its cards then plays.
   * @param {string | null} action
   */
  pointOut(action) {
    this.#marked = action;
    table.pointOut(action);
  }

  /** @param {string} name */
  run(name) {
    if (name === "deal") this.play(name);
    else this.#exercise.commands?.[name]?.();
  }

  takesMoves() {
    return this.isOpen;
  }

  /** The panel says already why no move is taken. */
  whenIdle() {}

  refuseUnknown() {
    refuse(_("Here a face-down card stays down, and nothing goes on it."));
  }

  hintedAction() {
    return this.#marked;
  }

  /** @param {"input" | "reset"} cause */
  #draw(cause) {
    clearMessage();
    showOnTable(this.position, cause);
    this.pointOut(null);
  }
}
