"""A puzzle and its rules. There is no deal, and a face-down card stays down."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from spider_daily.game import View, opening_view
from spider_daily.rules import reasons
from spider_daily.rules.actions import Action, Move, as_action
from spider_daily.rules.errors import Refusal
from spider_daily.rules.judge import check_move
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import preview

Goal = Literal["run", "empty_column", "turn_card"]
GOALS: tuple[Goal, ...] = get_args(Goal)


@dataclass(frozen=True)
class Puzzle:
    mode: Mode
    table: Position
    goal: Goal
    solution: tuple[Move, ...]
    """One of the shortest lines."""
    themes: tuple[str, ...]
    """Ids of the coach's principles."""
    first_rating: int

    @cached_property
    def id(self) -> str:
        """It follows from the question alone, so it never changes."""
        question = f"{self.mode.slug} {self.goal} {self.table.to_text()}"
        return hashlib.sha256(question.encode()).hexdigest()[:8]

    @property
    def moves(self) -> int:
        return len(self.solution)

    @property
    def view(self) -> View:
        """The table as a strategy is handed it: a game in progress, with no history."""
        return opening_view(self.mode, self.table)

    def is_solved_by(self, actions: Sequence[Action | str]) -> bool:
        """Whether they reach the goal in time. Raises a `Refusal` if the rules refuse any of them."""
        tables = tables_along(self.mode, self.table, list(map(as_action, actions)))
        return any(reaches(self.goal, self.table, table) for table in tables[: self.moves])


def tables_along(mode: Mode, table: Position, actions: Sequence[Action]) -> list[Position]:
    """The table after each action, or a `Refusal` that names the action."""
    tables = []
    for number, action in enumerate(actions, 1):
        try:
            table = after_move(mode, table, action)
        except Refusal as refusal:
            raise refusal.of_action(number, str(action)) from None
        tables.append(table)
    return tables


def after_move(mode: Mode, table: Position, move: Action) -> Position:
    if not isinstance(move, Move):
        raise Refusal("illegal_move", reasons.ONLY_MOVES())
    for column in (move.source, move.target):
        if table.columns[column].hidden and not table.columns[column].cards:
            raise Refusal("illegal_move", reasons.STAYS_DOWN(column=column), (column,))
    check_move(mode, table, move)
    return preview(table, [move])


def reaches(goal: Goal, start: Position, table: Position) -> bool:
    if goal == "run":
        return table.completed != start.completed
    gained = _empty_columns(table) - _empty_columns(start)
    if goal == "empty_column":
        return gained > 0
    return gained >= 0 and any(hidden and not cards for hidden, cards in table.columns)


def _empty_columns(table: Position) -> int:
    return sum(not hidden and not cards for hidden, cards in table.columns)
