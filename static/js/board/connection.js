// Says when the server does not have the game as it is shown, and why.
/** @import { Problem } from "../shared/api.js" */
import { deliverAll, onAttempt } from "../offline/delivery.js";
import { forgetDeletedPlayers, onForgottenElsewhere } from "../offline/forgetting.js";
import { isDurable } from "../offline/kept.js";
import { showsUnknown } from "../rules/steps.js";
import { asProblem } from "../shared/api.js";
import { byId, setAttribute, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { isSaved, kept, onChange, shown, synchronise } from "./session.js";
import { setVisible, table } from "./surface.js";

/** @type {{key: string, problem: Problem} | null} */
let trouble = null;

/** @param {Problem} problem */
export const isSignedOut = ({ status }) => status === 401;

/**
 * Reloading clears a deleted account's games from the table and from memory.
 * @param {string} [signedIn] "" if the browser is known to be signed out
 */
export async function leaveDeletedGames(signedIn) {
  if (await forgetDeletedPlayers(signedIn)) location.reload();
}

/** @param {Problem} problem */
const isSomeoneElses = (problem) => isSignedOut(problem) || problem.status === 404 || problem.code === "other_player";

/** Catch up with what another device, or a deadline, has done to the game. */
export async function refresh() {
  if (!shown) return;
  const { key } = kept;
  note(key, await synchronise().then(() => null, asProblem));
}

/** @type {(key: string, problem: Problem | null) => void} */
function note(key, problem) {
  if (problem && isSomeoneElses(problem)) leaveDeletedGames(isSignedOut(problem) ? "" : undefined);
  if (!shown || key !== kept.key) return;
  trouble = problem && { key, problem };
  draw();
}

function draw() {
  const problem = trouble?.key === kept.key ? trouble.problem : null;
  const foreign = Boolean(problem && isSomeoneElses(problem));
  setAttribute(table.root, "data-saved", isSaved());
  const needsLogin = problem?.code === "network_login";
  setVisible(byId("signed-out"), foreign);
  setVisible(byId("network-login"), needsLogin);
  setText(
    byId("connection"),
    problem && !foreign && !needsLogin && !(isSaved() && problem.retryable) ? explain(problem) : "",
  );
}

/** @param {Problem} problem */
function explain({ retryable, status, message }) {
  if (!retryable) return message;
  if (shown && showsUnknown(shown)) return _("The next card needs the server. Reconnecting…");
  if (!isDurable) return _("Reconnecting… Keep this page open, or your last moves are lost.");
  if (status === 0) return _("Offline. Your moves are kept.");
  return status === 429 ? _("Waiting for the server…") : _("Reconnecting… Your moves are kept.");
}

export function watchConnection() {
  onAttempt(note);
  onChange(draw);
  byId("network-reload").addEventListener("click", () => location.reload());
  onForgottenElsewhere(() => location.reload());
  const resume = () => document.hidden || Promise.all([refresh(), deliverAll()]);
  document.addEventListener("visibilitychange", resume);
  addEventListener("online", resume);
  addEventListener("pageshow", (event) => event.persisted && resume());
}
