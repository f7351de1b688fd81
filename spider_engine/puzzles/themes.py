"""Which of the coach's principles a puzzle is about."""

from collections.abc import Callable
from dataclasses import dataclass

from spider_daily.puzzles.puzzle import Goal, reaches
from spider_daily.rules.actions import Move
from spider_daily.rules.positions import Position, legal_moves
from spider_daily.rules.steps import preview
from spider_daily.strategies import beginner
from spider_engine.expert.coaching.tables import Course, course_of, joins, open_moves, top_card
from spider_engine.expert.lines import turning_columns
from spider_engine.puzzles.search import Searcher

_OF_GOAL: dict[Goal, str] = {
    "run": "complete_runs",
    "empty_column": "win_a_column",
    "turn_card": "turn_before_dealing",
}
_LONGEST_OBVIOUS = 20


@dataclass(frozen=True, slots=True)
class Candidate:
    searcher: Searcher
    solution: Course
    chance: float
    """That moves chosen at random reach the goal as soon."""

    def obvious(self) -> Course:
        """A beginner's moves, until they reach the goal, uncover a face-down card or run out."""
        mode, start, goal = self.searcher.mode, self.searcher.start, self.searcher.goal
        moves: list[Move] = []
        table = start
        while len(moves) < _LONGEST_OBVIOUS and not (reaches(goal, start, table) or turning_columns(table)):
            if not isinstance(move := beginner.hint(mode, table), Move):
                break
            moves.append(move)
            table = preview(table, [move])
        return course_of(mode, start, moves)

    def is_still_solved(self, table: Position, played: int) -> bool:
        """Whether the goal can be reached in time from a table that so many moves have led to."""
        left = len(self.solution.plays) - played
        searcher = self.searcher
        return reaches(searcher.goal, searcher.start, table) or bool(left and searcher.shortest(table, left))


def themes_of(candidate: Candidate) -> tuple[str, ...]:
    """That of its goal, and those which the way there shows."""
    return (_OF_GOAL[candidate.searcher.goal], *(theme for theme, test in _TESTS.items() if test(candidate)))


def _tidies(candidate: Candidate) -> bool:
    """A deal is still to come, and joining two pairs or more in suit is what opens the way."""
    line = candidate.solution
    return (
        bool(line.start.stock_rows)
        and not line.removes_run
        and joins(line.tables[-2]) - joins(line.start) >= 2
    )


def _looks_first(candidate: Candidate) -> bool:
    """The solution turns its card with no move that cannot be reversed, and the obvious line has one."""
    ours, theirs = (
        any(line.is_irreversible(index) for index, _ in line.moves())
        for line in (candidate.solution, candidate.obvious())
    )
    return candidate.searcher.goal == "turn_card" and theirs and not ours


def _builds_in_suit(candidate: Candidate) -> bool:
    """Before the last move, some cards could go on either suit, and only their own will do."""
    line = candidate.solution
    for index, move in list(line.moves())[:-1]:
        table, card, covered = line.tables[index], line.moved_card(index), line.covered_card(index)
        if not (card and covered and covered[1] == card[1]):
            continue
        others = [
            preview(table, [other])
            for other in legal_moves(line.mode, table)
            if (other.source, other.count) == (move.source, move.count)
            and top_card(table, other.target) not in (None, covered)
        ]
        if others and not any(candidate.is_still_solved(other, index + 1) for other in others):
            return True
    return False


def _keeps_moves_open(candidate: Candidate) -> bool:
    """The obvious move covers a card that the solution needs later, and leaves fewer moves."""
    line, obvious = candidate.solution, candidate.obvious()
    if not (first := next(obvious.moves(), None)) or not obvious.covered_card(0):
        return False
    needed = any(first[1].target in (move.source, move.target) for index, move in line.moves() if index)
    return needed and open_moves(line.mode, obvious.tables[1]) < open_moves(line.mode, line.tables[1])


def _takes_short_way(candidate: Candidate) -> bool:
    """The obvious line gets there too, but late."""
    searcher, obvious = candidate.searcher, candidate.obvious()
    is_longer = len(obvious.plays) > len(candidate.solution.plays)
    return is_longer and reaches(searcher.goal, searcher.start, obvious.end)


_TESTS: dict[str, Callable[[Candidate], bool]] = {
    "tidy_before_dealing": _tidies,
    "look_first": _looks_first,
    "build_in_suit": _builds_in_suit,
    "keep_moves_open": _keeps_moves_open,
    "short_way": _takes_short_way,
}
