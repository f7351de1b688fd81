// Entering a contest. A game that was meant to be ranked never turns into practice without a word.
/** @import { Game, Schemas } from "../shared/types.js" */
/** @import { Choice } from "./dialogs.js" */
import { api, asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { duration } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { ask, showDialog } from "./dialogs.js";
import { ensureFirstPlayer } from "./new-game.js";

/** @typedef {Schemas["ContestView"]} Contest */

const CLOSING_SOON_MS = 3_600_000;
const nameField = byId("entry-name", HTMLInputElement);
let ticking = 0;

/** @param {string} id a contest's */
export const fetchTerms = (id) => api("GET", "/api/v1/contests/{contest_id}/entry", { path: { contest_id: id } });

/**
 * @param {string} id a contest's
 * @param {string} key
 * @param {boolean} [onlyRanked] the server decides that, so a press just after the deadline is caught too
 */
export async function enter(id, key, onlyRanked = false) {
  await ensureFirstPlayer();
  return api("POST", "/api/v1/contests/{contest_id}/games", {
    path: { contest_id: id },
    body: { only_ranked: onlyRanked },
    key,
  });
}

/**
 * Begin or resume the ranked game, under the name that was typed.
 * @param {Contest} contest
 * @param {string} key
 * @param {() => void} practise is offered if it is too late for that
 * @returns {Promise<Game | null>} null if the player has been told why not
 */
export async function enterRanked(contest, key, practise) {
  if (!(await saveName())) return null;
  try {
    return await enter(contest.id, key, true);
  } catch (error) {
    const { code, reason, message } = asProblem(error);
    if (code !== "only_practice") throw error;
    const title = reason === "attempt_used" ? _("You have played this deal") : _("Too late for a ranked game");
    ask(title, message, [...(await waysOn(contest)), { label: _("Practise"), act: practise }]);
    return null;
  }
}

/**
 * In the entry dialog, ask for a name where one is needed, and count down the last hour.
 * @type {(contest: Contest, terms: Schemas["EntryTerms"]) => void}
 */
export function showTerms({ kind }, terms) {
  byId("entry-naming").hidden = !terms.needs_name;
  byId("entry-name-problem").textContent = "";
  const [note, closesAt] = [byId("entry-deadline"), Date.now() + terms.closes_in_ms];
  const tick = () => {
    const left = closesAt - Date.now();
    const time = duration(left);
    note.hidden = left >= CLOSING_SOON_MS;
    setText(
      note,
      kind === "daily"
        ? _("This daily closes in %(time)s. Start before then, and you get an hour of grace to finish.", { time })
        : _("This contest ends in %(time)s. A game that is unfinished then ranks as it stands.", { time }),
    );
  };
  clearInterval(ticking);
  ticking = setInterval(tick, 1000);
  tick();
}

/** @returns {Promise<boolean>} false if the name was refused, and the dialog is back to say why */
async function saveName() {
  if (byId("entry-naming").hidden || !nameField.value.trim()) return true;
  await ensureFirstPlayer();
  try {
    await api("PATCH", "/api/v1/me", { body: { name: nameField.value } });
  } catch (error) {
    const { code, message } = asProblem(error);
    if (!["name_taken", "invalid_request", "forbidden"].includes(code)) throw error;
    byId("entry-name-problem").textContent = message;
    showDialog("entry");
    nameField.focus();
    return false;
  }
  byId("entry-naming").hidden = true;
  return true;
}

/** @type {(contest: Contest) => Promise<Choice[]>} the first is the main one */
async function waysOn({ id, kind, tournament }) {
  const { today } = await fetchTerms(id);
  const ways = [
    tournament && { label: _("Back to the tournament"), path: `/tournaments/${tournament.id}` },
    today && !tournament && { label: _("Play today’s daily"), path: `/play?contest=${today}` },
    !today && kind === "daily" && { label: _("Today’s deals"), path: "/" },
    { label: _("Leaderboard"), path: `/contests/${id}` },
  ].flatMap((way) => way || []);
  return [{ ...ways[0], style: "primary" }, ...ways.slice(1)];
}

nameField.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("entry-start").click();
});
