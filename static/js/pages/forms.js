// Forms made by the `api_form` macro, which describes their data attributes.
/** @import { Problem } from "../shared/api.js" */
import { forgetPlayers } from "../offline/forgetting.js";
import { deliverKeptGames, forgetOnSigningOut } from "../offline/from-pages.js";
import { addressOf } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { modeFrom } from "../shared/modes.js";
import { becomeSomeone, requestAsShown } from "./acting.js";
import { controlIn, explain } from "./faults.js";
import { afterEachRefresh, refresh, shownPlayer } from "./refresh.js";
import { openingFrom, questionAboutOpening, tournamentFrom } from "./schedules.js";
import { describeSignIn } from "./signing-in.js";
import { forgetConfirmations, say, sayAtTheTop, sayLoginNeeded, sayOnTheNextPage } from "./status.js";

/** @typedef {Record<string, any> | null} Answer */

const SIGNING_IN = ["POST /session", "POST /session/sso", "POST /password-reset", "POST /welcome"];
const LEAVING = ["DELETE /session", "POST /me/delete"];

export function enableForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    if (form.dataset.api) {
      event.preventDefault();
      send(form);
    }
  });
  afterEachRefresh(() => removeSecrets((row) => row && !document.getElementById(row)));
  // The back button can bring a page back as it was when it was left.
  addEventListener("pageshow", () => [...document.forms].forEach((form) => form.removeAttribute("aria-busy")));
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} givenUp the games whose results the visitor has agreed to lose by signing in
 * @returns {Promise<boolean>} whether it was done
 */
export async function send(form, givenUp = []) {
  const { api: route = "", confirm: question = questionAboutOpening(form), guest, then, done = "" } = form.dataset;
  if (form.hasAttribute("aria-busy") || (question && !confirm(question))) return false;
  const [method, path] = route.split(" ");
  form.setAttribute("aria-busy", "true");
  forgetConfirmations();
  say(noticeOf(form), "success");
  try {
    const body = method === "DELETE" ? undefined : valuesOf(form);
    if (body && SIGNING_IN.includes(route)) body.give_up = givenUp;
    if (guest !== undefined) await becomeSomeone();
    await saveName(form);
    // Moves that the browser still holds belong to the player who is about to go.
    if ([...SIGNING_IN, "DELETE /session"].includes(route)) await deliverKeptGames();
    /** @type {Answer} */
    const answer = await requestAsShown(method, path, body);
    if (route === "POST /me/delete") forgetPlayers([shownPlayer()]);
    if (LEAVING.includes(route)) forgetOnSigningOut();
    if (SIGNING_IN.includes(route)) await deliverKeptGames();
    const text =
      answer && "merged_games" in answer ? describeSignIn(/** @type {any} */ (answer)) : filledIn(done, answer);
    if (then) {
      sayOnTheNextPage(text);
      // The form stays busy, or a second press while that page loads would do it all again.
      if (then === "reload") location.reload();
      else location.assign(addressOf(filledIn(then, answer)));
      return true;
    }
    if (path.endsWith("/revoke")) removeSecrets(() => true);
    const isToken = route === "POST /me/tokens";
    await showSuccess(form, text, isToken ? answer?.token : answer?.link, isToken ? `token-${answer?.id}` : "");
  } catch (error) {
    await showProblem(form, asProblem(error));
    form.removeAttribute("aria-busy");
    return false;
  }
  form.removeAttribute("aria-busy");
  return true;
}

/** @param {HTMLFormElement} form */
async function saveName(form) {
  const input = document.getElementById(form.dataset.rename ?? "");
  if (!(input instanceof HTMLInputElement) || input.value === input.defaultValue) return;
  try {
    await requestAsShown("PATCH", "/me", { name: input.value });
  } catch (error) {
    // The form may have a `name` of its own, such as a league's.
    const problem = asProblem(error);
    throw Object.assign(problem, { message: explain(problem, () => input), values: {} });
  }
}

/** @type {(form: HTMLFormElement, text: string, secret: string | null, row: string) => Promise<void>} */
async function showSuccess(form, text, secret, row) {
  if (await refresh()) form.reset();
  if (!form.isConnected) return sayAtTheTop(text);
  say(noticeOf(form), "success", text);
  if (secret) {
    const button = element("button", { type: "button", class: "button small", "data-copy": secret }, _("Copy"));
    noticeOf(form)?.append(element("code", { class: "secret", "data-row": row }, secret), button);
  }
  noticeOf(form)?.scrollIntoView({ block: "nearest" });
}

/** @param {(row: string) => unknown} isSpent is given the id of the row that lists what the secret is for */
function removeSecrets(isSpent) {
  for (const secret of document.querySelectorAll(".secret"))
    if (isSpent(secret.getAttribute("data-row") ?? "")) secret.closest(".notice")?.replaceChildren();
}

/** @type {(form: HTMLFormElement, problem: Problem) => Promise<void>} */
async function showProblem(form, problem) {
  if (problem.code === "confirmation_needed") return askToGiveUp(form, problem);
  if (problem.code === "network_login") return sayLoginNeeded();
  if (await showChangeOfPlayer(problem)) return;
  const text = explain(problem, (field) => controlIn(form, field));
  if (form.isConnected) say(noticeOf(form), "danger", text);
  else sayAtTheTop(text, "danger");
}

/**
 * @param {Problem} problem
 * @returns {Promise<boolean>} whether the cause was that the browser is no longer the page's player
 */
export async function showChangeOfPlayer(problem) {
  const signedOut = problem.reason === "no_token" || problem.reason === "bad_token";
  if (problem.code !== "other_player" && !signedOut) return false;
  await refresh();
  document.dispatchEvent(new Event("spider:other-player"));
  sayAtTheTop(signedOut ? _("Nothing was done: this browser has been signed out.") : problem.message, "danger");
  return true;
}

/** @type {(form: HTMLFormElement, problem: Problem) => void} */
function askToGiveUp(form, { message, values }) {
  const stay = element("button", { type: "button", class: "button" }, _("Stay a guest"));
  const goOn = element("button", { type: "button", class: "button danger" }, _("Sign in anyway"));
  stay.addEventListener("click", () => say(noticeOf(form), "success", _("Nothing has changed.")));
  goOn.addEventListener("click", () => send(form, /** @type {string[]} */ (values.games)));
  say(noticeOf(form), "gold", message, element("span", { class: "row choices" }, stay, goOn));
  stay.focus();
}

/** @type {(form: HTMLFormElement) => Record<string, unknown>} */
function valuesOf(form) {
  if (form.id === "tournament-form") return tournamentFrom(form);
  const fields = new FormData(form);
  /** @type {Record<string, unknown>} */
  const values = fields.has("mode") ? modeFrom(fields) : {};
  for (const [name, value] of fields) {
    if (["mode", "undo", "deal_on_empty"].includes(name)) continue;
    if (name === "code") values.code = location.hash.slice(1);
    else if (name === "fixed" || name === "move_later") values[name] = true;
    else if (name === "opens_at") values.opens_at = openingFrom(String(value));
    else values[name] = form.querySelector(`[name="${name}"][data-number]`) ? Number(value) : value;
  }
  return values;
}

/** @param {Element} form */
function noticeOf(form) {
  return form.querySelector("[role=status]");
}

/** @type {(text: string, answer: Answer) => string} */
function filledIn(text, answer) {
  return text.replace(/\{(\w+)\}/g, (match, field) => answer?.[field] ?? match);
}
