// Hints, and the meter that shows their chance. A hint gives its aim first, and its move when asked again. It stays
// up for as long as the player follows its line.
/** @import { Cause } from "./subject.js" */
/** @import { Game, Schemas } from "../shared/types.js" */
import { TIMEOUT_MS } from "../offline/download.js";
import { isOver } from "../offline/kept.js";
import { parseMove } from "../rules/cards.js";
import { addressOf } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { chance } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { onOptions, options } from "../table/options.js";
import { placeHint } from "./hint-place.js";
import { announce, clearMessage, tell } from "./messages.js";
import { isSaved, kept, moment, onChange, play, savedGame, shown } from "./session.js";
import { setVisible, table } from "./surface.js";

const METER_DELAY_MS = 150;
const panel = byId("hint");
const meter = byId("meter");
const lesson = byId("hint-lesson", HTMLAnchorElement);

/** @type {{answer: Schemas["Hint"], steps: Schemas["StepView"][], step: number, idea: number, length: number} | null} */
let advice = null;
let showsMove = false;
let asking = "";
let metered = "";

export const hintedAction = () => (showsMove ? advice?.steps[advice.step].action : undefined);

/** @param {string} id */
const fetchHint = (id, idea = 0) =>
  api("GET", "/api/v1/games/{game_id}/hint", { path: { game_id: id }, query: { idea }, timeoutMs: TIMEOUT_MS });

/** @param {Partial<Schemas["Hint"]>} answer */
const chanceIn = ({ chance: odds, chance_word: word }) => word ?? (odds ? chance(odds) : "");

/** The best idea's aim; when asked again, its move; and after that, the next idea. */
export async function hint() {
  if (asking === moment()) showsMove = true;
  else if (advice && !showsMove) showMove();
  else await nextIdea();
}

function showMove() {
  showsMove = true;
  announce(draw());
}

export async function nextIdea() {
  const asked = moment();
  if (asking === asked) return;
  asking = asked;
  showsMove &&= Boolean(advice);
  const idea = !advice ? 0 : advice.step ? 1 : advice.idea + 1;
  try {
    const answer = await fetchHint((await savedGame()).id, idea);
    const { reason, steps = [], ideas = 1 } = answer;
    if (moment() !== asked) return;
    if (!steps.length) return tell(reason);
    clearMessage();
    advice = { answer, steps, step: 0, idea: idea % ideas, length: kept.actions.length };
    const move = draw();
    announce(`${reason} ${move} ${lesson.textContent} ${byId("hint-notes").textContent}`);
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

/** Returns what to do now in words, once the move is shown. */
function draw() {
  if (!advice || !shown) return "";
  const { answer, steps, step, idea } = advice;
  const { reason, ideas = 1, principle, principle_title: title } = answer;
  const move = parseMove(steps[step].action);
  const notes = [
    showsMove && move && _("From column %(column)s", { column: move.from }),
    steps.length > 1 &&
      (showsMove || step) &&
      _("Step %(number)s of %(total)s", { number: step + 1, total: steps.length }),
    answer.chance && _("Chance of winning: %(chance)s", { chance: chanceIn(answer) }),
    ideas > 1 && !step && _("Idea %(idea)s of %(ideas)s", { idea: idea + 1, ideas }),
  ];
  const what = showsMove ? steps[step].text : "";
  setText(byId("hint-reason"), reason);
  setText(byId("hint-move"), what);
  setText(lesson, title ?? "");
  lesson.href = addressOf(`/principles/${principle}`);
  setVisible(lesson, Boolean(principle));
  setText(byId("hint-notes"), notes.filter(Boolean).join(" · "));
  setText(byId("hint-play"), showsMove ? _("Play it") : _("Show the move"));
  panel.hidden = false;
  setVisible(byId("hint-next"), ideas > 1);
  table.pointOut(hintedAction());
  placeHint(panel, shown, hintedAction());
  return what && [what, notes[0]].filter(Boolean).join(" ");
}

/** @param {Cause} cause */
function followLine(cause) {
  if (!advice || cause === "answer") return;
  const played = kept.actions.slice(advice.length);
  const followed = cause === "input" && played.every((action, index) => action === advice?.steps[index]?.action);
  if (!followed || played.length >= advice.steps.length) return dropHint();
  advice.step = played.length;
  const next = draw();
  // After the move itself has been announced.
  if (next) queueMicrotask(() => announce(next));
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
    const answer = await fetchHint(game.id).catch((error) => ({ chance: asProblem(error) && null }));
    const odds = answer.chance ?? null;
    if (moment() !== now) return;
    if (odds === null) metered = "";
    meter.classList.toggle("stale", odds === null);
    meter.style.setProperty("--chance", String(odds ?? 0));
    setText(byId("meter-figure"), chanceIn(answer) || "–");
  }, METER_DELAY_MS);
}

export function listenToHints() {
  onChange((game, cause) => {
    followLine(cause);
    keepMeter(game);
  });
  onOptions(() => shown && keepMeter(shown));
  byId("hint-close").addEventListener("click", dropHint);
  byId("hint-play").addEventListener("click", () => {
    const action = hintedAction();
    if (action) play(action);
    else showMove();
  });
}
