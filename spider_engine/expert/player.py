"""The expert: Python's side of the compiled search."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RANK_OF, SUITS, Card
from spider_daily.rules.layouts import COLUMNS
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Column, Position
from spider_daily.rules.steps import preview
from spider_engine.expert.chances import chance_of, moves_of, tenth_of
from spider_engine.expert.kernels import chance, search, shortening
from spider_engine.expert.kernels.memory import (
    MOST_HIDDEN,
    SUIT_SHIFT,
    TALLEST,
    Space,
    Table,
    allocate,
    bytes_of,
)
from spider_engine.expert.lines import Forecast, Line, plays_of
from spider_engine.expert.sight import Shown
from spider_engine.expert.weights import (
    DISCOUNTS,
    SHIPPED,
    Calibration,
    Fit,
    load_calibration,
    load_network,
    network_name,
)

MOVE_PRICE = 0.001
"""`kernels.ends.score_of` says how it applies."""
CAUTIONS = {1: 1.0, 2: 1.0, 4: 0.3}
"""By the number of suits. More wins more games, in more moves; with four suits the risk is high in most games."""
PATIENCE = 15_000
"""The most nodes to expand while no line at all has been found."""
SHORTENING_BUDGET = 600
# The search's way to a table often has detours, so its best few lines are shortened before one is chosen.
SHORTLIST = 10
SHORTLIST_MARGIN = 0.03
SHORTLIST_PER_AIM = 8


class Expert:
    """Owns the memory of one search, so it serves one thread. No answer depends on what it was asked before."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        self.folder = folder
        self._memory, self._table = allocate(Space), allocate(Table)
        self._memory["move_price"] = MOVE_PRICE
        self._root = bytes_of(self._memory, "root")
        self._nodes, self._ends = self._memory["nodes"][0], self._memory["ends"][0]
        self._network = ""

    def set_game(self, mode: Mode, position: Position, shown: Shown) -> None:
        """Say which game the next questions are about. They may be about any position of its stretch."""
        self.mode, self.shown, memory = mode, shown, self._memory
        if self._network != (name := network_name(mode)):
            bytes_of(memory, "network").view(np.float32)[:] = load_network(self.folder, name)
            self._network, memory["column_count"], memory["discount"] = name, 0, DISCOUNTS[name]
        memory["suits"], memory["deal_on_empty"] = mode.suits, mode.deal_on_empty
        memory["mixed_groups"] = mode.variant.moves_mixed_groups

        # A given layout may use any suits, and the kernels want the first few.
        cards = [card for _, pile in position.columns for card in pile]
        cards += [card for *_, card in shown.hidden] + [card for _, row in shown.rows for card in row]
        seen = {card[1] for card in cards}.union(position.completed)
        self._suits = "".join(sorted(SUITS, key=lambda suit: suit not in seen))
        hidden, stock = memory["known_hidden"][0], memory["known_stock"][0]
        hidden[:] = stock[:] = 0
        for column, depth, card in shown.hidden:
            [hidden[MOST_HIDDEN * column + depth]] = _codes([card], self._suits)
        for rows, row in shown.rows:
            stock[COLUMNS * rows : COLUMNS * (rows + 1)] = _codes(row, self._suits)

    @property
    def calibration(self) -> Calibration:
        return load_calibration(self.folder, self._network)

    def chance(self, line: Line) -> float:
        """Of winning without undo, by playing the line and following hints from there on."""
        return chance_of(self._fit.chance_terms, line)

    def is_trusted(self, chance: float) -> bool:
        """Whether this mode's games have such a chance often enough for the figure to have been checked."""
        return tenth_of(chance) in self._fit.trusted_tenths

    def moves_to_win(self, line: Line) -> float:
        """The moves that following hints is expected to take after the line's own, if the game is won."""
        return 0.0 if line.end.won else moves_of(self._fit.moves_terms, line)

    def forecast(self, line: Line) -> Forecast:
        return line.forecast

    @property
    def _fit(self) -> Fit:
        return self.calibration.relaxed if self.mode.deal_on_empty else self.calibration.ordinary

    def lines(self, position: Position, budget: int, per_aim: int, margin: float) -> list[Line]:
        """The best lines, best first, down to `margin` below the best. A margin of 1 takes every aim."""
        self._root[:] = self._encode(position)
        if margin >= 1:
            # The search keeps few lines in all, so a shortlist would crowd out the poorer aims.
            margin, self._memory["ends_per_aim"] = math.inf, per_aim
        else:
            self._memory["ends_per_aim"] = max(per_aim, SHORTLIST_PER_AIM)
        search.search(self._memory, budget, PATIENCE)
        found = self._found_lines(position, max(margin, SHORTLIST_MARGIN))
        least = found[0][1].score - SHORTLIST_MARGIN if found else 0
        for index, (aim, line) in enumerate(found[:SHORTLIST]):
            if line.score >= least:
                found[index] = aim, self._priced_by_fewest_moves(line)
        found.sort(key=lambda each: -each[1].score)

        lines, taken = [], Counter[int]()
        for aim, line in found:
            taken[aim] += 1
            if taken[aim] <= per_aim and line.score >= found[0][1].score - margin:
                lines.append(line)
        return lines

    def line_of(self, position: Position, plays: Iterable[Play]) -> Line:
        """Someone else's line, valued as the expert's own are."""
        plays = list(plays)
        moves, deals = tuple(play for play in plays if isinstance(play, Move)), Command.DEAL in plays
        end = preview(position, moves)
        return Line(position, moves, end, deals, *self._glance(end, deals), caution=CAUTIONS[self.mode.suits])

    def sampled(self, line: Line, samples: int, budget: int, seed: int = 0) -> Line:
        """The line with its mean value and forecast once its new cards are seen, with a search after each draw."""
        bytes_of(self._table)[:] = self._encode(line.end)
        self._memory["ends_per_aim"] = 1
        chance.expect(self._memory, self._table, line.deals, samples, budget, seed)
        value, forecast = self._outlook()
        return replace(line, value=value, forecast=forecast)

    def shows_no_unknown_card(self, line: Line) -> bool:
        """Whether the line shows only cards that undo has shown already, or none."""
        if line.deals:
            return any(rows == line.end.stock_rows - 1 for rows, _ in self.shown.rows)
        known = {place[:2] for place in self.shown.hidden}
        return all((column, line.end.columns[column].hidden - 1) in known for column in line.turning)

    def plays(self, line: Line) -> tuple[Play, ...]:
        """The line as legal plays, as few as can be found."""
        if line.plays is not None:
            return line.plays
        plays = plays_of(self.mode, line)
        count = len(plays) - line.deals
        if count < 2:
            return tuple(plays)
        end = preview(line.start, plays)
        self._root[:], bytes_of(self._table)[:] = self._encode(line.start), self._encode(end)
        node = shortening.shorten(self._memory, self._table, count, SHORTENING_BUDGET)
        # It may put the same piles in other columns, which matters once their next cards are known.
        if node >= 0 and (not self.shown or preview(line.start, self._steps_to(node)) == end):
            plays[:count] = self._steps_to(node)
        return tuple(plays)

    def play_through(self, position: Position, budget: int) -> tuple[float, int]:
        """A whole quick game's result, which is 1 for a win, and its moves. Every card must be `shown`, to be dealt."""
        self._root[:], self._memory["ends_per_aim"] = self._encode(position), 1
        return chance.play_through(self._memory, budget)

    def _found_lines(self, position: Position, margin: float) -> list[tuple[int, Line]]:
        """The last search's lines, best first, each with its `End.aim`."""
        ends = self._ends[: self._memory["end_count"][0]].tolist()
        # A glance overwrites the search's nodes, so all the steps are read first.
        near = [
            (aim, self._steps_to(node), deals, value, value - score)
            for node, deals, aim, value, score in ends
            if score >= ends[0][-1] - margin
        ]
        found, caution = [], CAUTIONS[self.mode.suits]
        for aim, steps, deals, value, price in near:
            end = preview(position, steps)
            _, forecast = self._glance(end, deals)
            found.append((aim, Line(position, steps, end, deals, value, forecast, price, caution)))
        return sorted(found, key=lambda each: -each[1].score)

    def _priced_by_fewest_moves(self, line: Line) -> Line:
        plays = self.plays(line)
        found, fewest = len(plays_of(self.mode, line)) - line.deals, len(plays) - line.deals
        return replace(line, plays=plays, price=line.price * fewest / found if fewest < found else line.price)

    def _glance(self, position: Position, deals: bool) -> tuple[float, Forecast]:
        self._root[:] = self._encode(position)
        chance.glance(self._memory, deals)
        return self._outlook()

    def _outlook(self) -> tuple[float, Forecast]:
        value, wins, winning_moves = self._memory["outlook"].item()
        return value, Forecast(wins, winning_moves / wins if wins else 0.0)

    def _steps_to(self, node: int) -> tuple[Move, ...]:
        steps, moves, parents = [], self._nodes["move"], self._nodes["parent"]
        while node:
            steps.append(Move(*moves[node].item()[:3]))
            node = parents[node]
        return tuple(reversed(steps))

    def _encode(self, position: Position) -> Any:
        """The bytes of a `Table`."""
        piles = b"".join([_encode_pile(column, self._suits) for column in position.columns])
        rest = bytes([*map(position.completed.count, self._suits), position.stock_rows])
        return np.frombuffer(piles + rest, np.uint8)


def _codes(cards: Iterable[Card], suits: str) -> list[int]:
    return [(suits.index(card[1]) << SUIT_SHIFT) + RANK_OF[card] for card in cards]


@lru_cache(maxsize=1024)
def _encode_pile(column: Column, suits: str) -> bytes:
    return bytes([column.hidden, len(column.cards), *_codes(column.cards, suits)]).ljust(2 + TALLEST, b"\0")
