// The game report, as the replay shows it.
/** @import { Decision, Report, Ways } from "./parts.js" */
import { RUNS_TO_WIN } from "../rules/cards.js";
import { element } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { decisionItem } from "./decisions.js";
import { courseOf, courseTable, split } from "./figures.js";
import { Graph } from "./graph.js";
import { button, lastMoveOf, lessonLink } from "./parts.js";

/** With fewer decisions, an accuracy says little. */
const FEWEST_RATED = 4;

/**
 * @param {Report} report
 * @param {number} moves of the whole game
 * @param {Ways} ways
 */
export function reportParts(report, moves, ways) {
  const { accuracy, decisions, summary, advice, principle } = report;
  const costliest = report.costliest.map((index) => decisions[index]);
  /** @param {Decision} decision */
  const last = (decision) => lastMoveOf(report, decision, moves);
  const items = costliest.map((decision) => decisionItem(decision, last(decision), Boolean(report.outcome), ways));
  const body = element(
    "div",
    { class: "report" },
    summary ? element("p", { class: "summary" }, `${summary} ${besideExpert(report)}`) : "",
    advice
      ? element("p", { class: "advice" }, advice, " ", principle ? lessonLink(principle, _("See the lesson")) : "")
      : "",
    ...(items.length
      ? [element("h3", {}, _("Costliest decisions")), element("ol", { class: "decisions" }, ...items)]
      : []),
    element(
      "details",
      {},
      element("summary", {}, _("The figures")),
      ...split(report),
      element("h3", {}, _("Moves to save")),
      ...savings(report, last, ways),
      courseTable(report, ways),
      element(
        "p",
        { class: "method" },
        _(
          "Judged only by the cards that had been seen, one stretch between new cards at a time. Moves that were undone are not judged.",
        ),
      ),
    ),
  );
  return {
    // Rounded down, so that 100 means that nothing was lost.
    headline:
      accuracy === null || decisions.length < FEWEST_RATED
        ? ""
        : _("Accuracy %(accuracy)s of 100", { accuracy: Math.floor(accuracy) }),
    graph: new Graph(
      courseOf(report, moves),
      costliest.map(({ after }) => after),
      ways.goTo,
    ),
    body,
  };
}

/** @param {Report} report */
function besideExpert({ expert }) {
  if (!expert) return "";
  return expert.runs === RUNS_TO_WIN
    ? _("The expert won this deal in %(moves)s moves.", { moves: expert.moves })
    : _("The expert lost this deal, with %(runs)s of 8 runs.", { runs: expert.runs });
}

/** @type {(report: Report, last: (decision: Decision) => number, ways: Ways) => HTMLElement[]} */
function savings({ decisions, undone, moves_lost: lost, by_solver: bySolver }, last, { showPlayed }) {
  const sentences = [
    lost
      ? ngettext(
          "The decisions added about %(count)s move to a win.",
          "The decisions added about %(count)s moves to a win.",
          lost,
        )
      : _("No shorter way was found."),
    undone &&
      ngettext(
        "Undo, with what it took back, cost %(count)s move.",
        "Undo, with what it took back, cost %(count)s moves.",
        undone,
      ),
    bySolver &&
      ngettext(
        "The solver played %(count)s move, which is not judged.",
        "The solver played %(count)s moves, which are not judged.",
        bySolver,
      ),
  ];
  const parts = [element("p", {}, sentences.filter(Boolean).join(" "))];
  const [worst] = [...decisions].sort((a, b) => b.needless - a.needless);
  if (!worst?.needless) return parts;
  const values = { move: worst.after + 1, last: last(worst) };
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
