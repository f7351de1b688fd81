/** @import { Game } from "../shared/types.js" */
import { byId, setText } from "../shared/dom.js";
import { duration, modeTitle } from "../shared/format.js";
import { confirmedGame, onChange, refresh, shown } from "./session.js";
import { isOver } from "./timeline.js";

/** The server counts no longer a pause than this in an unranked game. */
const LONGEST_GAP_MS = 120_000;
const DEADLINE_WARNING_MS = 600_000;
const DEADLINE_CHECK_MS = 3000;

/** @type {Game | null} */
let timed = null;
let timedAt = 0;
let checkedAt = 0;

/** @param {Game} game */
function draw(game) {
  setText(byId("mode"), modeTitle(game));
  setText(byId("moves"), game.moves);
  setText(byId("score"), game.score);
  if (game.id !== timed?.id) document.title = `${modeTitle(game)} · Spider Daily`;
  if (timed !== confirmedGame()) [timed, timedAt] = [confirmedGame(), Date.now()];
  tick();
}

function tick() {
  if (!timed || !shown) return;
  const now = Date.now();
  const running = isOver(timed) ? 0 : Math.min(now - timedAt, timed.ranked ? Infinity : LONGEST_GAP_MS);
  setText(byId("time"), duration(timed.elapsed_ms + running));

  const left = timed.deadline && !isOver(timed) ? Date.parse(timed.deadline) - now : Infinity;
  const kind = timed.ranked ? "Ranked" : timed.contest ? "Practice" : "Free play";
  const note = left < DEADLINE_WARNING_MS ? `ends in ${duration(left)}` : timed.par && `par ${timed.par}`;
  setText(byId("kind"), [kind, note, timed.assisted && "assisted"].filter(Boolean).join(" · "));
  if (left < 0 && now - checkedAt > DEADLINE_CHECK_MS) {
    checkedAt = now;
    refresh();
  }
}

export function keepScore() {
  onChange(draw);
  setInterval(tick, 250);
}
