/** @import { Game } from "../shared/types.js" */
import { isOver } from "../offline/kept.js";
import { freeGameTime } from "../offline/timing.js";
import { byId, setText, setTitle } from "../shared/dom.js";
import { duration, modeTitle } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { refresh } from "./connection.js";
import { kept, onChange, shown } from "./session.js";

const DEADLINE_WARNING_MS = 600_000;
const DEADLINE_CHECK_MS = 3000;

let checkedAt = 0;

/** A ranked game runs by the server's clock until that has heard of its end, and any other by this device's. */
export function timeCounted() {
  const { game, receivedAt } = kept;
  if (game.origin === "offline") return "–";
  if (!game.ranked) return duration(freeGameTime(kept, isOver(shown ?? game)));
  return duration(game.elapsed_ms + (isOver(game) ? 0 : Math.max(0, Date.now() - receivedAt)));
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
