"""What hints said of the chance and of the moves to a win, against what then happened."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.expert_games import Played
from spider_engine.expert.chances import tenth_of

TOLERANCE = 0.03
"""A tenth is right if it is within this, or within two standard errors."""


@dataclass(frozen=True, slots=True)
class Mean:
    mean: float
    error: float


@dataclass(frozen=True, slots=True)
class Tenth:
    games: int
    said: float
    won: Mean
    won_without_luck: Mean
    """With the luck of all later cards taken off each outcome. Its mean is the same, and its error is smaller."""

    def is_right(self, measured: Mean) -> bool:
        return abs(self.said - measured.mean) <= max(TOLERANCE, 2 * measured.error)


def tenth_in(games: Sequence[Played], won: Sequence[bool], tenth: int) -> Tenth | None:
    """None if no hint gave such a chance."""
    said, outcomes, steadied = [], [], []
    for game, is_won in zip(games, won, strict=True):
        lines = [(index, line) for index, line in enumerate(game.hinted) if tenth_of(line.chance) == tenth]
        if lines:
            said.append([(line.chance, line.hints) for _, line in lines])
            outcomes.append([(is_won, line.hints) for _, line in lines])
            lucks = [line.luck for line in game.hinted]
            steadied.append([(is_won - sum(lucks[index:]), line.hints) for index, line in lines])
    if not said:
        return None
    return Tenth(len(said), mean_of_games(said).mean, mean_of_games(outcomes), mean_of_games(steadied))


def mean_of_games(games: Sequence[Sequence[tuple[float, int]]]) -> Mean:
    """Of each game's numbers and their weights. A game's hints share its outcome, so the error is that of games."""
    total = sum(weight for game in games for _, weight in game)
    mean = sum(number * weight for game in games for number, weight in game) / total
    deviations = (sum((number - mean) * weight for number, weight in game) for game in games)
    return Mean(mean, math.hypot(*deviations) / total)


def moves_errors(game: Played) -> list[float]:
    """For each line of a won game, the moves that were said to be left, less those that were."""
    left, errors = len(game.actions), []
    for line in game.hinted:
        left -= line.hints
        errors.append(line.moves_to_win - left)
    return errors
