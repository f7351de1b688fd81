// The game report, as the ending and the replay both show it.
/** @import { Schemas } from "../shared/types.js" */
import { api, retrying } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { chance } from "../shared/format.js";
import { _, language, ngettext } from "../shared/language.js";
import { Graph } from "./graph.js";

/**
 * @typedef {Schemas["ReportView"]} Report
 * @typedef {Schemas["DecisionView"]} Decision
 * @typedef {object} Ways what the page does when asked. Each is given a number of moves
 * @property {(moves: number) => void} goTo
 * @property {(moves: number) => void} showBetter
 * @property {(moves: number) => void} showPlayed
 * @property {((moves: number) => void) | null} tryFrom null while the cards are a secret
 */

const MOST_DECISIONS = 3;
/** With fewer decisions, an accuracy says little. */
const FEWEST_RATED = 4;
const signed = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });

/** @param {number} share */
const points = (share) => Math.round(100 * share);

/** @type {(id: string, unwanted?: AbortSignal) => Promise<Report>} */
export const fetchReport = (id, unwanted) =>
  retrying(() => api("GET", "/api/v1/games/{game_id}/report", { path: { game_id: id } }), unwanted);

/**
 * @param {Report} report
 * @param {number} moves of the whole game
 * @param {Ways} ways
 */
export function reportParts(report, moves, ways) {
  const { accuracy, decisions, outcome, resigned } = report;
  const costliest = decisions
    .filter(({ better }) => better)
    .sort((a, b) => b.lost - a.lost)
    .slice(0, MOST_DECISIONS);
  const course = decisions.filter(({ after }) => after < moves).map(({ after, chance: odds }) => ({ after, odds }));
  course.push({ after: moves, odds: outcome + resigned });
  /** @param {Decision} decision */
  const lastMoveOf = (decision) => decisions[decisions.indexOf(decision) + 1]?.after ?? moves;
  /** @param {Decision} decision */
  const item = (decision) => decisionItem(decision, lastMoveOf(decision), ways);
  const body = element(
    "div",
    { class: "report" },
    element("h3", {}, _("Costliest decisions")),
    costliest.length
      ? element("ol", { class: "decisions" }, ...costliest.map(item))
      : element("p", {}, _("No decision gave away anything that the coach can measure.")),
    element("h3", {}, _("Moves to save")),
    ...savings(report, lastMoveOf, ways),
    element("h3", {}, _("The cards or the play?")),
    ...split(report),
    element("details", {}, element("summary", {}, _("The graph as a table")), courseTable(report, ways)),
    element(
      "p",
      { class: "method" },
      _(
        "Judged only by the cards that had been seen, one stretch between new cards at a time. Moves that were undone are not judged. A point is one percent of chance.",
      ),
    ),
  );
  return {
    headline:
      accuracy === null || decisions.length < FEWEST_RATED
        ? ""
        : _("Accuracy %(accuracy)s of 100", { accuracy: Math.round(accuracy) }),
    graph: new Graph(
      course,
      costliest.map(({ after }) => after),
      ways.goTo,
    ),
    body,
  };
}

/** @type {(label: string, act: () => void, style?: string) => HTMLElement} */
function button(label, act, style = "") {
  const node = element("button", { class: `button small ${style}`, type: "button" }, label);
  node.addEventListener("click", act);
  return node;
}

