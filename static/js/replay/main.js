// The replay of a player's game with its report, of a house player's, or of the solver's win.
/** @import { Replay } from "../shared/types.js" */
import { forgetDeletedPlayers } from "../offline/forgetting.js";
import { isOver } from "../offline/kept.js";
import { addressOf, currentPath } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { byId, element, setText, setTitle } from "../shared/dom.js";
import { modeTitle, statusName } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { showReport } from "./panel.js";
import { listenToTransport } from "./transport.js";
import { Viewer } from "./viewer.js";

const [, kind, id] = currentPath().split("/");
const query = new URLSearchParams(location.search);
const isPlayers = kind === "games";

/** @param {number} start */
function fetchPage(start) {
  if (isPlayers) return api("GET", "/api/v1/games/{game_id}/replay", { path: { game_id: id }, query: { start } });
  const house = /** @type {1 | 2 | 3 | null} The server refuses any other. */ (
    /** @type {unknown} */ (query.get("house"))
  );
  return api("GET", "/api/v1/contests/{contest_id}/replay", { path: { contest_id: id }, query: { start, house } });
}

async function fetchReplay() {
  const replay = await fetchPage(0);
  for (let page = replay; page.next !== null;) {
    page = await fetchPage(page.next);
    replay.frames.push(...page.frames);
  }
  return replay;
}

/** @param {Replay} replay */
function show(replay) {
  const { player, status, contest } = replay;
  setTitle(_("Replay: %(mode)s", { mode: modeTitle(replay) }));
  setText(byId("mode"), modeTitle(replay));
  byId("kind").replaceChildren(
    ...(player ? [element("bdi", {}, player), ` · ${statusName(status)}`] : [_("The solver’s win")]),
  );
  // From an ending, the way back is to that ending.
  const fromBoard = document.referrer.endsWith(`/games/${id}`);
  const toContest = contest && (!isPlayers || (isOver(replay) && !fromBoard));
  byId("leave", HTMLAnchorElement).href = addressOf(toContest ? `/contests/${contest}` : `/games/${id}`);

  const viewer = new Viewer(replay);
  listenToTransport();
  viewer.goTo(Math.trunc(Number(query.get("at") ?? query.get("better") ?? query.get("played"))) || 0);
  if ((replay.from_record || (isPlayers && isOver(replay))) && replay.total > 1) showReport(id, viewer, query);
}

forgetDeletedPlayers();
fetchReplay().then(show, (error) => {
  const { status, message } = asProblem(error);
  const hidden = isPlayers && (status === 401 || status === 404);
  setText(
    byId("failure-text"),
    hidden ? _("Either there is no such game, or only its player may watch it for now.") : message,
  );
  byId("failure", HTMLDialogElement).showModal();
});
