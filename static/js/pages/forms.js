// Forms made by the `api_form` macro, which describes their data attributes.
/** @import { Problem } from "../shared/api.js" */
/** @import { Message } from "../shared/language.js" */
import { addressOf } from "../shared/addresses.js";
import { asProblem, request } from "../shared/api.js";
import { _, ngettext, reason, word } from "../shared/language.js";
import { modeFrom, queryFor } from "../shared/modes.js";
import { ensurePlayer, forgetPlayer } from "../shared/player.js";
import { refresh } from "./refresh.js";

/** @typedef {Record<string, any> | null} Answer */

const LEAVING = ["DELETE /session", "POST /me/delete"];
/** What can be wrong with something typed. */
const FAULTS = [reason("name_length"), reason("name_characters"), reason("too_short"), reason("too_long")];

export function enableForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    if (form.dataset.api) {
      event.preventDefault();
      send(form);
    } else if (form.id === "seed-form") {
      event.preventDefault();
      dealSeed(new FormData(form));
    }
  });
}

/**
 * @param {Element | null | undefined} notice
 * @param {string} text
 * @param {"success" | "danger"} tone
 */
export function say(notice, text, tone) {
  if (!notice) return;
  notice.className = `notice ${tone}`;
  notice.textContent = text;
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const { api: route = "", confirm: question, guest, then } = form.dataset;
  if (form.ariaBusy === "true" || (question && !confirm(question))) return;
  const [method, path] = route.split(" ");
  form.ariaBusy = "true";
  say(noticeOf(form), "", "success");
  try {
    if (guest !== undefined) await ensurePlayer();
    const body = method === "DELETE" ? undefined : valuesOf(form);
    const answer = /** @type {Answer} */ (await request(method, `/api/v1${path}`, { body }));
    if (LEAVING.includes(route)) forgetPlayer();
    if (then) location.assign(addressOf(filledIn(then, answer)));
    else await showSuccess(form, answer);
  } catch (error) {
    say(noticeOf(form), explain(asProblem(error), form), "danger");
  } finally {
    form.ariaBusy = "false";
  }
}

/** @type {(form: HTMLFormElement, answer: Answer) => Promise<void>} */
async function showSuccess(form, answer) {
  await refresh();
  if (answer && "merged_games" in answer) {
    const { name, merged_games: games } = answer;
    const text = games
      ? ngettext(
          "Signed in as %(name)s. %(count)s game came along from this browser.",
          "Signed in as %(name)s. %(count)s games came along from this browser.",
          games,
          { name },
        )
      : _("Signed in as %(name)s.", { name });
    const status = document.getElementById("account-status");
    say(status, text, "success");
    status?.focus();
    return;
  }
  const shown = document.getElementById(form.id) ?? form;
  say(noticeOf(shown), filledIn(form.dataset.done ?? "", answer), "success");
  if (shown !== form) shown.querySelector("button")?.focus();
  noticeOf(shown)?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
function valuesOf(form) {
  const fields = new FormData(form);
  /** @type {Record<string, unknown>} */
  const values = fields.has("mode") ? modeFrom(fields) : {};
  for (const [name, value] of fields) {
    if (["mode", "undo", "deal_on_empty"].includes(name)) continue;
    if (name === "code") values.code = location.hash.slice(1);
    else values[name] = form.querySelector(`[name="${name}"][data-number]`) ? Number(value) : value;
  }
  return values;
}

/** @param {FormData} fields */
function dealSeed(fields) {
  const [query, seed] = [queryFor(modeFrom(fields)), String(fields.get("seed"))];
  if (seed.trim()) query.set("seed", seed);
  else query.set("winnable", "false");
  location.assign(addressOf(`/play?${query}`));
}

/** @param {Element} form */
function noticeOf(form) {
  return form.querySelector("[role=status]");
}

/** @type {(text: string, answer: Answer) => string} */
function filledIn(text, answer) {
  return text.replace(/\{(\w+)\}/g, (_match, field) => answer?.[field]);
}

/**
 * The API names a faulty field as programs know it. People know it by its label.
 * @type {(problem: Problem, form: HTMLFormElement) => string}
 */
function explain(problem, form) {
  const { field, cause } = /** @type {{field?: string, cause?: Message}} */ (problem.values);
  const input = field && form.elements.namedItem(field);
  const label = input instanceof HTMLInputElement && input.labels?.[0]?.firstChild?.textContent?.trim();
  if (!label || !cause || !FAULTS.some((fault) => fault().reason === cause.reason)) return problem.message;
  return word(reason("invalid_field")({ field: label, cause }));
}
