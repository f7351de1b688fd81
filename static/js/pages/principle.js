// A principle's table, played through twice: first the tempting way, and then the better one.
/** @import { Flags, Position, Schemas } from "../shared/types.js" */
import "./main.js";
import { parseMove } from "../rules/cards.js";
import { byId, element, setAttribute, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { Table } from "../table/table.js";
import { spoken } from "../table/words.js";

/**
 * @typedef {{steps: Schemas["StepView"][], tables: Position[], end: string}} Line
 * @typedef {{name: string, position: Position, text: string, action?: string, button: string}} Scene
 */

/** @type {{flags: Flags, better: Line, other: Line}} */
const { flags, better, other } = JSON.parse(byId("lesson").textContent ?? "");
const table = new Table(byId("table"));
const scenes = [
  ...scenesOf(other, _("The tempting way"), _("Now the better way")),
  ...scenesOf(better, _("The better way"), _("Start again")),
];
let shown = 0;

/** @type {(line: Line, name: string, afterwards: string) => Scene[]} */
function scenesOf({ steps, tables, end }, name, afterwards) {
  return tables.map((position, index) => {
    const step = steps[index];
    return { name, position, text: step?.text ?? end, action: step?.action, button: step ? _("Play it") : afterwards };
  });
}

/** @param {number} index */
function show(index) {
  shown = Math.max(0, index) % scenes.length;
  const { name, position, text, action, button } = scenes[shown];
  table.show(position, flags);
  table.pointOut(action);
  byId("lesson-step").replaceChildren(
    element("b", {}, name),
    element("span", { "aria-hidden": "true" }, text),
    element("span", { class: "visually-hidden" }, spoken(text)),
  );
  setText(byId("lesson-next"), button);
  // Not `disabled`, which would drop the focus.
  setAttribute(byId("lesson-back"), "aria-disabled", !shown);
}

/**
 * A tap on the marked column or stock plays the move, as it does for a hint.
 * @param {MouseEvent} event
 */
function tap({ clientX, target }) {
  const { action = "" } = scenes[shown];
  const { column } = table.layout.nearestColumn(clientX - table.root.getBoundingClientRect().left);
  const onStock = target instanceof Node && table.stock.contains(target);
  if (onStock ? action === "deal" : parseMove(action)?.from === column) show(shown + 1);
}

byId("lesson-next").addEventListener("click", () => show(shown + 1));
byId("lesson-back").addEventListener("click", () => show(shown - 1));
table.root.addEventListener("click", tap);
show(0);
