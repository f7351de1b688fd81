/** @import { Choice } from "./dialogs.js" */
import { currentPath } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { _ } from "../shared/language.js";
import { isSignedOut, leaveDeletedGames } from "./connection.js";
import { CLOSE, ask } from "./dialogs.js";
import { offer, tell } from "./messages.js";

/** @type {Choice} */
export const SIGN_IN = {
  label: _("Sign in"),
  style: "primary",
  get path() {
    return `/account?${new URLSearchParams({ next: currentPath() + location.search })}`;
  },
};

/** @type {Choice} */
export const RELOAD = { label: _("Reload"), style: "primary", act: () => location.reload() };

/**
 * Say why a request failed, in words for a player rather than for a program.
 * @param {unknown} error
 * @param {Choice} [otherwise] for one who would rather not sign in
 */
export function explainFailure(error, otherwise = CLOSE) {
  const problem = asProblem(error);
  if (problem.code === "network_login") return offer(problem.message, RELOAD);
  if (!isSignedOut(problem)) return tell(problem.message);
  leaveDeletedGames("");
  ask(
    _("You are signed out"),
    _("Your sign-in has ended, perhaps on another device. Sign in again to go on with your games."),
    [SIGN_IN, otherwise],
  );
}
