// What the server adds to an ending: where the result stands, and the game report.
/** @import { Game } from "../shared/types.js" */
import { fetchReport, reportParts } from "../report/report.js";
import { addressOf } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { followStanding } from "./standing.js";

/** @type {(game: Game, gone: AbortSignal) => void} */
export function showResults(game, gone) {
  if (game.ranked && game.contest) followStanding(game.contest, gone).catch(asProblem);
  if (game.moves) showReport(game, gone);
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
      ownGame: game.id,
    });
    const details = element(
      "details",
      {},
      element("summary", {}, element("b", {}, _("Game report")), headline && ` · ${headline}`),
      body,
    );
    details.addEventListener("toggle", () => details.open && section.scrollIntoView({ block: "start" }));
    section.replaceChildren(graph.node, details);
  } catch (error) {
    const { message } = asProblem(error);
    if (!gone.aborted) say(message);
  }
}
