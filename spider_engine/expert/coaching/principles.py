"""Rules of thumb, each with a test of whether one line follows it where another does not.

Their ids are published and stored, so they never change. `benchmarks.principles` shows that each one pays.
It showed no clear gain from rules about kings, aces, playing the higher card first or leaving fewer cards out of
order, so there are none.
"""

from collections.abc import Callable
from dataclasses import dataclass

from spider_daily.messages import Phrase
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_engine.expert.coaching.key_moves import (
    KeyMoves,
    by_measure,
    join_and_deal,
    last_plays,
    parting_and_detour,
    turn_and_irreversible_move,
)
from spider_engine.expert.coaching.tables import Course, joins, mixed_builds, open_moves
from spider_engine.expert.lines import empty_columns

FEWEST_SAVED = 2
"""Moves, for one line to count as the shorter way."""


@dataclass(frozen=True, slots=True)
class Principle:
    id: str
    test: Callable[[Course, Course], bool]
    """Whether the first line follows it and the second, from the same table, does not."""
    key_moves: KeyMoves
    title: Phrase
    fault: Phrase
    """What is true of the second line."""
    advice: Phrase


def separating(better: Course, other: Course) -> Principle | None:
    """The weightiest principle that `better` follows and `other` does not."""
    return next((each for each in PRINCIPLES.values() if each.test(better, other)), None)


def _empty_column_count(_mode: Mode, table: Position) -> int:
    return len(empty_columns(table))


def _empty_column_lead(better: Course, other: Course) -> int:
    return len(empty_columns(better.end)) - len(empty_columns(other.end))


def _comparable(better: Course, other: Course) -> bool:
    """Both turn a card or both remove a run, and the first leaves at least as many columns empty."""
    return better.ending == other.ending in ("turn", "run") and _empty_column_lead(better, other) >= 0


def _open_moves_lead(better: Course, other: Course) -> int:
    return open_moves(better.mode, better.end) - open_moves(other.mode, other.end)


def _leaves_more_to_do(better: Course, other: Course) -> bool:
    """One open move more pays only where the other line leaves none."""
    return _open_moves_lead(better, other) >= (2 if open_moves(other.mode, other.end) else 1)


def _completes_run(better: Course, other: Course) -> bool:
    return better.removes_run and not other.removes_run


def _turns_before_dealing(better: Course, other: Course) -> bool:
    return (better.ending, other.ending) == ("turn", "deal")


def _tidies_before_dealing(better: Course, other: Course) -> bool:
    return better.deals and other.deals and joins(better.end) > joins(other.end)


def _wins_column(better: Course, other: Course) -> bool:
    """A column that was paid for with open moves gains nothing: the other line can often still empty it."""
    return (
        _comparable(better, other)
        and _empty_column_lead(better, other) > 0
        and _open_moves_lead(better, other) >= 0
    )


def _looks_first(better: Course, other: Course) -> bool:
    ours, theirs = (sum(line.is_irreversible(index) for index, _ in line.moves()) for line in (better, other))
    return (
        _comparable(better, other)
        and better.ending == "turn"
        and ours < theirs
        and _leaves_more_to_do(better, other)
    )


def _builds_in_suit(better: Course, other: Course) -> bool:
    leads = joins(better.end) - joins(other.end), mixed_builds(other.end) - mixed_builds(better.end)
    better_sorted = better.mode.suits > 1 and min(leads) >= 0 and any(leads)
    return _comparable(better, other) and better_sorted and _open_moves_lead(better, other) >= 0


def _keeps_moves_open(better: Course, other: Course) -> bool:
    return _comparable(better, other) and _leaves_more_to_do(better, other)


def _takes_short_way(better: Course, other: Course) -> bool:
    alike = better.ending and (better.ending, better.turned_column) == (other.ending, other.turned_column)
    join_lead = joins(better.end) - joins(other.end)
    as_good = min(join_lead, _empty_column_lead(better, other), _open_moves_lead(better, other)) >= 0
    return bool(alike) and as_good and len(other.plays) - len(better.plays) >= FEWEST_SAVED


_WEIGHTIEST_FIRST = (
    Principle(
        "complete_runs",
        _completes_run,
        last_plays,
        Phrase("complete_runs_title", "Complete a run when you can"),
        Phrase("complete_runs_fault", "A run was left on the table."),
        Phrase(
            "complete_runs_advice", "Next time, look for a run whenever all its thirteen cards are face up."
        ),
    ),
    Principle(
        "turn_before_dealing",
        _turns_before_dealing,
        last_plays,
        Phrase("turn_before_dealing_title", "Turn cards before you deal"),
        Phrase("turn_before_dealing_fault", "The deal came while a card could still be turned."),
        Phrase(
            "turn_before_dealing_advice", "Next time, check every column for a card to turn before you deal."
        ),
    ),
    Principle(
        "tidy_before_dealing",
        _tidies_before_dealing,
        join_and_deal,
        Phrase("tidy_before_dealing_title", "Tidy before you deal"),
        Phrase("tidy_before_dealing_fault", "The deal covered cards that could have been joined."),
        Phrase("tidy_before_dealing_advice", "Next time, join what you can before a deal covers it."),
    ),
    Principle(
        "win_a_column",
        _wins_column,
        by_measure(_empty_column_count),
        Phrase("win_a_column_title", "Win and keep an empty column"),
        Phrase("win_a_column_fault", "One more column could have been empty."),
        Phrase("win_a_column_advice", "Next time, look for a line that leaves a column empty."),
    ),
    Principle(
        "look_first",
        _looks_first,
        turn_and_irreversible_move,
        Phrase("look_first_title", "Look before you commit"),
        Phrase("look_first_fault", "A move that cannot be reversed came before the new card was seen."),
        Phrase("look_first_advice", "Next time, turn a card before you make a move that cannot be reversed."),
    ),
    Principle(
        "build_in_suit",
        _builds_in_suit,
        by_measure(lambda _mode, table: joins(table) - mixed_builds(table)),
        Phrase("build_in_suit_title", "Build in suit"),
        Phrase("build_in_suit_fault", "The cards were left less well sorted by suit."),
        Phrase(
            "build_in_suit_advice", "Next time, give each card a place on its own suit where there is one."
        ),
    ),
    Principle(
        "keep_moves_open",
        _keeps_moves_open,
        by_measure(open_moves),
        Phrase("keep_moves_open_title", "Keep your next move open"),
        Phrase("keep_moves_open_fault", "Fewer moves were left for afterwards."),
        Phrase(
            "keep_moves_open_advice", "Next time, choose the line that leaves you the most moves afterwards."
        ),
    ),
    Principle(
        "short_way",
        _takes_short_way,
        parting_and_detour,
        Phrase("short_way_title", "Take the short way"),
        Phrase("short_way_fault", "As much could be done in fewer moves."),
        Phrase(
            "short_way_advice",
            "Next time, plan the whole line first, and move each card as seldom as you can.",
        ),
    ),
)
PRINCIPLES = {principle.id: principle for principle in _WEIGHTIEST_FIRST}
