// One costly decision in the game report: its principle, and its key move beside what was played.
/** @import { Decision, Ways } from "./parts.js" */
import { addressOf } from "../shared/addresses.js";
import { element } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { _, list, ngettext } from "../shared/language.js";
import { spoken } from "../table/words.js";
import { button, chancesOf, lessonLink, points } from "./parts.js";

/** @type {(decision: Decision, last: number, won: boolean, ways: Ways) => HTMLElement} */
export function decisionItem(decision, last, won, { showBetter, showPlayed, ownGame }) {
  const { after, lost, reason, principle, principle_title: title, played } = decision;
  const heading = headingOf(decision, last, won);
  const { before, left } = chancesOf(decision);
  const fall = lost && before !== left ? _("from %(before)s to %(after)s", { before, after: left }) : "";
  return element(
    "li",
    { "data-after": String(after) },
    element("p", {}, element("b", {}, heading), " ", element("span", { class: "muted" }, fall)),
    element("p", {}, ...(principle && title ? [lessonLink(principle, title), ". "] : []), reason),
    sideBySide(decision),
    element(
      "div",
      { class: "row", role: "group", "aria-label": heading },
      ownGame
        ? element(
            "a",
            { class: "button small primary", href: addressOf(`/games/${ownGame}/mistakes/${after}`) },
            _("Try it"),
          )
        : "",
      button(played ? _("Key move") : _("Better line"), () => showBetter(after), ownGame ? "" : "primary"),
      button(_("As played"), () => showPlayed(after)),
    ),
  );
}

/** @type {(decision: Decision, last: number, won: boolean) => string} */
function headingOf({ after, lost, moves_lost: movesLost }, last, won) {
  const inChance = _("%(percent)s in chance", { percent: percent(points(lost) / 100) });
  const inMoves = ngettext("about %(count)s move", "about %(count)s moves", movesLost);
  const cost = list([...(lost ? [inChance] : []), ...(won && movesLost ? [inMoves] : [])]);
  const move = after + 1;
  return last > move
    ? _("Moves %(move)s to %(last)s cost %(cost)s", { move, last, cost })
    : _("Move %(move)s cost %(cost)s", { move, cost });
}

/** @param {Decision} decision */
function sideBySide({ played, steps, key_move: key }) {
  if (!played || !steps) return "";
  /** @type {(style: string, name: string, text: string) => HTMLElement} */
  const side = (style, name, text) =>
    element(
      "div",
      { class: style },
      element("dt", {}, name),
      element(
        "dd",
        {},
        element("span", { "aria-hidden": "true" }, text),
        element("span", { class: "visually-hidden" }, spoken(text)),
      ),
    );
  return element(
    "dl",
    { class: "sides" },
    side("played", _("As played"), played.text),
    side("key", _("Key move"), steps[key ?? 0].text),
  );
}
