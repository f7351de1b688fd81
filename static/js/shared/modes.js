// A mode as forms and `/play?` addresses give it. Whether there is such a mode is the server's to say.
/** @import { Mode } from "./types.js" */

/**
 * @param {FormData | URLSearchParams} fields `variant` and `suits`, or both in `mode`
 * @returns {Mode}
 */
export function modeFrom(fields) {
  const [variant, suits] = fields.has("mode")
    ? String(fields.get("mode")).split(" ")
    : [fields.get("variant"), fields.get("suits")];
  const rules = { undo: fields.get("undo") !== "false", deal_on_empty: fields.get("deal_on_empty") === "true" };
  return /** @type {Mode} */ ({ variant: variant || "spider", suits: Number(suits || 4), rules });
}

/** @param {Mode} mode */
export function queryFor({ variant, suits, rules }) {
  const query = new URLSearchParams({ variant, suits: String(suits) });
  if (!rules.undo) query.set("undo", "false");
  if (rules.deal_on_empty) query.set("deal_on_empty", "true");
  return query;
}
