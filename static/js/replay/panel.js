// The game report beside a replay.
/** @import { Viewer } from "./viewer.js" */
import { isOver } from "../offline/kept.js";
import { fetchReport } from "../report/fetching.js";
import { lastMoveOf } from "../report/parts.js";
import { reportParts } from "../report/report.js";
import { api, asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";

const panel = byId("report", HTMLDetailsElement);
const status = byId("report-status");

/** @type {(id: string, viewer: Viewer, query: URLSearchParams) => Promise<void>} */
export async function showReport(id, viewer, query) {
  const { total } = viewer.replay;
  const unfinished = !isOver(viewer.replay);
  panel.hidden = false;
  // Where it lies beside the table it takes no room from the cards.
  panel.open =
    query.has("report") || query.has("better") || query.has("played") || matchMedia("(min-width: 56rem)").matches;
  setText(status, _("Making the game report…"));
  try {
    const [report, ownGame] = await Promise.all([
      fetchReport(id, () => setText(status, _("The coach is busy. The report will appear here.")), { unfinished }),
      // Only its player can read a game.
      api("GET", "/api/v1/games/{game_id}", { path: { game_id: id } }).then(
        () => id,
        () => null,
      ),
    ]);
    const decisionAt = (/** @type {number} */ moves) => report.decisions.find(({ after }) => after === moves);
    const ways = {
      goTo: (/** @type {number} */ moves) => viewer.goTo(moves),
      showBetter(/** @type {number} */ moves) {
        const decision = decisionAt(moves);
        if (decision?.better) viewer.showBetter(decision, decision.better);
      },
      showPlayed(/** @type {number} */ moves) {
        const decision = decisionAt(moves);
        if (decision) viewer.showPlayed(moves, lastMoveOf(report, decision, total - 1));
      },
      // A second try needs a kept report, which an unfinished game does not have.
      ownGame: unfinished ? null : ownGame,
    };
    const { headline, graph, body } = reportParts(report, total - 1, ways);
    setText(status, unfinished ? _("This game is not over. The report judges it as if it ended here.") : "");
    setText(byId("report-headline"), headline);
    panel.append(body);
    byId("graph").append(graph.node);
    viewer.graph = graph;
    graph.pointAt(viewer.at);
    if (query.has("better")) ways.showBetter(viewer.at);
    else if (query.has("played")) ways.showPlayed(viewer.at);
    if (query.has("better") || query.has("played"))
      body.querySelector(`[data-after="${viewer.at}"]`)?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    setText(status, asProblem(error).message);
  }
}
