/** @import { Mode } from "./types.js" */

/**
 * `6:42`, or `1:06:42`.
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * `1 move`, `2 moves`.
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Mode} mode */
export function modeTitle({ variant, suits }) {
  return `${variant === "spider" ? "Spider" : "Black Widow"}, ${plural(suits, "suit")}`;
}
