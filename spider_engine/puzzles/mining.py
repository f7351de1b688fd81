"""Finding good puzzles in games of following hints."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from spider_daily.puzzles.puzzle import GOALS, Goal, Puzzle, reaches
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.records import Record
from spider_engine.expert.coaching.tables import Course, course_of
from spider_engine.expert.hints import hinted_line
from spider_engine.expert.house import play_game
from spider_engine.expert.lines import empty_columns
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import seen_game, stretches
from spider_engine.puzzles.search import Searcher
from spider_engine.puzzles.themes import Candidate, themes_of

SHARE_BY_MOVES = {1: 0.08, 2: 0.15, 3: 0.24, 4: 0.2}
"""The most of a mode's puzzles that may have so many moves. Longer ones are rare, and all are welcome."""
GOAL_SHARE = 0.5
"""The most of those that may have one goal."""
LONGEST_SOLUTION = 12
EASY_MOVES = 2
"""In a puzzle of up to so many moves, the obvious move may be right."""
LINES_APART = 4
"""Two puzzles from one game are at least so many new cards apart."""
TALLEST_COLUMN, FEWEST_CARDS, MOST_EMPTY = 20, 39, 2
"""A table must fit a phone, and have something to think about, but not too many ways to go."""


class Miner:
    """Gathers the puzzles of one mode."""

    def __init__(self, mode: Mode, wanted: int, found: Iterable[Puzzle] = ()) -> None:
        self.mode, self.wanted, self.puzzles = mode, wanted, list(found)
        self._expert = Expert()

    @property
    def is_full(self) -> bool:
        return len(self.puzzles) >= self.wanted

    def mine_game(self, layout: Layout) -> list[Puzzle]:
        """Play one game, and add and return its best puzzles: the longest, where they have room."""
        plays = play_game(self.mode, layout, partial(hinted_line, self._expert))
        game = seen_game(Record(self.mode, layout, plays))
        lines = [course_of(self.mode, stretch.start, stretch.plays) for stretch in stretches(game)]
        found = [(place, each) for place, line in enumerate(lines) for each in self._candidates(line)]

        taken: dict[int, Puzzle] = {}
        for place, candidate in sorted(found, key=lambda each: -len(each[1].solution.plays)):
            is_near = any(abs(place - other) < LINES_APART for other in taken)
            if not (is_near or self.is_full) and (puzzle := self._accepted(candidate, taken.values())):
                taken[place] = puzzle
                self.puzzles.append(puzzle)
        return list(taken.values())

    def _candidates(self, line: Course) -> Iterator[Candidate]:
        """A goal is tried only where the expert reached it, so it is a good thing to do on that table."""
        start = line.start
        if not _is_suitable(start):
            return
        for goal in GOALS:
            reached = [moves for moves, table in enumerate(line.tables) if reaches(goal, start, table)]
            if not reached or (goal != "run" and line.removes_run):
                continue
            most, searcher = min(reached[0], LONGEST_SOLUTION), Searcher(self.mode, start, goal)
            has_room = any(self._has_room(goal, moves) for moves in range(1, most + 1))
            if has_room and (found := searcher.shortest(start, most)):
                yield Candidate(searcher, course_of(self.mode, start, found.line), found.chance)

    def _accepted(self, candidate: Candidate, others: Iterable[Puzzle]) -> Puzzle | None:
        """`others` are from the same game."""
        table, goal = candidate.searcher.start, candidate.searcher.goal
        solution = tuple(move for _, move in candidate.solution.moves())
        repeats = any(
            (each.goal, each.table.stock_rows, each.table.completed)
            == (goal, table.stock_rows, table.completed)
            for each in others
        )
        if repeats or not self._has_room(goal, len(solution)) or _is_plain_assembly(candidate.solution):
            return None
        obvious = candidate.obvious()
        if len(solution) > EASY_MOVES and obvious.plays and candidate.is_still_solved(obvious.tables[1], 1):
            return None
        rating = first_rating(len(solution), candidate.chance)
        puzzle = Puzzle(self.mode, table, goal, solution, themes_of(candidate), rating)
        if not puzzle.is_solved_by(solution):
            raise AssertionError(f"The rules do not agree with the search on {puzzle}")
        return puzzle

    def _has_room(self, goal: Goal, moves: int) -> bool:
        goals = Counter(each.goal for each in self.puzzles if each.moves == moves)
        room = self.wanted * SHARE_BY_MOVES.get(moves, 1)
        return goals.total() < room and goals[goal] < GOAL_SHARE * room


def first_rating(moves: int, chance: float) -> int:
    """From its length, and from how many lines mislead for each one that solves it."""
    return round(450 + 200 * math.log2(moves) + 30 * moves + 28 * math.log2(1 / chance))


def _is_plain_assembly(line: Course) -> bool:
    """A long line that only puts a run's parts together takes patience, but no idea."""
    moves = [move for _, move in line.moves()]
    gathers = all(
        line.covered_card(index)
        and (move.target == moves[-1].target or any(later.source == move.target for later in moves[index:]))
        for index, move in enumerate(moves)
    )
    return line.removes_run and len(moves) > EASY_MOVES + 1 and gathers


def _is_suitable(table: Position) -> bool:
    return (
        max(len(cards) for _, cards in table.columns) <= TALLEST_COLUMN
        and table.on_table >= FEWEST_CARDS
        and len(empty_columns(table)) <= MOST_EMPTY
    )
