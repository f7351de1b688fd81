// What an action will do, as far as the page can know before the server answers.
/** @import { Game, Move } from "../shared/types.js" */
/** @import { Refusal } from "./judge.js" */
import { fullestCount, whyNotDealt, whyNotMoved } from "./judge.js";
import { RUNS_TO_WIN, UNKNOWN, groupSize } from "./table/cards.js";

/**
 * @typedef {{from: number, to: number, count?: number} | "deal" | "undo" | "redo" | "resign"} Action
 * @typedef {{game: Game, rest: Stack} | null} Stack
 * @typedef {{game: Game, past: Stack, future: Stack}} Timeline a game, and what undo and redo would bring back
 */

/** @param {Game} game */
export const isOver = ({ status }) => status !== "playing" && status !== "stuck";

/**
 * The timeline once `action` has led to `game`.
 * @type {(timeline: Timeline, action: Action, game: Game) => Timeline}
 */
export function extend({ game: before, past, future }, action, game) {
  if (action === "undo") return { game, past: past?.rest ?? null, future: { game: before, rest: future } };
  return { game, past: { game: before, rest: past }, future: action === "redo" ? (future?.rest ?? null) : null };
}

/**
 * The game after `action`, or why it is refused, or neither when only the server can tell.
 * @type {(timeline: Timeline, action: Action) => {game?: Game, refusal?: Refusal}}
 */
export function foresee({ game, past, future }, action) {
  if (isOver(game)) return { refusal: { message: "This game is over.", columns: [] } };
  if (action === "resign") return {};
  if (action === "undo" || action === "redo") {
    if (!game[`can_${action}`]) return { refusal: { message: `There is nothing to ${action}.`, columns: [] } };
    const known = (action === "undo" ? past : future)?.game;
    const opposite = action === "undo" ? { can_redo: true } : { can_undo: true };
    return known ? { game: counted({ ...known, ...opposite, assisted: game.assisted }, game.moves + 1) } : {};
  }
  if (action === "deal") {
    const refusal = whyNotDealt(game);
    const columns = game.columns.map(({ hidden, cards }) => ({ hidden, cards: [...cards, UNKNOWN] }));
    return refusal ? { refusal } : { game: settled({ ...game, columns, stock_rows: game.stock_rows - 1 }) };
  }

  const { from, to, count = fullestCount(game, from, to) } = action;
  const source = game.columns[from].cards;
  const involved = [...(action.count ? source.slice(-count) : source), game.columns[to].cards.at(-1)];
  if (involved.includes(UNKNOWN)) return {};
  const refusal = whyNotMoved(game, { from, to, count });
  return refusal ? { refusal } : { game: settled(shifted(game, { from, to, count })) };
}

/** @type {(game: Game, move: Move) => Game} */
function shifted(game, { from, to, count }) {
  const columns = [...game.columns];
  columns[to] = { ...columns[to], cards: [...columns[to].cards, ...columns[from].cards.slice(-count)] };
  columns[from] = { ...columns[from], cards: columns[from].cards.slice(0, -count) };
  return { ...game, columns };
}

/**
 * Remove whole runs, and turn what comes to the top.
 * @param {Game} game
 */
function settled(game) {
  const completed = [...game.completed];
  const columns = game.columns.map(({ hidden, cards }) => {
    const whole = groupSize("spider", cards) === 13;
    if (whole) completed.push(cards[cards.length - 1][1]);
    const left = whole ? cards.slice(0, -13) : cards;
    return hidden && !left.length ? { hidden: hidden - 1, cards: [UNKNOWN] } : { hidden, cards: left };
  });
  return counted({ ...game, columns, completed, can_undo: true, can_redo: false }, game.moves + 1);
}

/** @type {(game: Game, moves: number) => Game} */
function counted(game, moves) {
  const runs = game.completed.length;
  return { ...game, moves, score: 500 - moves + 100 * runs, status: runs === RUNS_TO_WIN ? "won" : "playing" };
}
