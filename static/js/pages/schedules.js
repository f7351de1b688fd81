// Times typed in the organiser's own zone, and the form that makes a tournament.
import { Problem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { modeFrom } from "../shared/modes.js";

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
/** A copied tournament moves by whole weeks, so that its weekdays stay. */
const DAYS_TO_A_COPY = 28;

const serversNow = () => Date.parse(byId("page").dataset.now ?? "");
const rounds = () => [...byId("rounds").querySelectorAll("fieldset")];
/** @type {(round: HTMLFieldSetElement, name: string) => HTMLInputElement} */
const fieldOf = (round, name) => /** @type {HTMLInputElement} */ (round.elements.namedItem(name));

/** @param {Date} moment */
const asTyped = (moment) => new Date(+moment - moment.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);

/** @param {string} typed into a `datetime-local` */
function momentFrom(typed) {
  const moment = new Date(typed);
  if (!Number.isNaN(+moment) && asTyped(moment) === typed.slice(0, 16)) return moment.toISOString();
  const values = { time: typed.replace("T", " "), zone: ZONE };
  throw new Problem(422, { detail: _("The clocks in %(zone)s never show %(time)s. Choose another time.", values) });
}

/** The page's clock is up to half a minute old, and a time is typed in whole minutes. */
const hasPassed = (/** @type {string} */ typed) => +new Date(typed) < serversNow() + MINUTE_MS / 2;

/**
 * What to ask before a round is moved into the past, which opens it.
 * @param {HTMLFormElement} form
 */
export function questionAboutOpening(form) {
  const input = form.querySelector("[data-moment]");
  if (!(input instanceof HTMLInputElement) || !hasPassed(input.value)) return undefined;
  return _("That time has passed, so the round opens now and cannot be moved again. Open it now?");
}

/** @param {string} typed a round's new opening */
export const openingFrom = (typed) => (hasPassed(typed) ? new Date(serversNow()).toISOString() : momentFrom(typed));

export function showTypedTimes() {
  for (const note of document.querySelectorAll("[data-zone]")) {
    setText(note, _("Times are in your own zone, %(zone)s.", { zone: ZONE }));
  }
  for (const input of document.querySelectorAll("input")) {
    if (input.dataset.moment) input.defaultValue = asTyped(new Date(input.dataset.moment));
  }
}

/** @param {HTMLFormElement} form */
export function tournamentFrom(form) {
  const fields = new FormData(form);
  return {
    name: fields.get("name"),
    league: fields.get("league") || null,
    best_of: Number(fields.get("best_of")) || null,
    time_zone: ZONE,
    rules: modeFrom(fields).rules,
    rounds: rounds().map((round) => {
      const { variant, suits } = modeFrom(new URLSearchParams({ mode: fieldOf(round, "mode").value }));
      const opens = fieldOf(round, "opens_at");
      const length = Number(fieldOf(round, "duration_s").value);
      return { variant, suits, duration_s: length, opens_at: opens.disabled ? null : momentFrom(opens.value) };
    }),
  };
}

export function enableTournamentForm() {
  const form = document.getElementById("tournament-form");
  if (!(form instanceof HTMLFormElement)) return;
  suggestTimes();
  tidy(form);
  form.addEventListener("change", ({ target }) => {
    if (target instanceof Element) carryAlong(target);
    tidy(form);
  });
  addEventListener("pageshow", () => tidy(form));
  form.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || target.type !== "button") return;
    if (target.id === "add-round") addRound();
    else target.closest("fieldset")?.remove();
    tidy(form);
    if (!target.isConnected) byId("add-round").focus();
  });
}

/** A copy's rounds are moved forward until all are in the future. New ones run back to back from the next hour. */
function suggestTimes() {
  const inputs = rounds().map((round) => fieldOf(round, "opens_at"));
  const nextHour = new Date(serversNow() + HOUR_MS).setMinutes(0, 0, 0);
  const moments = inputs.map(({ dataset }, place) => new Date(dataset.copied ?? nextHour + place * HOUR_MS));
  if (inputs[0].dataset.copied) {
    do for (const moment of moments) moment.setDate(moment.getDate() + DAYS_TO_A_COPY);
    while (moments.some((moment) => +moment < serversNow()));
  }
  inputs.forEach((input, place) => (input.defaultValue = asTyped(moments[place])));
}

/** A new round copies the last one, and keeps the interval between the last two. */
function addRound() {
  const [last, before] = rounds().reverse();
  const added = /** @type {HTMLFieldSetElement} */ (last.cloneNode(true));
  for (const name of ["mode", "duration_s"]) fieldOf(added, name).value = fieldOf(last, name).value;
  const [lastAt, beforeAt] = [last, before].map((round) => (round ? startOf(round) : NaN));
  const gap = lastAt - beforeAt || 1000 * Number(fieldOf(last, "duration_s").value);
  fieldOf(added, "opens_at").value = lastAt ? new Date(lastAt + gap).toISOString().slice(0, 16) : "";
  last.after(added);
}

/**
 * As the clocks show it, so that a round keeps its hour into summer time.
 * @param {HTMLFieldSetElement} round
 */
const startOf = (round) => Date.parse(`${fieldOf(round, "opens_at").value}Z`);

/**
 * As the clocks show it. The server counts alike: whole days by the calendar, and the rest in real time.
 * @param {HTMLFieldSetElement} round
 */
function endOf(round) {
  const [end, length] = [new Date(fieldOf(round, "opens_at").value), 1000 * Number(fieldOf(round, "duration_s").value)];
  end.setDate(end.getDate() + Math.floor(length / DAY_MS));
  return +end ? Date.parse(`${asTyped(new Date(+end + (length % DAY_MS)))}Z`) : NaN;
}

/**
 * Rounds that follow straight after one another stay so when one's time or length is changed.
 * @param {Element} changed
 */
function carryAlong(changed) {
  const all = rounds();
  const place = all.findIndex((round) => round.contains(changed));
  for (let next = place + 1; place >= 0 && next < all.length; next++) {
    const [before, round] = [all[next - 1], all[next]];
    if (Number(before.dataset.ends) !== startOf(round) || !endOf(before)) break;
    fieldOf(round, "opens_at").value = new Date(endOf(before)).toISOString().slice(0, 16);
  }
}

/** @param {HTMLFormElement} form */
function tidy(form) {
  const [all, scheduled] = [rounds(), new FormData(form).get("when") === "scheduled"];
  for (const part of form.querySelectorAll("[data-when-scheduled]")) part.toggleAttribute("hidden", !scheduled);
  all.forEach((round, place) => {
    setText(round.children[0], _("Round %(number)s", { number: place + 1 }));
    if (endOf(round)) round.dataset.ends = String(endOf(round));
    fieldOf(round, "opens_at").disabled = !scheduled;
    fieldOf(round, "opens_at").min = asTyped(new Date(serversNow()));
    round.querySelector("button")?.toggleAttribute("disabled", all.length === 1);
  });
  byId("add-round").toggleAttribute("disabled", all.length >= Number(byId("rounds").dataset.most));
  form.querySelector("[name=best_of]")?.setAttribute("max", String(all.length));
}
