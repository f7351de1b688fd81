"""Choosing among the best lines, by sampling the cards that could come after each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spider_daily.rules.positions import Position
from spider_engine.expert.kernels.chance import GLANCE
from spider_engine.expert.lines import Forecast, Line
from spider_engine.expert.player import Expert

Figures = NDArray[np.float64]
"""A line's value and the two numbers of its forecast, which are averaged alike."""


@dataclass(frozen=True, slots=True)
class Round:
    lines: int
    """How many of the best lines are sampled in this round."""
    margin: float
    """A line further than this below the best is dropped."""
    samples: int
    budget: int


BUDGET = 900
CERTAIN_BUDGET = 150
"""For the one search after a line that shows no unknown card."""
ROUNDS = (Round(12, 0.05, 0, GLANCE), Round(5, 0.024, 13, 15), Round(2, 0.012, 18, 35))
OPENING_ROUNDS = (Round(8, 0.03, 0, GLANCE), Round(4, 0.015, 13, 12))
"""Until the second deal, lines differ little and more sampling gains little."""
QUICK_ROUNDS = (Round(4, 0.025, 13, 5),)
"""For hints, and for a game that is as good as won."""
DECIDED = 0.97
"""The forecast of wins above which a game is as good as won."""
GLANCES = 94
"""Samples without search: one for each card that can be unseen."""
DEAL_SAMPLES = 2
"""A line that deals gets this many times the samples, since ten new cards vary more."""
OWN_WEIGHT = 0.25
"""The network's value of the end errs in other ways than the values after it, so a mixture beats both."""


def strongest_line(expert: Expert, position: Position) -> Line | None:
    margin = 1 if expert.shown else ROUNDS[0].margin
    lines = expert.lines(position, BUDGET, per_aim=5, margin=margin)
    if not lines:
        return None
    if lines[0].forecast.wins > DECIDED:
        rounds: Sequence[Round] = QUICK_ROUNDS
    else:
        rounds = OPENING_ROUNDS if position.stock_rows >= 4 else ROUNDS
    return best_first(expert, lines, rounds, CERTAIN_BUDGET)[0]


def best_first(
    expert: Expert, lines: Sequence[Line], rounds: Sequence[Round], certain_budget: int
) -> list[Line]:
    """Each round samples fewer of the lines further. A line that was dropped stays behind those that were not."""
    estimates = [Estimate(expert, line, certain_budget) for line in lines]
    estimates.sort(key=_worst_last)
    left = len(estimates)
    for seed, each in enumerate(rounds):
        leading = estimates[: min(left, each.lines)]
        leading = [
            estimate for estimate in leading if estimate.line.score >= leading[0].line.score - each.margin
        ]
        if (left := len(leading)) < 2:
            break
        for estimate in leading:
            estimate.sample(each.samples, each.budget, seed)
        estimates[:left] = sorted(leading, key=_worst_last)
    return [estimate.line for estimate in estimates]


def _worst_last(estimate: "Estimate") -> float:
    return -estimate.line.score


class Estimate:
    """One line's value and forecast, as far as they have been sampled.

    The network's value without search (`GLANCE`) is cheap, so it is averaged over every card. The few searches
    then only have to measure how much they add to it, which varies far less.
    """

    def __init__(self, expert: Expert, line: Line, certain_budget: int = CERTAIN_BUDGET) -> None:
        self._expert, self._first = expert, line
        self._certain = expert.shows_no_unknown_card(line)
        self._glanced: Figures | None = None
        self._gain, self._weight = np.zeros(3), 0.0
        self.sampled = expert.sampled(line, 1, certain_budget) if self._certain else line
        """By the samples alone, without the network's view of the line's end."""
        self.line = self.sampled

    def sample(self, samples: int, budget: int, seed: int) -> None:
        if self._certain:
            return
        if self._glanced is None:
            self._glanced = self._mean(GLANCES, GLANCE, 0)
        if samples:
            gain = self._mean(samples, budget, seed) - self._mean(samples, GLANCE, seed)
            self._weight += samples * budget
            self._gain += (gain - self._gain) * samples * budget / self._weight
        sampled, own = self._glanced + self._gain, OWN_WEIGHT if self._weight else 0.5
        self.sampled = self._line_with(sampled)
        self.line = self._line_with(own * self._figures_of(self._first) + (1 - own) * sampled)

    def _mean(self, samples: int, budget: int, seed: int) -> Figures:
        more = DEAL_SAMPLES if self._first.deals else 1
        return self._figures_of(self._expert.sampled(self._first, samples * more, budget, seed))

    def _figures_of(self, line: Line) -> Figures:
        return np.array([line.value, *line.forecast])

    def _line_with(self, figures: Figures) -> Line:
        value, wins, moves = figures.tolist()
        return replace(self._first, value=value, forecast=Forecast(wins, moves))
