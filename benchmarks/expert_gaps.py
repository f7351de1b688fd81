"""How many more moves a win takes after a player's line than after the expert's, from the same table.

The gap is measured by playing both out many times with the unseen cards shuffled, by a small search.
"""

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.expert_games import Played, deal, expert
from benchmarks.expert_rollouts import play_out, reshuffled
from spider_daily.rules.actions import Play
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_engine.expert.hints import current_idea
from spider_engine.expert.lines import same_table
from spider_engine.expert.sampling import Estimate
from spider_engine.expert.sight import Sight, seen_game, stretches

PAIRS = 60
ROLLOUT_BUDGET = 12
LEAST_WINS = 15
SAMPLES, SAMPLE_BUDGET = 26, 40


@dataclass(frozen=True, slots=True)
class Gap:
    counted: int
    """By the two lines' own moves alone."""
    glanced: float
    """With `moves_to_win` of each line as it is."""
    sampled: float
    """With `moves_to_win` of each line once the cards that could come are sampled."""
    measured: float
    variance: float
    """Of `measured`."""


def measure_gap(mode: Mode, played: Played) -> Gap | None:
    """At one decision where the player left the hint, or None if too few games are won after it."""
    dice, layout = random.Random(played.number), deal(mode, played.number)
    decisions = [each for each in stretches(seen_game(played.record(mode))) if each.finished]
    for stretch in dice.sample(decisions, len(decisions)):
        start, idea = stretch.start, current_idea(expert(), Sight.at(mode, stretch.start))
        if idea and not same_table(
            *(expert().line_of(start, each).end for each in (idea.plays, stretch.plays))
        ):
            break
    else:
        return None
    assert idea is not None
    own, hinted = (_said(start, plays) for plays in (stretch.plays, idea.plays))
    gaps = []
    for _ in range(PAIRS):
        cards = reshuffled(layout, start, dice)
        longer, shorter = (
            play_out(mode, cards, start, plays, ROLLOUT_BUDGET) for plays in (stretch.plays, idea.plays)
        )
        if longer is not None and shorter is not None:
            gaps.append(longer - shorter)
    if len(gaps) < LEAST_WINS:
        return None
    counted, variance = len(stretch.plays) - len(idea.plays), statistics.variance(gaps) / len(gaps)
    return Gap(counted, own[0] - hinted[0], own[1] - hinted[1], statistics.fmean(gaps), variance)


def error_of(said: Sequence[float], gaps: Sequence[Gap]) -> float:
    """The root mean square, less the part that is only the error of measuring."""
    squares = ((each - gap.measured) ** 2 - gap.variance for each, gap in zip(said, gaps, strict=True))
    return math.sqrt(max(0, statistics.fmean(squares)))


def _said(start: Position, plays: Sequence[Play]) -> tuple[float, float]:
    """The moves of a win that begins with these plays: at a glance, and after sampling."""
    line = expert().line_of(start, plays)
    estimate = Estimate(expert(), line)
    estimate.sample(SAMPLES, SAMPLE_BUDGET, seed=0)
    return len(plays) + expert().moves_to_win(line), len(plays) + expert().moves_to_win(estimate.line)
