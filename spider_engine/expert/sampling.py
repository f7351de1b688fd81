"""Choosing among the best lines, by sampling the cards that could come after each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from spider_daily.rules.positions import Position
from spider_engine.expert.kernels.chance import GLANCE
from spider_engine.expert.lines import Line
from spider_engine.expert.player import Expert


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
ROUNDS = (Round(12, 0.035, 0, GLANCE), Round(5, 0.018, 13, 15), Round(2, 0.008, 18, 35))
OPENING_ROUNDS = (Round(8, 0.02, 0, GLANCE), Round(3, 0.008, 13, 12))
"""Until the second deal, lines differ little and more sampling gains little."""
MOVE_PRICE = 0.001
"""Lower than for hints, since level 3 puts winning before saving moves."""
DECIDED = 0.975
"""Above this value the game is as good as won, and sampling stops."""
GLANCES = 94
"""Samples without search: one for each card that can be unseen."""
DEAL_SAMPLES = 2
"""A line that deals gets this many times the samples, since ten new cards vary more."""
OWN_WEIGHT = 0.25
"""The network's value of the end errs in other ways than the values after it, so a mixture beats both."""


def strongest_line(expert: Expert, position: Position) -> Line | None:
    margin = 1 if expert.shown else ROUNDS[0].margin
    lines = expert.lines(position, BUDGET, per_aim=5, margin=margin, move_price=MOVE_PRICE)
    rounds = OPENING_ROUNDS if position.stock_rows >= 4 else ROUNDS
    return best_of(expert, lines, rounds) if lines else None


def best_of(expert: Expert, lines: Sequence[Line], rounds: Sequence[Round]) -> Line:
    """Each round drops the worse lines and samples the rest further."""
    estimates = [Estimate(expert, line) for line in lines]
    for seed, each in enumerate(rounds):
        estimates.sort(key=lambda estimate: -estimate.line.score)
        least = estimates[0].line.score - each.margin
        estimates = [estimate for estimate in estimates[: each.lines] if estimate.line.score >= least]
        if len(estimates) == 1 or estimates[0].line.value > DECIDED:
            break
        for estimate in estimates:
            estimate.sample(each.samples, each.budget, seed)
    return max((estimate.line for estimate in estimates), key=lambda line: line.score)


class Estimate:
    """One line's value, as far as it has been sampled.

    The network's value without search (`GLANCE`) is cheap, so it is averaged over every card. The few searches
    then only have to measure how much they add to it, which varies far less.
    """

    def __init__(self, expert: Expert, line: Line) -> None:
        self._expert, self._first = expert, line
        self._certain = expert.shows_no_unknown_card(line)
        self._glanced: float | None = None
        self._gain = self._weight = 0.0
        self.sampled = expert.value_after(line, 1, CERTAIN_BUDGET) if self._certain else line.value
        """The sampled value alone, without the network's value of the line's end."""
        self.line = replace(line, value=self.sampled)

    def sample(self, samples: int, budget: int, seed: int) -> None:
        if self._certain:
            return
        line, value_after = self._first, self._expert.value_after
        more = DEAL_SAMPLES if line.deals else 1
        if self._glanced is None:
            self._glanced = value_after(line, GLANCES * more, GLANCE)
        if samples:
            gain = value_after(line, samples * more, budget, seed) - value_after(
                line, samples * more, GLANCE, seed
            )
            self._weight += samples * budget
            self._gain += (gain - self._gain) * samples * budget / self._weight
        self.sampled = self._glanced + self._gain
        own = OWN_WEIGHT if self._weight else 0.5
        self.line = replace(line, value=own * line.value + (1 - own) * self.sampled)
