// A game as its actions, with undo, redo and the score. This predicts the server's answer, which decides.
/** @import { Flags, Position } from "../shared/types.js" */
/** @import { Refusal } from "./judge.js" */
import { reason } from "../shared/language.js";
import { RUNS_TO_WIN, parseMove } from "./cards.js";
import { legalMoves, refusal, whyNotDealt, whyNotMoved } from "./judge.js";
import { advance, opening, showsUnknown } from "./steps.js";

/**
 * @typedef {{position: Position, rest: Stack} | null} Stack
 * @typedef {{position: Position, moves: number, undos: number, past: Stack, future: Stack}} State
 */

/** @type {(position: Position) => State} */
export const stateAt = (position) => ({ position, moves: 0, undos: 0, past: null, future: null });

/** @type {(flags: Flags, state: State, action: string) => Refusal | null} */
export function whyNot(flags, { position, past, future }, action) {
  if (position.completed.length === RUNS_TO_WIN) return refusal(reason("game_won")());
  const move = parseMove(action);
  if (move) return whyNotMoved(flags, position, move);
  if (action === "deal") return whyNotDealt(flags, position);
  if (!flags.undo) return refusal(reason("undo_not_allowed")());
  if (action === "undo") return past ? null : refusal(reason("nothing_to_undo")());
  return future ? null : refusal(reason("nothing_to_redo")());
}

/**
 * The state after an action that is allowed.
 * @type {(layout: string[], state: State, action: string) => State}
 */
export function act(layout, { position, moves, undos, past, future }, action) {
  moves++;
  if (action === "undo" && past) {
    return { position: past.position, moves, undos: undos + 1, past: past.rest, future: { position, rest: future } };
  }
  past = { position, rest: past };
  if (action === "redo" && future) return { position: future.position, moves, undos, past, future: future.rest };
  return { position: advance(layout, position, action), moves, undos, past, future: null };
}

/**
 * The state after these actions, or after those before the first that is refused.
 * @type {(flags: Flags, layout: string[], actions: string[], state?: State) => State}
 */
export function stateAfter(flags, layout, actions, state = stateAt(opening(layout))) {
  for (const action of actions) {
    if (action === "resign" || whyNot(flags, state, action)) break;
    state = act(layout, state, action);
  }
  return state;
}

/**
 * What the API's game says of this state.
 * @param {Flags} flags
 * @param {State} state
 */
export function summaryOf(flags, { position, moves, undos, past, future }) {
  const runs = position.completed.length;
  const won = runs === RUNS_TO_WIN;
  const canDeal = !whyNotDealt(flags, position);
  const stuck = !canDeal && !showsUnknown(position) && legalMoves(flags, position).next().done;
  return {
    ...position,
    status: /** @type {"won" | "stuck" | "playing"} */ (won ? "won" : stuck ? "stuck" : "playing"),
    moves,
    undos,
    score: 500 - moves + 100 * runs,
    can_deal: canDeal,
    can_undo: !won && flags.undo && Boolean(past),
    can_redo: !won && Boolean(future),
  };
}
