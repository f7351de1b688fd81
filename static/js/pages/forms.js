// Forms made by the `api_form` macro, which describes their data attributes.
import { api, asProblem, ensurePlayer } from "../shared/api.js";
import { plural } from "../shared/format.js";
import { refresh } from "./refresh.js";

export function enableForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    if (form.dataset.api) {
      event.preventDefault();
      send(form);
    } else if (form.id === "seed-form") {
      event.preventDefault();
      dealSeed(form);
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
  const [method, path] = /** @type {["POST", string]} */ (route.split(" "));
  form.ariaBusy = "true";
  say(noticeOf(form), "", "success");
  try {
    if (guest !== undefined) await ensurePlayer();
    const answer = await api(method, path, route.startsWith("DELETE") ? undefined : valuesOf(form));
    if (then) location.assign(filledIn(then, answer));
    else await showSuccess(form, answer);
  } catch (error) {
    say(noticeOf(form), forPeople(asProblem(error).message), "danger");
  } finally {
    form.ariaBusy = "false";
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, any> | null} answer
 */
async function showSuccess(form, answer) {
  await refresh();
  if (answer && "merged_games" in answer) {
    const brought = answer.merged_games ? ` ${plural(answer.merged_games, "game")} came along from this browser.` : "";
    const status = document.getElementById("account-status");
    say(status, `Signed in as ${answer.name}.${brought}`, "success");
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
  /** @type {Record<string, string | number>} */
  const values = {};
  for (const [name, given] of new FormData(form)) {
    const value = String(given);
    if (name === "mode") {
      const [variant, suits] = value.split(" ");
      Object.assign(values, { variant, suits: Number(suits) });
    } else if (name === "code") {
      values.code = location.hash.slice(1);
    } else {
      values[name] = form.querySelector(`[name="${name}"][data-number]`) ? Number(value) : value;
    }
  }
  return values;
}

/** @param {HTMLFormElement} form */
function dealSeed(form) {
  const { variant, suits, seed } = valuesOf(form);
  const query = new URLSearchParams({ variant: String(variant), suits: String(suits) });
  if (String(seed).trim()) query.set("seed", String(seed));
  else query.set("winnable", "false");
  location.assign(`/play?${query}`);
}

/** @param {Element} form */
function noticeOf(form) {
  return form.querySelector("[role=status]");
}

/**
 * @param {string} text
 * @param {Record<string, any> | null} answer
 */
function filledIn(text, answer) {
  return text.replace(/\{(\w+)\}/g, (_, field) => answer?.[field]);
}

/**
 * `name: must have…` reads better as `The name must have…`.
 * @param {string} detail
 */
function forPeople(detail) {
  return detail.replace(/^(\w+): (must .*)$/, "The $1 $2.");
}
