// With every card face up the solver knows no more than the player, and may play out the rest. It is asked first.
/** @import { Game } from "../shared/types.js" */
import { api, asProblem } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { _ } from "../shared/language.js";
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

const button = byId("finish");
let stale = new AbortController();
let [checked, checkedAt, toldLost] = ["", -Infinity, ""];

/** @type {(game: Game, mayFinish: boolean) => void} */
export function considerFinishing(game, mayFinish) {
  if (checked === moment()) return;
  checked = moment();
  stale.abort();
  setVisible(button, false);
  if (!mayFinish) return;
  const { signal } = (stale = new AbortController());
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
    button.onclick = () => finish(solution, signal).catch(explainFailure);
    setVisible(button, true);
  } else if (verdict === "unwinnable" && toldLost !== kept.key) {
    toldLost = kept.key;
    const way = game.can_undo
      ? { label: _("Undo"), act: () => run("undo") }
      : { label: _("Resign"), act: () => run("resign") };
    offer(_("Every card is face up, and no way on wins from here."), way);
  }
}

/** @type {(solution: string[], signal: AbortSignal) => Promise<void>} */
async function finish(solution, signal) {
  await declareSolverLine(solution);
  if (!signal.aborted && !isAutoplaying()) autoplay(solution, PACE_MS);
}
