// Every way into a game: an address, a new deal, a contest, a restart.
/** @import { KeptGame } from "../offline/kept.js" */
/** @import { Wish } from "./new-game.js" */
import { deliverOldQueues } from "../offline/delivery.js";
import { TIMEOUT_MS, download, fetchGame } from "../offline/download.js";
import { forgetOldGames, isOver, keptGame, keptGames } from "../offline/kept.js";
import { addressOf, currentPath } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { modeTitle } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { ensurePlayer } from "../shared/player.js";
import { withKey } from "../shared/repeating.js";
import { remember } from "../shared/storage.js";
import { isSignedOut, refresh } from "./connection.js";
import { ask, closeDialogs, isDialogOpen, onDialogsClosed, showDialog } from "./dialogs.js";
import { enter, enterRanked, fetchTerms, showTerms } from "./entering.js";
import { RELOAD, SIGN_IN, explainFailure } from "./failures.js";
import { isNewcomer, leadToBlackWidow, leadToLesson, lessonPath } from "./first-visits.js";
import { goalItems } from "./medals.js";
import { announce, clearMessage, offer, tell } from "./messages.js";
import { deal, dealWithoutServer, lastMode, offerNewGame, onWish, pathFor, wishFrom } from "./new-game.js";
import { kept, onChange, open, savedGame, shown } from "./session.js";
import { setVisible } from "./surface.js";

const startButton = byId("start");
const HOME = { label: _("Today’s deals"), path: "/" };
const SLOW_MS = 1500;
let starting = false;

/** Do what the address asks. */
export function start() {
  const query = new URLSearchParams(location.search);
  const id = /^\/games\/([^/]+)$/.exec(currentPath())?.[1];
  const contest = query.get("contest");
  if (id) return attempt(() => resume(id, { earlier: query.get("from") ?? undefined }));
  if (contest) return attempt(() => approach(contest, query.has("practice")));
  const wish = wishFrom(query, query.get("winnable") !== "false");
  const mode = ["variant", "suits", "seed"].some((name) => query.get(name)) ? wish.mode : lastMode();
  if (mode) return attempt(() => startFree({ ...wish, mode }));
  if (!leadToLesson("first")) offerNewGame();
}

/**
 * Run one start at a time, since a double click must not deal twice, and explain a failure.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  if (starting) return tell(_("One moment…"));
  starting = true;
  setVisible(startButton, false);
  const slow = setTimeout(() => tell(_("One moment…")), SLOW_MS);
  try {
    await task();
  } catch (error) {
    const problem = asProblem(error);
    clearMessage();
    if (!shown && currentPath().startsWith("/games/") && [401, 404].includes(problem.status)) {
      ask(
        _("This game is not here"),
        _("It belongs to another player, or the address is wrong. If it is yours, sign in."),
        [SIGN_IN, HOME],
      );
    } else if (shown || isSignedOut(problem)) {
      explainFailure(error, { label: _("Play as a new guest"), act: () => attempt(() => ensurePlayer().then(task)) });
    } else {
      const retry = problem.code === "network_login" ? RELOAD : { label: _("Try again"), act: () => attempt(task) };
      const again = problem.retryable ? [retry] : [];
      ask(_("No game was dealt"), problem.message, [...again, { label: _("New game"), act: offerNewGame }, HOME]);
    }
  } finally {
    starting = false;
    clearTimeout(slow);
  }
}

/**
 * Play the same cards again as a new game, from after the first `moves` actions.
 * @param {number} moves
 */
export async function branch(moves) {
  const first = kept.key;
  begin({ ...(await withKey(["branch", first, moves], (key) => copyOfGame(moves, key))), earlier: first });
  offerWayBack();
}

/** @type {(moves: number, key: string) => Promise<KeptGame>} */
async function copyOfGame(moves, key) {
  const { game } = kept;
  try {
    const { id, secret, contest } = await savedGame();
    const asked = { path: { game_id: id }, body: { moves }, key, timeoutMs: TIMEOUT_MS };
    return await download(
      await (secret && contest ? enter(contest, key) : api("POST", "/api/v1/games/{game_id}/branch", asked)),
    );
  } catch (error) {
    const { status } = asProblem(error);
    const isAway = status === 0 || status >= 500;
    const dealt = isAway && !moves && game.seed && dealWithoutServer({ mode: game, seed: game.seed }, key);
    if (!dealt) throw error;
    return dealt;
  }
}

const offerWayBack = () =>
  offer(_("This is a new game on the same cards. The first one is kept."), { label: _("Go back to it"), act: goBack });

export const earlierGame = () => kept.earlier;

