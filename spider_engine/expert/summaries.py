"""A report in two sentences: how the game went, and one thing to do next time."""

from collections import defaultdict

from spider_daily.messages import Message, Phrase
from spider_engine.expert.answers import Report
from spider_engine.expert.coaching.principles import PRINCIPLES

MOVE_COST = 0.005
"""A move added to a win weighs as much as half a point of chance."""
MUCH = 0.1
"""Of chance: the least that is worth a summary's mention."""
FEW_MOVES = 3
WORTH_ADVICE = 0.02
"""The least cost over a game."""

# They do not say "you", since others may read the report of a ranked game.
_HELPED = Phrase(
    "summary_helped",
    "Won in %(moves)s moves, of which the solver played %(count)s.",
)
_RISKY = Phrase("summary_risky", "Won in %(moves)s moves, though the play put the win at risk.")
_SLOW = Phrase("summary_slow", "Won in %(moves)s moves, of which about %(wasted)s could have been saved.")
_CLEAN = Phrase("summary_clean", "Won in %(moves)s moves, with little given away.")
_GIVEN_UP = Phrase(
    "summary_given_up", "Ended with %(runs)s of 8 runs, while much of its chance was still there."
)
_ONE_SLIP = Phrase(
    "summary_one_slip",
    "Lost with %(runs)s of 8 runs, and the decision at move %(move)s cost more than all the others.",
)
_BY_PLAY = Phrase("summary_by_play", "Lost with %(runs)s of 8 runs: the play cost more than the cards did.")
_BY_CARDS = Phrase(
    "summary_by_cards", "Lost with %(runs)s of 8 runs: the cards cost at least as much as the play."
)

_PLAY_ON = Phrase("advice_play_on", "Next time, play on for as long as a move can lead to a new card.")
_UNDO_LESS = Phrase(
    "advice_undo_less", "Next time, think a line through first: an undo counts as a move too."
)
_COMPARE = Phrase("advice_compare", "Next time, find two lines and compare the tables that they leave.")
_KEEP_ON = Phrase("advice_keep_on", "Next time, play the same way: no decision stands out as costly.")
_OWN_MOVES = Phrase(
    "advice_own_moves", "Next time, play more of the game yourself, so that there is more to judge."
)


def cost_of(lost: float, moves_lost: int, *, won: bool) -> float:
    """Moves count only in a win, since only wins are ranked by them first."""
    return lost + won * MOVE_COST * moves_lost


def summary_of(report: Report) -> Message:
    runs, moves = report.result.runs, report.result.moves
    if report.outcome:
        wasted = report.moves_lost + report.undone
        if _was_mostly_solved(report):
            return _HELPED(moves=moves, count=report.by_solver)
        if report.play >= max(MUCH, MOVE_COST * wasted):
            return _RISKY(moves=moves)
        return _SLOW(moves=moves, wasted=wasted) if wasted > FEW_MOVES else _CLEAN(moves=moves)
    if _was_given_up(report):
        return _GIVEN_UP(runs=runs)
    if report.play <= max(-report.cards, 0):
        return _BY_CARDS(runs=runs)
    worst = max(report.decisions, key=lambda decision: decision.lost)
    if worst.lost >= MUCH and worst.lost > report.play - worst.lost + 1e-9:
        return _ONE_SLIP(runs=runs, move=worst.after + 1)
    return _BY_PLAY(runs=runs)


def advice_of(report: Report) -> tuple[Message, str | None]:
    """With the id of its principle, if it has one: that which cost most over the whole game."""
    if _was_given_up(report):
        return _PLAY_ON(), None
    costs: dict[str | None, float] = defaultdict(float)
    for each in report.decisions:
        if each.better and (cost := cost_of(each.lost, each.moves_lost, won=bool(report.outcome))):
            costs[each.principle] += cost
    costs = {principle: cost for principle, cost in costs.items() if cost >= WORTH_ADVICE}
    worst = max(filter(None, costs), key=costs.__getitem__, default=None)
    if report.outcome and report.undone > FEW_MOVES and MOVE_COST * report.undone > costs.get(worst, 0):
        return _UNDO_LESS(), None
    if worst:
        return PRINCIPLES[worst].advice(), worst
    if costs:
        return _COMPARE(), None
    return (_OWN_MOVES if _was_mostly_solved(report) else _KEEP_ON)(), None


def _was_mostly_solved(report: Report) -> bool:
    """Whether the solver played more of the game than its player."""
    return 2 * report.by_solver > report.result.moves


def _was_given_up(report: Report) -> bool:
    return report.resigned > max(report.play, -report.cards)
