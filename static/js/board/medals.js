// A daily's medals, in the words of templates/pages/parts/medals.html.
/** @import { Schemas } from "../shared/types.js" */
import { element, svgElement } from "../shared/dom.js";
import { _, ngettext, reason, word } from "../shared/language.js";

/** @typedef {Schemas["Goal"]} Goal */

const NAMES = { bronze: reason("medal_bronze"), silver: reason("medal_silver"), gold: reason("medal_gold") };

/** @param {Goal["medal"]} medal */
export const medalName = (medal) => word(NAMES[medal]());

/** @type {(shape: string, metal: Goal["medal"], name: string) => SVGElement} */
const icon = (shape, metal, name) =>
  svgElement(
    "svg",
    { class: "medal", "data-metal": metal, role: "img", "aria-label": name },
    svgElement("use", { href: `#${shape}` }),
  );

/** @param {Goal["medal"]} medal */
export const medalIcon = (medal) => icon("medal", medal, medalName(medal));

/** @param {Goal["medal"]} metal */
export const badgeIcon = (metal) =>
  icon("month-badge", metal, { bronze: _("Bronze badge"), silver: _("Silver badge"), gold: _("Gold badge") }[metal]);

/**
 * A lost game is named by the least result that surely beats it, since matching it would also depend on moves.
 * @param {Goal} goal
 */
export function goalText({ won, runs, hidden: theirs, moves }) {
  const hidden = moves === null ? theirs : theirs - 1;
  if (won) return ngettext("Win in %(count)s move", "Win in %(count)s moves", moves ?? 0);
  if (hidden < 0) return ngettext("%(count)s run", "%(count)s runs", runs + 1);
  if (!runs) return _("At most %(hidden)s face down", { hidden });
  return ngettext("%(count)s run, at most %(hidden)s face down", "%(count)s runs, at most %(hidden)s face down", runs, {
    hidden,
  });
}

/**
 * The best first.
 * @param {Goal[]} goals
 */
export const goalItems = (goals) =>
  goals.map((goal) => element("li", {}, medalIcon(goal.medal), element("b", {}, goalText(goal)))).reverse();
