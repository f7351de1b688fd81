import { element } from "./dom.js";

export const hasShareSheet = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * Open a phone's share sheet, and say whether that worked. Closing it without choosing is no failure.
 * @param {string} text
 */
export async function shareText(text) {
  return (
    hasShareSheet() &&
    navigator.share({ text }).then(
      () => true,
      (error) => error.name === "AbortError",
    )
  );
}

/**
 * Copy text, and say whether that worked. Call it from a click or a key press.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

/**
 * The clipboard API is missing on a plain-HTTP address.
 * @param {string} text
 */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = element("textarea", { class: "visually-hidden", readonly: "" }, text);
  // Nothing outside an open modal dialog can be selected.
  (document.querySelector("dialog:modal") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
