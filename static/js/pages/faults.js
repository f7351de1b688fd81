// The API names a faulty field as programs know it, such as `rounds.2.opens_at`. People know it by its label.
/** @import { Problem } from "../shared/api.js" */

/** @typedef {{field?: string, cause?: {values: Fault}, faults?: {values: Fault}[]}} Fault */

/**
 * The problem's message with labels for its fields. The name of a field that has no label is left out.
 * @param {Problem} problem
 * @param {(field: string) => unknown} controlOf finds the form control that a field came from
 */
export function explain(problem, controlOf) {
  let message = problem.message;
  for (const field of fieldsOf(/** @type {Fault} */ (problem.values))) {
    const label = labelOf(controlOf(field));
    message = message.replace(`${field}: `, () => (label ? `${label}: ` : ""));
  }
  return message;
}

/**
 * The control with a field's name. For an item of a list, such as `rounds.2.opens_at`, it is the third of that name.
 * @type {(form: HTMLFormElement, field: string) => Element | undefined}
 */
export function controlIn(form, field) {
  const path = field.split(".");
  const named = [...form.elements].filter((control) => control.getAttribute("name") === path.at(-1));
  return named[Number(path.at(-2)) || 0];
}

/** @type {(fault: Fault) => string[]} */
function fieldsOf({ field, cause, faults = [] }) {
  const within = [...faults, ...(cause ? [cause] : [])].flatMap(({ values }) => fieldsOf(values));
  return field ? [field, ...within] : within;
}

/** @param {unknown} control */
function labelOf(control) {
  if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) return "";
  const own = control.getAttribute("aria-label") ?? control.labels?.[0]?.firstChild?.textContent?.trim();
  const group = control.closest("fieldset")?.querySelector("legend")?.textContent;
  return [group, own].filter(Boolean).join(", ");
}
