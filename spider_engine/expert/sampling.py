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
ROUNDS = (Round(12, 0.025, 0, GLANCE), Round(5, 0.012, 13, 15), Round(2, 0.006, 18, 35))
OPENING_ROUNDS = (Round(8, 0.012, 0, GLANCE), Round(3, 0.005, 13, 12))
"""Until the second deal, lines differ little and more sampling gains little."""
DECIDED = 0.975
"""Above this chance the game is as good as won, and sampling stops."""
GLANCES = 94
"""Samples without search: one for each card that can be unseen."""
DEAL_SAMPLES = 2
"""A line that deals gets this many times the samples, since ten new cards vary more."""
OWN_WEIGHT = 0.25
"""The network's value of the end errs in other ways than the values after it, so a mixture beats both."""


def strongest_line(expert: Expert, position: Position) -> Line | None:
    margin = 1 if expert.shown else ROUNDS[0].margin
    lines = expert.lines(position, BUDGET, per_aim=5, margin=margin)
    rounds = OPENING_ROUNDS if position.stock_rows >= 4 else ROUNDS
    return best_of(expert, lines, rounds) if lines else None


def best_of(expert: Expert, lines: Sequence[Line], rounds: Sequence[Round]) -> Line:
    """Each round drops the worse lines and samples the rest further."""
    estimates = [Estimate(expert, line) for line in lines]
    for seed, each in enumerate(rounds):
        estimates.sort(key=lambda estimate: -estimate.line.score)
        least = estimates[0].line.score - each.margin
        estimates = [estimate for estimate in estimates[: each.lines] if estimate.line.score >= least]
        if len(estimates) == 1 or expert.chance(estimates[0].line) > DECIDED:
            break
        for estimate in estimates:
            estimate.sample(each.samples, each.budget, seed)
    return max((estimate.line for estimate in estimates), key=lambda line: line.score)


class Estimate:
    """One line's value and forecast, as far as they have been sampled.

    The network's value without search (`GLANCE`) is cheap, so it is averaged over every card. The few searches
    then only have to measure how much they add to it, which varies far less.
    """

    def __init__(self, expert: Expert, line: Line) -> None:
        self._expert, self._first = expert, line
        self._certain = expert.shows_no_unknown_card(line)
        self._glanced: Figures | None = None
        self._gain, self._weight = np.zeros(3), 0.0
        self.sampled = expert.sampled(line, 1, CERTAIN_BUDGET) if self._certain else line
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
        return np.array([line.value, *self._expert.forecast(line)])

    def _line_with(self, figures: Figures) -> Line:
        value, wins, moves = figures.tolist()
        return replace(self._first, value=value, forecast=Forecast(wins, moves))
