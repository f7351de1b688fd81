/** @import { Game } from "../shared/types.js" */
import { isOver } from "../offline/kept.js";
import { byId, setText, setTitle } from "../shared/dom.js";
import { duration, modeTitle } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { refresh } from "./connection.js";
import { kept, onChange, shown } from "./session.js";

/** The server counts no longer a pause than this in an unranked game. */
const LONGEST_GAP_MS = 120_000;
const DEADLINE_WARNING_MS = 600_000;
const DEADLINE_CHECK_MS = 3000;

let checkedAt = 0;

/** The time that the server would count if a move reached it now. It cannot know that of a game dealt offline. */
export function timeCounted() {
  const { game, receivedAt } = kept;
  if (game.origin === "offline") return "–";
  const since = isOver(game) ? null : Math.max(0, Date.now() - receivedAt);
  return duration(
    game.elapsed_ms + (since === null ? 0 : game.ranked ? since : Math.min(game.idle_ms + since, LONGEST_GAP_MS)),
  );
}

/** @type {(game: Game, cause: string) => void} */
function draw(game, cause) {
  if (cause === "reset") {
    setText(byId("mode"), modeTitle({ variant: game.variant, suits: game.suits }));
    setTitle(modeTitle(game));
    document.body.classList.toggle("no-undo", !game.flags.undo);
  }
  setText(byId("moves"), game.moves);
  tick();
}

function tick() {
  if (!shown) return;
  const { deadline, ranked, contest, assisted, flags } = shown;
  const left = deadline && !isOver(shown) ? Date.parse(deadline) - Date.now() : Infinity;
  const rules = [!flags.undo && _("no undo"), flags.deal_on_empty && _("relaxed deals")].filter(Boolean);
  const notes = [
    ranked ? _("Ranked") : contest ? _("Practice") : !rules.length && _("Free play"),
    left < DEADLINE_WARNING_MS && _("ends in %(time)s", { time: duration(left) }),
    ...rules,
    assisted && _("assisted"),
  ];
  setText(byId("time"), timeCounted());
  setText(byId("kind"), notes.filter(Boolean).join(" · "));
  if (left < 0 && Date.now() - checkedAt > DEADLINE_CHECK_MS) {
    checkedAt = Date.now();
    refresh();
  }
}

export function keepScore() {
  onChange(draw);
  setInterval(tick, 250);
}
