"""A second look at the best lines: what each would be worth after each card that could come."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from spider_daily.rules.positions import Position
from spider_engine.expert.kernels.chance import GLANCE
from spider_engine.expert.lines import Line
from spider_engine.expert.player import Expert


@dataclass(frozen=True, slots=True)
class Round:
    lines: int
    """At most so many of the best go into it."""
    margin: float
    """And only those within this of the best."""
    samples: int
    budget: int


BUDGET = 900
CERTAIN_BUDGET = 150
"""For the one search after a line that shows no unknown card."""
ROUNDS = (Round(12, 0.035, 0, GLANCE), Round(5, 0.018, 13, 15), Round(2, 0.008, 18, 35))
OPENING_ROUNDS = (Round(8, 0.02, 0, GLANCE), Round(3, 0.008, 13, 12))
"""Until the second deal, lines differ little and a longer look gains little."""
MOVE_PRICE = 0.001
"""Lower than for hints: this player would rather win than be brief."""
DECIDED = 0.975
GLANCES = 94
"""One for each card that can be unseen."""
DEAL_SAMPLES = 2
"""So many times more for a deal, whose cards vary more."""
OWN_WEIGHT = 0.25
"""The network's value of the end errs in other ways than the values after it, so a mixture beats both."""


def strongest_line(expert: Expert, position: Position) -> Line | None:
    margin = 1 if expert.shown else ROUNDS[0].margin
    lines = expert.lines(position, BUDGET, per_aim=5, margin=margin, move_price=MOVE_PRICE)
    rounds = OPENING_ROUNDS if position.stock_rows >= 4 else ROUNDS
    return best_of(expert, lines, rounds) if lines else None


def best_of(expert: Expert, lines: Sequence[Line], rounds: Sequence[Round]) -> Line:
    """Each round drops the worse lines and looks harder at the rest."""
    looks = [Look(expert, line) for line in lines]
    for seed, each in enumerate(rounds):
        looks.sort(key=lambda look: -look.line.score)
        looks = [look for look in looks[: each.lines] if look.line.score >= looks[0].line.score - each.margin]
        if len(looks) == 1 or looks[0].line.value > DECIDED:
            break
        for look in looks:
            look.sample(each.samples, each.budget, seed)
    return max((look.line for look in looks), key=lambda line: line.score)


class Look:
    """What is known so far of one line's value.

    Glances at every card are cheap and take most of the luck out, so searches only have to measure how much
    more they find than a glance does.
    """

    def __init__(self, expert: Expert, line: Line) -> None:
        self._expert, self._first = expert, line
        self._certain = expert.holds_no_surprise(line)
        self._glanced: float | None = None
        self._gain = self._weight = 0.0
        self.ahead = expert.value_after(line, 1, CERTAIN_BUDGET) if self._certain else line.value
        """The value by the cards that could come alone."""
        self.line = replace(line, value=self.ahead)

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
        self.ahead = self._glanced + self._gain
        own = OWN_WEIGHT if self._weight else 0.5
        self.line = replace(line, value=own * line.value + (1 - own) * self.ahead)
