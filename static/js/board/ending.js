// The panel for a game that is won, stuck or given up. It is no modal dialog: the cards stay in view.
/** @import { Game, Leaderboard } from "../shared/types.js" */
import { api, plural } from "./untyped.js";
import { asProblem } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { duration } from "../shared/format.js";
import { copy } from "./commands.js";
import { isSaved, onChange } from "./session.js";
import { celebrate, columnNodes } from "./table/table.js";
import { isOver } from "./timeline.js";

const TITLES = { won: "You won!", stuck: "No moves left", resigned: "Resigned", expired: "Time is up" };
const panel = byId("ending");
let drawn = "";

/** @param {Game} game */
function draw(game) {
  const { status } = game;
  const key = status === "playing" || !isSaved() ? "" : `${game.id} ${game.version} ${status}`;
  if (key === drawn) return;
  drawn = key;
  if (!key || status === "playing") return hide();

  panel.dataset.status = status;
  byId("ending-title").textContent = status === "won" && game.assisted ? "Won, with help" : TITLES[status];
  byId("ending-text").textContent = summary(game);
  byId("ending-moves").textContent = String(game.moves);
  byId("ending-time").textContent = duration(game.elapsed_ms);
  byId("ending-score").textContent = String(game.score);
  byId("ending-new").classList.toggle("primary", !game.contest && isOver(game));
  byId("ending-share").hidden = byId("ending-rank").hidden = true;
  panel.hidden = false;
  panel.focus();
  if (status === "won") celebrate();
  if (game.ranked && isOver(game)) showRank(game).catch(asProblem);
}

/** @param {Game} game */
function summary({ status, par, moves, undos, completed, ranked }) {
  if (status === "stuck") {
    const otherwise = ranked ? ", or resign to be ranked as you stand" : "";
    return `Nothing can move and nothing can be dealt. Undo to try another way${otherwise}.`;
  }
  if (status !== "won") return `You removed ${completed.length} of the 8 runs.`;
  const how = `All eight runs, ${undos ? `with ${plural(undos, "undo")}` : "without undo"}`;
  if (!par) return `${how}.`;
  return `${how}, ${moves === par ? "exactly on" : `${Math.abs(moves - par)} ${moves < par ? "under" : "over"}`} par.`;
}

/** @param {Game} game */
async function showRank({ id, contest }) {
  /** @type {Leaderboard} */
  const { me, total, share } = await api("GET", `/contests/${contest}/leaderboard?limit=1`);
  if (!me || !drawn.startsWith(id)) return;
  byId("ending-rank").textContent = `Rank ${me.rank} of ${total}`;
  byId("ending-rank").hidden = false;
  byId("ending-text").append(
    " You are ",
    element("bdi", {}, me.player.name),
    " on the leaderboard, where you can choose a name.",
  );
  byId("ending-share").hidden = !share;
  byId("ending-share").onclick = () => copy(share ?? "", "Result");
}

function hide() {
  if (panel.contains(document.activeElement)) columnNodes.find((node) => node.tabIndex === 0)?.focus();
  panel.hidden = true;
}

export function watchForEnding() {
  onChange(draw);
  byId("ending-close").addEventListener("click", hide);
}