/** @type {(decision: Decision, last: number, ways: Ways) => HTMLElement} */
function decisionItem({ after, chance: odds, lost, reason }, last, { showBetter, showPlayed, tryFrom }) {
  const [move, count] = [after + 1, points(lost)];
  const cost =
    last > move
      ? ngettext(
          "Moves %(move)s to %(last)s cost %(count)s point",
          "Moves %(move)s to %(last)s cost %(count)s points",
          count,
          { move, last },
        )
      : ngettext("Move %(move)s cost %(count)s point", "Move %(move)s cost %(count)s points", count, { move });
  return element(
    "li",
    { "data-after": String(after) },
    element(
      "p",
      {},
      element("b", {}, cost),
      " ",
      element(
        "span",
        { class: "muted" },
        _("from %(before)s to %(after)s", { before: chance(odds), after: chance(odds - lost) }),
      ),
    ),
    element("p", {}, reason),
    element(
      "div",
      { class: "row", role: "group", "aria-label": cost },
      button(_("Better line"), () => showBetter(after), "primary"),
      button(_("As played"), () => showPlayed(after)),
      tryFrom ? button(_("Try it from here"), () => tryFrom(after)) : "",
    ),
  );
}

/** @type {(report: Report, lastMoveOf: (decision: Decision) => number, ways: Ways) => HTMLElement[]} */
function savings({ decisions, undone }, lastMoveOf, { showPlayed }) {
  const needless = decisions.reduce((sum, decision) => sum + decision.needless, 0);
  const [worst] = [...decisions].sort((a, b) => b.needless - a.needless);
  const sentences = [
    needless
      ? ngettext(
          "The same tables could have been reached in %(count)s move fewer.",
          "The same tables could have been reached in %(count)s moves fewer.",
          needless,
        )
      : _("No shorter way to the same tables was found."),
    undone &&
      ngettext(
        "Undo, with what it took back, cost %(count)s move.",
        "Undo, with what it took back, cost %(count)s moves.",
        undone,
      ),
  ];
  const parts = [element("p", {}, sentences.filter(Boolean).join(" "))];
  if (!needless) return parts;
  const values = { move: worst.after + 1, last: lastMoveOf(worst) };
  const where = ngettext(
    "Moves %(move)s to %(last)s had %(count)s to spare",
    "Moves %(move)s to %(last)s had %(count)s to spare",
    worst.needless,
    values,
  );
  return [
    ...parts,
    element(
      "p",
      {},
      button(where, () => showPlayed(worst.after)),
    ),
  ];
}

/** @param {Report} report */
function split({ opening, cards, play, resigned, outcome }) {
  /** @type {[name: string, share: number, figure?: string][]} */
  const parts = [
    [_("Chance at the start"), opening, chance(opening)],
    [_("The cards that came"), cards],
    [_("The play"), -play],
  ];
  if (points(resigned)) parts.push([_("Left unplayed"), -resigned]);
  const largest = Math.max(...parts.map(([, share]) => Math.abs(share)), 0.01);
  const rows = parts.map(([name, share, figure]) => {
    const bar = element("i", { class: figure ? "start" : share < 0 ? "loss" : "gain" });
    bar.style.width = `${(100 * Math.abs(share)) / largest}%`;
    return element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", {}, element("span", {}, bar), figure ?? signed.format(points(share))),
    );
  });
  const verdict = outcome
    ? points(play) < 10
      ? _("A win with little given away.")
      : _("A win, though the cards had to make up for some of the play.")
    : resigned > Math.max(play, -cards)
      ? _("The game ended with much of its chance unplayed.")
      : play > -cards
        ? _("The play cost more than the cards did.")
        : _("The cards cost more than the play did.");
  return [element("p", {}, verdict), element("dl", { class: "split" }, ...rows)];
}

/** @type {(report: Report, ways: Ways) => HTMLElement} */
function courseTable({ decisions }, { goTo }) {
  const heads = [_("After move"), _("Chance"), _("Points lost")].map((name) => element("th", { scope: "col" }, name));
  const rows = decisions.map(({ after, chance: odds, lost }) => {
    const go = button(String(after), () => goTo(after));
    go.setAttribute("aria-label", _("Go to move %(move)s", { move: after }));
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, go),
      element("td", {}, chance(odds)),
      element("td", {}, String(points(lost))),
    );
  });
  const caption = element("caption", { class: "visually-hidden" }, _("Chance of winning through the game"));
  return element(
    "table",
    {},
    caption,
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...rows),
  );
}
