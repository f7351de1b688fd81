import { copyText } from "../shared/clipboard.js";

const CONFIRMATION_MS = 2000;

/** Buttons with `data-copy`. Those with `data-share` open a phone's share sheet where there is one. */
export function enableCopying() {
  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("[data-copy]");
    if (!(button instanceof HTMLElement)) return;
    const text = button.dataset.copy ?? "";
    if ("share" in button.dataset && "share" in navigator && matchMedia("(pointer: coarse)").matches) {
      // Closing the sheet without choosing rejects, and is no failure.
      await navigator.share({ text }).catch(() => {});
      return;
    }
    const label = (button.dataset.label ??= button.textContent ?? "");
    button.ariaLive = "polite";
    if (await copyText(text)) button.textContent = "Copied";
    else prompt("Copy this:", text);
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  });
}
