// Telling the visitor what was done: beside a form, at the top of the page, or on the page that comes next.
import { loginNeeded } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { forget, recall, remember } from "../shared/storage.js";

/** @typedef {"success" | "danger" | "gold"} Tone */

const LONGEST_WAY_MS = 30_000;

/** @type {(notice: Element | null | undefined, tone: Tone, ...content: (string | Node)[]) => void} */
export function say(notice, tone, ...content) {
  if (!notice) return;
  notice.className = `notice ${tone}`;
  notice.replaceChildren(...content);
}

/** @type {(text: string, tone?: Tone) => void} */
export function sayAtTheTop(text, tone = "success") {
  say(byId("status"), tone, text);
  byId("status").focus();
}

/** A proxy's own sign-in has run out, which only loading the page again can renew. */
export function sayLoginNeeded() {
  if (document.getElementById("network-reload")) return;
  const reload = element("button", { type: "button", class: "button small", id: "network-reload" }, _("Reload"));
  reload.addEventListener("click", () => location.reload());
  say(byId("status"), "gold", loginNeeded().message, " ", reload);
  byId("status").scrollIntoView({ block: "nearest" });
}

/** Once the visitor does something else, "Saved." is no longer about the last act. A secret is shown only once, so it stays. */
export function forgetConfirmations() {
  for (const notice of document.querySelectorAll("#status, form[data-api] .notice.success")) {
    if (!notice.querySelector(".secret")) notice.replaceChildren();
  }
}

/** @param {string} text */
export function sayOnTheNextPage(text) {
  if (text) remember("status", { text, at: Date.now() });
}

export function sayWhatWasLeft() {
  const left = recall("status");
  forget("status");
  if (left && Date.now() - left.at < LONGEST_WAY_MS) sayAtTheTop(left.text);
}