export function goBack() {
  const id = kept.earlier;
  if (id) attempt(() => resume(id, { inPlace: false }));
}

/** @type {(id: string, how?: {inPlace?: boolean, earlier?: string}) => Promise<void>} */
async function resume(id, { inPlace = true, earlier } = {}) {
  await deliverOldQueues();
  const own = keptGames().find(({ key, game }) => id === key || id === game.id);
  const game = own ?? (await download(await fetchGame(id)));
  begin({ ...game, earlier: earlier ?? game.earlier }, inPlace);
  if (earlier) offerWayBack();
  if (own) refresh();
}

/** @param {Wish} wish */
async function startFree(wish) {
  if (leadToBlackWidow(wish.mode, pathFor(wish))) return;
  const isFirst = isNewcomer();
  const { kept: dealt, note } = await deal(wish);
  begin(dealt);
  if (isFirst) offer(_("New to Spider?"), { label: _("Take the lesson"), path: lessonPath("first", currentPath()) });
  if (note) tell(note);
}

/**
 * @param {string} id a contest's
 * @param {boolean} forPractice whether the link said that the game would not be ranked
 */
async function approach(id, forPractice) {
  const begun = keptGames().find(({ game }) => game.contest === id && game.ranked && !isOver(game));
  const isAway = !navigator.onLine || document.body.hasAttribute("data-kept");
  if (begun && isAway) return resume(begun.key);
  const contest = await api("GET", "/api/v1/contests/{contest_id}", { path: { contest_id: id } });
  const play = async (ranked = true) => {
    await deliverOldQueues();
    await withKey(["enter", id, ranked], async (key) => {
      const game = await (ranked ? enterRanked(contest, key, () => attempt(() => play(false))) : enter(id, key));
      if (game) begin(await download(game));
    });
  };
  const here = currentPath() + location.search;
  if (!isNewcomer() && !contest.entry && leadToBlackWidow(contest, here)) return;
  if (contest.state !== "open" || contest.entry) return play(!forPractice);
  // The home page has shown the goals and the terms. A link from elsewhere must not spend the attempt unasked.
  const cameFromHome = document.referrer.split("?")[0] === location.origin + addressOf("/");
  if (cameFromHome && new URLSearchParams(location.search).has("start")) return play();
  showTerms(contest, await fetchTerms(id));
  byId("mode").textContent = byId("entry-title").textContent = modeTitle(contest);
  const kind = contest.tournament
    ? _("%(tournament)s, round %(number)s", { tournament: contest.tournament.name, number: contest.tournament.round })
    : contest.kind === "daily"
      ? _("Daily deal")
      : _("Challenge");
  byId("entry-kind").textContent = kind;
  byId("entry-terms").textContent = contest.rules.undo
    ? _("You have one ranked attempt, and each undo costs a move.")
    : _("You have one ranked attempt, and no move can be taken back.");
  byId("entry-goals").replaceChildren(...goalItems(contest.goals));
  byId("entry-goals").hidden = !contest.goals.length;
  byId("entry-lesson").hidden = !isNewcomer();
  byId("entry-lesson").setAttribute("href", addressOf(lessonPath("first", here)));
  byId("entry-start").onclick = () => {
    closeDialogs();
    attempt(play);
  };
  showDialog("entry");
}

/** @type {(next: KeptGame, inPlace?: boolean) => void} */
function begin(next, inPlace = !shown) {
  const { id, variant, suits, rules } = next.game;
  // A game dealt offline is kept under the browser's own name for it.
  const key = keptGames().find(({ game }) => game.id === id)?.key ?? next.key;
  history[inPlace ? "replaceState" : "pushState"](null, "", addressOf(`/games/${id}`));
  remember("mode", { variant, suits, rules });
  byId("help-lesson").setAttribute("href", addressOf(lessonPath("first", `/games/${id}`)));
  open({ ...next, key, revision: keptGame(key)?.revision ?? 0 });
  announce(_("%(mode)s. Press the question mark for the keys.", { mode: modeTitle(next.game) }));
  forgetOldGames();
}

export function listenForStarts() {
  onWish((wish) => attempt(() => startFree(wish)));
  // Closing a dialog before any game is dealt must not leave a dead table.
  onDialogsClosed(() => setVisible(startButton, !shown && !starting && !isDialogOpen()));
  startButton.addEventListener("click", start);
  addEventListener("popstate", () => {
    closeDialogs();
    start();
  });
  // A game dealt offline gets its id when the server hears of it.
  onChange(
    ({ id }) =>
      id !== kept.key &&
      currentPath() === `/games/${kept.key}` &&
      history.replaceState(null, "", addressOf(`/games/${id}`)),
  );
}
