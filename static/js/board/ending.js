// The panel for a game that is won, stuck or given up. It is no modal dialog: the cards stay in view.
/** @import { Game } from "../shared/types.js" */
import { onAttempt } from "../offline/delivery.js";
import { isOver } from "../offline/kept.js";
import { asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { isDialogOpen } from "./dialogs.js";
import { onDemand } from "./on-demand.js";
import { timeCounted } from "./scoreboard.js";
import { isSaved, kept, moment, onChange, shown } from "./session.js";
import { setVisible, table } from "./surface.js";

const TITLES = { won: _("You won!"), stuck: _("No moves left"), resigned: _("Resigned"), expired: _("Time is up") };
const panel = byId("ending");
const reopener = byId("result");
let drawn = "";
/** @type {AbortController | null} Stops what is being fetched for the ending on show. */
let results = null;

/** Whether it was opened from a record, or branched, with no move left to make. */
const cameWon = () =>
  kept.game.status === "won" && !kept.game.elapsed_ms && ["record", "branched"].includes(kept.game.origin);

/** @param {Game} game */
function draw(game) {
  const { status } = game;
  const key = status === "playing" ? "" : `${moment()} ${status}`;
  if (key !== drawn) {
    drawn = key;
    results?.abort();
    results = null;
    for (const id of ["ending-rank", "ending-share", "ending-standing", "ending-next", "ending-house", "ending-report"])
      byId(id).hidden = true;
    if (key) showEnding();
    else for (const node of [panel, reopener]) setVisible(node, false);
    if (status === "won" && !cameWon()) table.celebrate();
  }
  if (status === "playing") return;
  const title =
    status !== "won"
      ? TITLES[status]
      : cameWon()
        ? _("This record ends in a win")
        : game.assisted
          ? _("Won, with help")
          : TITLES.won;
  panel.dataset.status = status;
  setText(byId("ending-title"), title);
  setText(byId("result-title"), title);
  setText(byId("ending-moves"), game.moves);
  setText(byId("ending-time"), cameWon() ? "–" : timeCounted());
  setText(byId("ending-score"), game.score);
  byId("ending-new").classList.toggle("primary", !game.contest && isOver(game));
  if (results) return;
  setText(byId("ending-text"), summary(game));
  if (isOver(game) && isSaved() && (game.ranked || game.moves)) fetchResults(game);
}

/** @param {Game} game */
function fetchResults(game) {
  const own = (results = new AbortController());
  onDemand(() => import("./results.js")).then(
    ({ showResults }) => own.signal.aborted || showResults(game, own.signal),
    // The import is tried again after the server's next answer.
    (error) => asProblem(error) && results === own && (results = null),
  );
}

/** @param {Game} game */
function summary({ status, par, moves, undos, completed, ranked, can_undo: canUndo }) {
  if (status === "stuck") {
    const way = canUndo
      ? ranked
        ? _("Undo to try another way, or resign to be ranked as you stand.")
        : _("Undo to try another way, or resign to see the game’s report.")
      : ranked
        ? _("Resign to be ranked as you stand.")
        : _("Resign to see the game’s report.");
    return `${_("Nothing can move and nothing can be dealt.")} ${way}`;
  }
  if (status !== "won") return _("You removed %(runs)s of the 8 runs.", { runs: completed.length });
  const how = undos
    ? ngettext("All eight runs, with %(count)s undo.", "All eight runs, with %(count)s undos.", undos)
    : _("All eight runs, without undo.");
  if (!par) return how;
  if (moves === par) return `${how} ${_("Exactly on par.")}`;
  return `${how} ${moves < par ? ngettext("%(count)s move under par.", "%(count)s moves under par.", par - moves) : ngettext("%(count)s move over par.", "%(count)s moves over par.", moves - par)}`;
}

export function showEnding() {
  if (!shown || shown.status === "playing") return;
  panel.hidden = false;
  if (!isDialogOpen()) panel.focus();
  reopener.hidden = true;
}

/** A button is left in its place, which says that the game is over and opens the ending again. */
export function hideEnding() {
  if (panel.hidden) return;
  reopener.hidden = false;
  reopener.focus();
  panel.hidden = true;
}

export function watchForEnding() {
  onChange(draw);
  // The clock runs until the server has heard of the last move.
  onAttempt(() => shown && draw(shown));
  byId("ending-close").addEventListener("click", hideEnding);
}
