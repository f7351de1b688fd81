// The game report's figures. They are whole percentages, rounded so that what is shown adds up.
/** @import { Point } from "./graph.js" */
/** @import { Report, Ways } from "./parts.js" */
import { element } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { _, language } from "../shared/language.js";
import { button, chancePoints, chancesOf, points } from "./parts.js";

const signed = new Intl.NumberFormat(language, { style: "percent", signDisplay: "exceptZero" });

/**
 * The chance from the opening to the end.
 * @type {(report: Report, moves: number) => Point[]}
 */
export function courseOf({ decisions, opening, opening_word: openingWord, outcome, resigned }, moves) {
  const between = decisions.filter(({ after }) => after > 0 && after < moves);
  return [
    { after: 0, odds: opening, word: openingWord },
    ...between.map(({ after, chance: odds, chance_word: word }) => ({ after, odds, word })),
    { after: moves, odds: outcome + resigned, word: outcome ? null : decisions.at(-1)?.left_word },
  ];
}

/** @param {Report} report */
export function split({ decisions, opening, opening_word: word, resigned, outcome, by_solver: bySolver }) {
  const [start, unplayed] = [chancePoints(opening), points(resigned)];
  const play = decisions.reduce((sum, { lost }) => sum + points(lost), 0);
  // A sum that begins or ends with a chance that cannot be trusted would only look exact.
  if (word || (unplayed && decisions.at(-1)?.left_word)) return [];
  /** @type {[name: string, points: number, figure?: string][]} */
  const parts = [
    [_("Chance at the start"), start, percent(start / 100)],
    [bySolver ? _("The cards and the solver") : _("The cards that came"), 100 * outcome - start + play + unplayed],
    [_("The play"), -play],
  ];
  if (unplayed) parts.push([_("Left unplayed"), -unplayed]);
  parts.push([_("At the end"), 100 * outcome, percent(outcome)]);
  const largest = Math.max(...parts.map(([, amount]) => Math.abs(amount)));
  const rows = parts.map(([name, amount, figure]) => {
    const bar = element("i", { class: figure ? "start" : amount < 0 ? "loss" : "gain" });
    bar.style.width = `${(100 * Math.abs(amount)) / largest}%`;
    return element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", {}, element("span", {}, bar), figure ?? signed.format(amount / 100)),
    );
  });
  return [element("h3", {}, _("The cards or the play?")), element("dl", { class: "split" }, ...rows)];
}

/** @type {(report: Report, ways: Ways) => HTMLElement} */
export function courseTable({ decisions }, { goTo }) {
  const names = [_("After move"), _("Chance"), _("Chance lost"), _("Moves lost")];
  const rows = decisions.map((decision) => {
    const { after, lost, moves_lost: movesLost } = decision;
    const go = button(String(after), () => goTo(after));
    go.setAttribute("aria-label", _("Go to move %(move)s", { move: after }));
    const cells = [chancesOf(decision).before, percent(points(lost) / 100), movesLost].map((text) =>
      element("td", {}, String(text)),
    );
    return element("tr", {}, element("th", { scope: "row" }, go), ...cells);
  });
  return element(
    "table",
    {},
    element("caption", { class: "visually-hidden" }, _("Chance of winning through the game")),
    element("thead", {}, element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name)))),
    element("tbody", {}, ...rows),
  );
}
