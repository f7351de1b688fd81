// Hints, and the meter that shows their chance. A hint stays up for as long as the player follows its line.
/** @import { Cause } from "./session.js" */
/** @import { Game } from "../shared/types.js" */
import { TIMEOUT_MS } from "../offline/download.js";
import { isOver } from "../offline/kept.js";
import { api, asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { chance } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { onOptions, options } from "../table/options.js";
import { describeAdvice } from "../table/words.js";
import { announce, clearMessage, tell } from "./messages.js";
import { isSaved, kept, moment, onChange, play, savedGame, shown } from "./session.js";
import { setVisible, table } from "./surface.js";

const METER_DELAY_MS = 150;
const panel = byId("hint");
const meter = byId("meter");

/** @type {{line: string[], step: number, idea: number, ideas: number, reason: string, odds: number | null, length: number} | null} */
let advice = null;
let asking = "";
let metered = "";

export const hintedAction = () => advice?.line[advice.step];

/** @param {string} id */
const fetchHint = (id, idea = 0) =>
  api("GET", "/api/v1/games/{game_id}/hint", { path: { game_id: id }, query: { idea }, timeoutMs: TIMEOUT_MS });

/** The best idea, and when asked again, the next. */
export async function hint() {
  const asked = moment();
  if (asking === asked) return;
  asking = asked;
  const idea = !advice ? 0 : advice.step ? 1 : advice.idea + 1;
  try {
    const answer = await fetchHint((await savedGame()).id, idea);
    const { action, reason, line = [], ideas = 1, chance: odds = null } = answer;
    if (moment() !== asked) return;
    if (!action) return tell(reason);
    clearMessage();
    advice = {
      line: line.length ? line : [action],
      step: 0,
      idea: idea % (ideas || 1),
      ideas,
      reason,
      odds,
      length: kept.actions.length,
    };
    announce(`${draw()} ${reason} ${byId("hint-notes").textContent}`);
    if (idea && ideas < 2) tell(_("There is no other good idea here."));
  } finally {
    if (asking === asked) asking = "";
  }
}

export function dropHint() {
  advice = null;
  table.pointOut(null);
  setVisible(panel, false);
}

/** Returns what to do now, in words. */
function draw() {
  if (!advice || !shown) return "";
  const { line, step, idea, ideas, reason, odds } = advice;
  const notes = [
    line.length > 1 && _("Step %(step)s of %(steps)s", { step: step + 1, steps: line.length }),
    odds !== null && _("Chance of winning: %(chance)s", { chance: chance(odds) }),
    ideas > 1 && !step && _("Idea %(idea)s of %(ideas)s", { idea: idea + 1, ideas }),
  ];
  const what = describeAdvice(line[step], shown);
  setText(byId("hint-move"), what);
  setText(byId("hint-reason"), reason);
  setText(byId("hint-notes"), notes.filter(Boolean).join(" · "));
  // On a wide table, out of the way of the longer columns.
  const depths = shown.columns.map(({ cards }) => cards.length);
  panel.classList.toggle("on-right", Math.max(...depths.slice(0, 4)) > Math.max(...depths.slice(6)));
  panel.hidden = false;
  setVisible(byId("hint-next"), ideas > 1);
  table.pointOut(line[step]);
  return what;
}

/** @param {Cause} cause */
function followLine(cause) {
  if (!advice || cause === "answer") return;
  const played = kept.actions.slice(advice.length);
  const followed = cause === "input" && played.every((action, index) => action === advice?.line[index]);
  if (!followed || played.length >= advice.line.length) return dropHint();
  advice.step = played.length;
  const next = draw();
  // After the move itself has been announced.
  queueMicrotask(() => announce(next));
}

/** @param {Game} game */
function keepMeter(game) {
  const wanted = options.meter && !game.contest && !isOver(game);
  const now = moment();
  setVisible(meter, wanted);
  if (!wanted || metered === now) return;
  meter.classList.add("stale");
  if (!isSaved()) return;
  metered = now;
  setTimeout(async () => {
    if (moment() !== now) return;
    const { chance: odds = null } = await fetchHint(game.id).catch((error) => ({ chance: asProblem(error) && null }));
    if (moment() !== now) return;
    if (odds === null) metered = "";
    meter.classList.toggle("stale", odds === null);
    meter.style.setProperty("--chance", String(odds ?? 0));
    setText(byId("meter-figure"), odds === null ? "–" : chance(odds));
  }, METER_DELAY_MS);
}

export function listenToHints() {
  onChange((game, cause) => {
    followLine(cause);
    keepMeter(game);
  });
  onOptions(() => shown && keepMeter(shown));
  byId("hint-close").addEventListener("click", dropHint);
  byId("hint-play").addEventListener("click", () => advice && play(advice.line[advice.step]));
}
