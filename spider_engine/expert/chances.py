"""From the network's value to a chance of winning.

The value is no chance as it stands: a loss earns a little, and the network learned from quicker play than
that of the hints. A small logistic model, fitted to games of following hints, makes up the difference.
"""

import math
from collections.abc import Sequence

from spider_daily.rules.cards import RUNS_TO_WIN
from spider_daily.rules.layouts import STOCK_ROWS
from spider_daily.rules.positions import Position
from spider_engine.expert.kernels.ends import CONSOLATION, OPENING_HIDDEN

LEAST_CHANCE = 0.001
UNFITTED = (0.0, 1.0, 0.0, 0.0, 0.0, 0.0)


def terms(value: float, position: Position) -> tuple[float, ...]:
    earned = CONSOLATION * (1 - position.hidden / OPENING_HIDDEN + len(position.completed) / RUNS_TO_WIN) / 2
    share = min(max((value - earned) / (1 - earned), 0.002), 0.998)
    logit, stock = math.log(share / (1 - share)), position.stock_rows / STOCK_ROWS
    return 1.0, logit, min(logit, 0), stock, stock * stock, stock * logit


def chance_of(coefficients: Sequence[float], value: float, position: Position) -> float:
    logit = sum(a * b for a, b in zip(coefficients, terms(value, position), strict=True))
    return min(max(1 / (1 + math.exp(-logit)), LEAST_CHANCE), 1 - LEAST_CHANCE)
