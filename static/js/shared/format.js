/** @import { Mode, Status } from "./types.js" */
import { _, language, reason, word } from "./language.js";

const VARIANTS = { spider: reason("spider"), black_widow: reason("black_widow") };
const HOUSE_NAMES = [reason("house_beginner"), reason("house_regular"), reason("house_expert")];
const percentages = new Intl.NumberFormat(language, { style: "percent" });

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

/** @param {number} share 0 to 1 */
export const percent = (share) => percentages.format(share);

/**
 * A chance as a percentage, never rounded to 0% or 100%.
 * @param {number} share
 */
export const chance = (share) => percent(share > 0.99 && share < 1 ? 0.99 : share > 0 && share < 0.01 ? 0.01 : share);

/** @param {Omit<Mode, "rules"> & Partial<Mode>} mode */
export function modeTitle({ variant, suits, rules }) {
  let mode = reason("mode_title")({ variant: VARIANTS[variant](), count: suits });
  if (rules && !rules.undo) mode = reason("mode_without_undo")({ mode });
  return word(rules?.deal_on_empty ? reason("mode_relaxed")({ mode }) : mode);
}

/** @param {number} level */
export const houseName = (level) => word(HOUSE_NAMES[level - 1]());

/** @param {Status} status */
export const statusName = (status) =>
  ({ playing: _("playing"), stuck: _("stuck"), won: _("won"), resigned: _("resigned"), expired: _("out of time") })[
    status
  ];

/**
 * So that a name in a script that runs from the right does not turn its sentence round.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;
