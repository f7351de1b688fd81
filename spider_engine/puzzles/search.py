"""Python's side of the search for a puzzle's shortest line."""

from typing import NamedTuple

from spider_daily.puzzles.puzzle import GOALS, Goal
from spider_daily.rules.actions import Move
from spider_daily.rules.cards import RANK_OF, SUITS
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_engine.expert.kernels.memory import allocate
from spider_engine.expert.lines import empty_columns
from spider_engine.puzzles.kernel import SUIT_STEP, Search, run_search


class Shortest(NamedTuple):
    line: tuple[Move, ...]
    chance: float
    """That moves chosen at random reach the goal as soon."""


class Searcher:
    """Searches for one goal, from the puzzle's table or from any that follows it."""

    _memory = allocate(Search)

    def __init__(self, mode: Mode, start: Position, goal: Goal) -> None:
        self.mode, self.start, self.goal = mode, start, goal

    def shortest(self, table: Position, most_moves: int) -> Shortest | None:
        """None if there is no line so short, or there are too many tables to prove that one is shortest."""
        memory = self._memory
        for pile, (hidden, cards) in zip(memory["start"]["piles"][0], table.columns, strict=True):
            pile["hidden"], pile["height"] = hidden, len(cards)
            pile["cards"][: len(cards)] = [RANK_OF[card] + SUIT_STEP * SUITS.index(card[1]) for card in cards]
        memory["mixed_groups"], memory["goal"] = self.mode.variant.moves_mixed_groups, GOALS.index(self.goal)
        memory["empty_columns"], memory["most_moves"] = len(empty_columns(self.start)), most_moves
        run_search(memory)

        line, node = [], memory["winner"][0]
        while node["depth"]:
            line.append(Move(*(int(node[name]) for name in ("source", "target", "count"))))
            node = memory["nodes"][0][node["parent"]]
        return Shortest(tuple(reversed(line)), float(memory["winner"]["chance"][0])) if line else None
