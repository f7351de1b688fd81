"""From the network's forecast to a chance of winning, and to the moves that a win will take.

The network learned from quicker play than that of the hints. Two small models, fitted to games of following
hints, make up the difference.
"""

import math
from collections.abc import Sequence

from spider_daily.rules.layouts import STOCK_ROWS
from spider_engine.expert.lines import Line

LEAST_CHANCE = 0.001
# The coefficients that leave a forecast as it is.
UNFITTED_CHANCE = (0.0, 1.0, 0.0, 0.0, 0.0, 0.0)
UNFITTED_MOVES = (1.0, 0.0, 0.0)


def chance_terms(line: Line) -> tuple[float, ...]:
    wins = _within_limits(line.forecast.wins)
    logit, stock = math.log(wins / (1 - wins)), _stock_after(line)
    return 1.0, logit, min(logit, 0), stock, stock * stock, stock * logit


def moves_terms(line: Line) -> tuple[float, ...]:
    return line.forecast.moves, 1.0, _stock_after(line)


def chance_of(coefficients: Sequence[float], line: Line) -> float:
    logit = _weighted_sum(coefficients, chance_terms(line))
    return _within_limits(1 / (1 + math.exp(-logit)))


def moves_of(coefficients: Sequence[float], line: Line) -> float:
    return max(0.0, _weighted_sum(coefficients, moves_terms(line)))


def tenth_of(chance: float) -> int:
    return min(int(10 * chance), 9)


def _stock_after(line: Line) -> float:
    return (line.end.stock_rows - line.deals) / STOCK_ROWS


def _within_limits(chance: float) -> float:
    return min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)


def _weighted_sum(coefficients: Sequence[float], terms: Sequence[float]) -> float:
    return sum(coefficient * term for coefficient, term in zip(coefficients, terms, strict=True))
