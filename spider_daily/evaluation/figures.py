"""From outcomes to a score, and to a comparison of two players on the same deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, median, stdev

from spider_daily.evaluation.outcomes import Outcome

SIGNIFICANCE = 0.05
_Z = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)


@dataclass(frozen=True, slots=True)
class Score:
    deals: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    moves: float
    moves_in_a_win: float | None
    """The median. The other figures of a game are means."""
    runs: float
    hidden: float
    undos: float
    seconds: float
    faults: int


@dataclass(frozen=True, slots=True)
class Lead:
    """The deals on which one player did better than the other, and worse."""

    ahead: int
    behind: int
    p_value: float
    significant: bool


@dataclass(frozen=True, slots=True)
class MovesApart:
    """One player's moves less the other's, on the deals that both won. A loss is short for the wrong reason."""

    deals: int
    mean: float | None
    standard_error: float | None
    """It takes two deals."""


@dataclass(frozen=True, slots=True)
class Comparison:
    difference: float
    """The difference of the win rates."""
    interval: tuple[float, float]
    wins: Lead
    progress: Lead
    """By runs, and then by face-down cards. It tells players apart that seldom win."""
    rank: Lead
    """In a leaderboard's order: runs, face-down cards, and then moves. Time, which comes next there, is left out."""
    above: float
    """The share of the deals on which it ranks higher. A tie counts as half."""
    above_interval: tuple[float, float]
    moves: MovesApart


def score(outcomes: Sequence[Outcome]) -> Score:
    wins = [outcome.moves for outcome in outcomes if outcome.won]
    return Score(
        deals=len(outcomes),
        wins=len(wins),
        win_rate=len(wins) / len(outcomes),
        interval=wilson_interval(len(wins), len(outcomes)),
        moves=fmean(outcome.moves for outcome in outcomes),
        moves_in_a_win=median(wins) if wins else None,
        runs=fmean(outcome.runs for outcome in outcomes),
        hidden=fmean(outcome.hidden for outcome in outcomes),
        undos=fmean(outcome.undos for outcome in outcomes),
        seconds=fmean(outcome.seconds for outcome in outcomes),
        faults=sum(outcome.fault is not None for outcome in outcomes),
    )


def compare(ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> Comparison:
    pairs = list(zip(ours, theirs, strict=True))
    wins = _lead([((one.won,), (other.won,)) for one, other in pairs])
    progress = _lead([((one.runs, -one.hidden), (other.runs, -other.hidden)) for one, other in pairs])
    rank = _lead([(_rank_key(one), _rank_key(other)) for one, other in pairs])
    low, high = paired_interval(rank.ahead, rank.behind, len(pairs))
    return Comparison(
        difference=(wins.ahead - wins.behind) / len(pairs),
        interval=paired_interval(wins.ahead, wins.behind, len(pairs)),
        wins=wins,
        progress=progress,
        rank=rank,
        above=(1 + (rank.ahead - rank.behind) / len(pairs)) / 2,
        above_interval=((1 + low) / 2, (1 + high) / 2),
        moves=_moves_apart([one.moves - other.moves for one, other in pairs if one.won and other.won]),
    )


def _rank_key(outcome: Outcome) -> tuple[int, int, int]:
    return outcome.runs, -outcome.hidden, -outcome.moves


def _moves_apart(differences: Sequence[int]) -> MovesApart:
    deals = len(differences)
    error = stdev(differences) / math.sqrt(deals) if deals > 1 else None
    return MovesApart(deals, fmean(differences) if deals else None, error)


def wilson_interval(wins: int, deals: int) -> tuple[float, float]:
    centre = (wins + _Z**2 / 2) / (deals + _Z**2)
    reach = _Z * math.sqrt(wins * (deals - wins) / deals + _Z**2 / 4) / (deals + _Z**2)
    return centre - reach if wins else 0.0, centre + reach if wins < deals else 1.0


def paired_interval(ahead: int, behind: int, deals: int) -> tuple[float, float]:
    """Bonett and Price's, which adds a deal to each side. It is widened to 0 where the exact test is unsure."""
    centre = (ahead - behind) / (deals + 2)
    reach = _Z * math.sqrt(((ahead + behind + 2) / (deals + 2) - centre**2) / (deals + 2))
    low, high = max(-1.0, centre - reach), min(1.0, centre + reach)
    return (low, high) if sign_test(ahead, behind) < SIGNIFICANCE else (min(low, 0.0), max(high, 0.0))


def sign_test(ahead: int, behind: int) -> float:
    """How often equal players would split their differing deals so unevenly, either way."""
    differing = ahead + behind
    tail = sum(math.comb(differing, fewer) for fewer in range(min(ahead, behind) + 1))
    return min(1.0, 2 * tail / (1 << differing))


def _lead(pairs: Sequence[tuple[tuple[int, ...], tuple[int, ...]]]) -> Lead:
    ahead, behind = sum(one > other for one, other in pairs), sum(one < other for one, other in pairs)
    p_value = sign_test(ahead, behind)
    return Lead(ahead, behind, p_value, p_value < SIGNIFICANCE)
