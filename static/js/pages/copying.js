import { copyText, shareText } from "../shared/clipboard.js";
import { _ } from "../shared/language.js";

const CONFIRMATION_MS = 2000;

/** Buttons with `data-copy`. Those with `data-share` open a phone's share sheet where there is one. */
export function enableCopying() {
  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("[data-copy]");
    if (!(button instanceof HTMLElement)) return;
    const text = button.dataset.copy ?? "";
    if ("share" in button.dataset && (await shareText(text))) return;
    const label = (button.dataset.label ??= button.textContent ?? "");
    button.ariaLive = "polite";
    if (await copyText(text)) button.textContent = _("Copied");
    else prompt(_("Copy this:"), text);
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  });
}
