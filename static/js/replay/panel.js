// The game report beside a replay.
/** @import { Viewer } from "./viewer.js" */
import { lastMoveOf } from "../report/parts.js";
import { fetchReport, reportParts } from "../report/report.js";
import { addressOf } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { ensurePlayer } from "../shared/player.js";

const panel = byId("report", HTMLDetailsElement);
const status = byId("report-status");
let branching = false;

/** @type {(id: string, viewer: Viewer, query: URLSearchParams) => Promise<void>} */
export async function showReport(id, viewer, query) {
  const { contest, total } = viewer.replay;
  panel.hidden = false;
  // Where it lies beside the table it takes no room from the cards.
  panel.open =
    query.has("report") || query.has("better") || query.has("played") || matchMedia("(min-width: 56rem)").matches;
  setText(status, _("Making the game report…"));
  try {
    const [report, secret] = await Promise.all([
      fetchReport(id),
      contest &&
        api("GET", "/api/v1/contests/{contest_id}", { path: { contest_id: contest } }).then(
          ({ state }) => state !== "final",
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
      tryFrom: secret ? null : (/** @type {number} */ moves) => tryFrom(id, moves),
    };
    const { headline, graph, body } = reportParts(report, total - 1, ways);
    setText(status, "");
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

/** @type {(id: string, moves: number) => Promise<void>} */
async function tryFrom(id, moves) {
  if (branching) return;
  branching = true;
  try {
    await ensurePlayer();
    const game = await api("POST", "/api/v1/games/{game_id}/branch", { path: { game_id: id }, body: { moves } });
    location.assign(addressOf(`/games/${game.id}?branched`));
  } catch (error) {
    branching = false;
    setText(status, asProblem(error).message);
    status.scrollIntoView({ block: "nearest" });
  }
}

addEventListener("pageshow", () => (branching = false));
