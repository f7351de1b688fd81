// What the server adds to an ending: where the result stands, and the coach's sentence.
/** @import { Game } from "../shared/types.js" */
import { fetchReport } from "../report/fetching.js";
import { asProblem } from "../shared/api.js";
import { byId, element, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { showStanding } from "./standing.js";
import { followSummary } from "./summaries.js";

/** @type {(game: Game, gone: AbortSignal) => void} */
export function showResults(game, gone) {
  if (game.ranked && game.contest) followSummary(game.contest, showStanding, gone).catch(asProblem);
  if (game.moves) showCoach(game, gone);
}

/** @type {(game: Game, gone: AbortSignal) => Promise<void>} */
async function showCoach({ id }, gone) {
  const line = byId("ending-coach");
  setText(line, _("The coach is looking at your game…"));
  line.hidden = false;
  const sayBusy = () =>
    setText(line, _("The coach is busy. You can wait here, or find the report later under My games."));
  const sentence = await fetchReport(id, sayBusy, { unwanted: gone }).then(
    ({ summary }) => summary,
    // The report's own page says why there is none.
    (error) => asProblem(error) && null,
  );
  if (gone.aborted) return;
  line.replaceChildren(element("b", {}, _("Coach:")), ` ${sentence}`);
  line.hidden = !sentence;
}
