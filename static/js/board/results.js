// What the server adds to an ending: the rank, the house players, and the game report.
/** @import { Game, Schemas } from "../shared/types.js" */
import { fetchReport, reportParts } from "../report/report.js";
import { addressOf } from "../shared/addresses.js";
import { api, asProblem, pause, retrying } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { _, ngettext, reason, word } from "../shared/language.js";
import { announce } from "./messages.js";
import { share } from "./sharing.js";
import { attempt, branch } from "./start.js";

const HOUSE_NAMES = [reason("house_beginner"), reason("house_regular"), reason("house_expert")];
const HOUSE_WAIT_MS = 4000;

/** @type {(game: Game, gone: AbortSignal) => void} */
export function showResults(game, gone) {
  if (game.ranked && game.contest) showRank(game.contest, gone).catch(asProblem);
  if (game.moves) showReport(game, gone);
}

/** @type {(contest: string, gone: AbortSignal) => Promise<void>} */
async function showRank(contest, gone) {
  const options = { path: { contest_id: contest }, query: { limit: 1 } };
  // In a new challenge the house may still be playing.
  for (let wait = HOUSE_WAIT_MS; ; wait *= 1.5) {
    const {
      me,
      total,
      house,
      share: text,
    } = await retrying(() => api("GET", "/api/v1/contests/{contest_id}/leaderboard", options), gone);
    if (!me || gone.aborted) return;
    const rank = byId("ending-rank");
    if (rank.hidden) {
      const name = `\u2068${me.player.name}\u2069`;
      byId("ending-text").append(
        ` ${_("You are %(name)s on the leaderboard, where you can choose a name.", { name })}`,
      );
    }
    rank.textContent = _("Rank %(rank)s of %(total)s", { rank: me.rank, total });
    rank.hidden = false;
    byId("ending-share").hidden = !text;
    byId("ending-share").onclick = () => share(text ?? "", _("Result copied."));
    showHouse(house);
    if (house.length >= HOUSE_NAMES.length) return;
    await pause(wait);
  }
}

/** @param {Schemas["HouseEntry"][]} house */
function showHouse(house) {
  if (!house.length) return;
  const names = house.filter(({ beaten }) => beaten).map(({ level }) => HOUSE_NAMES[level - 1]());
  const verdict = names.length
    ? _("You beat %(names)s.", { names })
    : _("You beat none of the house players this time.");
  const rows = house.map(({ level, won, runs, hidden, moves, beaten }) => {
    const result = won
      ? ngettext("won in %(count)s move", "won in %(count)s moves", moves)
      : `${ngettext("%(count)s run", "%(count)s runs", runs)} · ${ngettext("%(count)s face down", "%(count)s face down", hidden)}`;
    return element(
      "li",
      { class: beaten ? "beaten" : "" },
      element("span", {}, word(HOUSE_NAMES[level - 1]())),
      " ",
      element("span", {}, result),
    );
  });
  const section = byId("ending-house");
  if (section.hidden) announce(verdict);
  section.replaceChildren(element("p", {}, verdict), element("ul", {}, ...rows));
  section.hidden = false;
}

/** @type {(game: Game, gone: AbortSignal) => Promise<void>} */
async function showReport(game, gone) {
  const section = byId("ending-report");
  const say = (/** @type {string} */ text) => section.replaceChildren(element("p", { class: "waiting" }, text));
  say(_("Making the game report…"));
  section.hidden = false;
  try {
    const report = await fetchReport(game.id, gone);
    if (gone.aborted) return;
    const watch = (/** @type {string} */ name) => (/** @type {number} */ moves) =>
      location.assign(addressOf(`/games/${game.id}/replay?${name}=${moves}`));
    const { headline, graph, body } = reportParts(report, game.moves, {
      goTo: watch("at"),
      showBetter: watch("better"),
      showPlayed: watch("played"),
      tryFrom: game.secret ? null : (moves) => attempt(() => branch(moves)),
    });
    const details = element(
      "details",
      {},
      element("summary", {}, element("b", {}, _("Game report")), " ", headline),
      body,
    );
    details.addEventListener("toggle", () => details.open && section.scrollIntoView({ block: "start" }));
    section.replaceChildren(graph.node, details);
  } catch (error) {
    const { message } = asProblem(error);
    if (!gone.aborted) say(message);
  }
}
