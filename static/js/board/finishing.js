// A game that cannot be dealt to may be as good as over. The board then offers to finish it, or to end it.
/** @import { Game } from "../shared/types.js" */
import { isDeadEnd, winByJoins } from "../rules/endgames.js";
import { showsUnknown } from "../rules/steps.js";
import { api, asProblem, pause } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { autoplay, declareSolverLine, isAutoplaying } from "./autoplay.js";
import { isDialogOpen } from "./dialogs.js";
import { run } from "./commands.js";
import { explainFailure } from "./failures.js";
import { offer } from "./messages.js";
import { search } from "./searching.js";
import { kept, moment, savedGame } from "./session.js";
import { setVisible } from "./surface.js";

const PACE_MS = 130;
/** Keeps these automatic searches well below the player's rate limit. */
const BETWEEN_CHECKS_MS = 6000;
const TABLES_AT_A_TIME = 25;

const button = byId("finish");
let stale = new AbortController();
let [checked, checkedAt, toldLost] = ["", -Infinity, ""];

/** @type {(game: Game, mayBeOver: boolean) => void} */
export function considerFinishing(game, mayBeOver) {
  // `showsUnknown` is part of the key, so the table is checked again once the server has named a new card.
  const now = `${moment()} ${game.status} ${showsUnknown(game)}`;
  if (checked === now) return;
  checked = now;
  stale.abort();
  setVisible(button, false);
  if (mayBeOver && !showsUnknown(game)) lookAhead(game, (stale = new AbortController()).signal);
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function lookAhead(game, signal) {
  // A live contest has no solver. Joins in suit need no thought, and count as the player's moves.
  const joins = game.secret && winByJoins(game);
  if (joins) {
    const label = ngettext("Finish in %(count)s move", "Finish in %(count)s moves", joins.length);
    return offerFinish(label, () => isAutoplaying() || autoplay(joins, PACE_MS));
  }
  if (await hasOnlyUselessMoves(game, signal)) return offerWayOut(_("Only useless moves are left."), game);
  const isAllFaceUp = !game.stock_rows && game.columns.every(({ hidden }) => !hidden);
  if (isAllFaceUp && !game.secret && !signal.aborted) askSolver(game, signal);
}

/**
 * In small steps, so that the cards keep moving smoothly.
 * @type {(game: Game, signal: AbortSignal) => Promise<boolean>}
 */
async function hasOnlyUselessMoves(game, signal) {
  const steps = isDeadEnd(game.flags, game);
  for (let tables = 0; ; tables++) {
    if (tables % TABLES_AT_A_TIME === 0) await pause(0);
    if (signal.aborted) return false;
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** @type {(text: string, game: Game) => void} */
function offerWayOut(text, { can_undo: canUndo }) {
  const undo = canUndo ? [{ label: _("Undo"), act: () => run("undo") }] : [];
  offer(text, ...undo, { label: _("End the game"), act: () => run("end") });
}

/** @type {(label: string, act: () => unknown) => void} */
function offerFinish(label, act) {
  setText(button, label);
  button.onclick = act;
  setVisible(button, true);
}

/**
 * With every card face up the solver knows no more than the player, and may play out the rest.
 * @type {(game: Game, signal: AbortSignal) => void}
 */
function askSolver(game, signal) {
  const later = (/** @type {number} */ ms) => setTimeout(() => signal.aborted || attempt(), ms);
  const attempt = () => {
    if (isDialogOpen() || isAutoplaying()) later(500);
    else check(game, signal).catch((error) => asProblem(error).retryable && later(BETWEEN_CHECKS_MS));
  };
  later(checkedAt + BETWEEN_CHECKS_MS - performance.now());
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function check(game, signal) {
  checkedAt = performance.now();
  const path = { game_id: (await savedGame()).id };
  const { verdict, solution } = await search(
    (options) => api("POST", "/api/v1/games/{game_id}/analysis", { ...options, path }),
    signal,
  );
  if (signal.aborted) return;
  if (solution) {
    toldLost = "";
    offerFinish(_("Finish the game for me"), () => finish(solution, signal).catch(explainFailure));
  } else if (verdict === "unwinnable" && toldLost !== kept.key) {
    toldLost = kept.key;
    offerWayOut(_("Every card is face up, and no way on wins from here."), game);
  }
}

/** @type {(solution: string[], signal: AbortSignal) => Promise<void>} */
async function finish(solution, signal) {
  await declareSolverLine(solution);
  if (!signal.aborted && !isAutoplaying()) autoplay(solution, PACE_MS);
}
