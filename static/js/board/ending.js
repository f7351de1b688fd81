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

/** Until the last card has reached its place in the web. */
const CELEBRATION_MS = 2400;
const panel = byId("ending");
const reopener = byId("result");
let drawn = "";
let celebration = 0;
/** @type {AbortController | null} Stops what is being fetched for the ending on show. */
let results = null;

/** Whether it was opened from a record, or branched, with no move left to make. */
const cameWon = () =>
  kept.game.status === "won" && !kept.game.elapsed_ms && ["record", "branched"].includes(kept.game.origin);

/** @type {(game: Game, cause?: string) => void} */
function draw(game, cause) {
  const { status } = game;
  const key = status === "playing" ? "" : `${moment()} ${status}`;
  if (key !== drawn) {
    drawn = key;
    results?.abort();
    results = null;
    clearTimeout(celebration);
    for (const node of panel.querySelectorAll("[data-from-server]")) node.setAttribute("hidden", "");
    const celebrates = status === "won" && cause === "input" && !matchMedia("(prefers-reduced-motion)").matches;
    if (key && !celebrates) showEnding();
    else for (const node of [panel, reopener]) setVisible(node, false);
    if (celebrates) celebration = setTimeout(showEnding, CELEBRATION_MS);
    if (status === "won" && !cameWon()) table.celebrate();
  }
  if (status === "playing") return;
  panel.dataset.status = status;
  panel.classList.toggle("ranked", game.ranked);
  setText(byId("ending-text"), status === "stuck" ? wayOut(game) : figuresOf(game));
  if (results) return;
  setEndingTitle(titleOf(game));
  if (isOver(game) && isSaved() && (game.ranked || game.moves)) fetchResults(game);
}

/** @param {string} title */
export function setEndingTitle(title) {
  setText(byId("ending-title"), title);
  setText(byId("result-title"), title);
}

/** @param {Game} game */
function titleOf({ status, ranked, assisted, completed }) {
  if (status === "stuck") return _("No moves left");
  // Someone else may have won the race, which only the server knows.
  if (status !== "won" || ranked) return _("%(runs)s of 8 runs", { runs: completed.length });
  if (cameWon()) return _("This record ends in a win");
  return assisted ? _("Won, with help") : _("You won!");
}

/** @param {Game} game */
function wayOut({ can_undo: canUndo, ranked }) {
  const sentences = [
    _("Nothing can move and nothing can be dealt."),
    canUndo && _("Undo to try another way, or end the game."),
    ranked && _("It is ranked as it stands."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Game} game */
function figuresOf({ status, columns, moves, undos, origin }) {
  const hidden = columns.reduce((sum, column) => sum + column.hidden, 0);
  const figures = [
    status === "expired" && _("Time is up"),
    hidden && ngettext("%(count)s face down", "%(count)s face down", hidden),
    ngettext("%(count)s move", "%(count)s moves", moves),
    undos && ngettext("%(count)s undo", "%(count)s undos", undos),
    origin !== "offline" && !cameWon() && timeCounted(),
  ];
  return figures.filter(Boolean).join(" · ");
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

export function showEnding() {
  if (!shown || shown.status === "playing") return;
  clearTimeout(celebration);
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
