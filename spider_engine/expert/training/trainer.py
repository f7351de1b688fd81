"""Training alternates self-play with gradient steps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from spider_engine.expert.kernels.features import REMOVED, STOCK
from spider_engine.expert.kernels.learning import Example, Learner, add_gradient
from spider_engine.expert.kernels.memory import Space, Table, allocate, bytes_of
from spider_engine.expert.kernels.selfplay import Game, play_game
from spider_engine.expert.kernels.shapes import OUTPUTS, Network
from spider_engine.expert.training.stage import GAMES_PER_ROUND, Stage
from spider_engine.expert.weights import Weights

BATCH = 512
MOVE_PRICE = 0.004
"""Higher than the expert's, since training does not shorten its lines."""
RELAXED_ONE_IN = 24
"""Some games may deal onto empty columns, so that the same weights serve that option."""
MOMENTUM = 0.9
SCALE_MEMORY = 0.998
WIDE_RATE_FACTOR = 0.4
"""Some two hundred wide rows are summed for a table, so each learns more slowly than the other weights."""
IDLE_SHARE = 0.05
"""A unit is idle if it was active for less than this share of a batch."""

# The places of the games played and the gradient steps taken, in a checkpoint's `counts`.
_GAMES, _STEPS = range(2)
_FIRST_SPREADS = {"wide": 0.015, "narrow": 0.03, "column_in": 0.03, "column_out": 0.03, "hidden": 0.06}


@dataclass(slots=True)
class Tally:
    games: int = 0
    wins: int = 0
    moves_in_wins: int = 0
    examples: int = 0
    squared_error: float = 0.0


def first_weights(seed: int) -> Weights:
    random = np.random.default_rng(seed)
    network = allocate(Network)
    for name, spread in _FIRST_SPREADS.items():
        units = network[name]["units"]
        units[:] = random.uniform(-spread, spread, units.shape)
    outputs = network["phases"]["outputs"]["hidden"]["units"]
    outputs[:] = random.uniform(-0.03, 0.03, outputs.shape[-1])
    network["phases"]["output_biases"][..., :OUTPUTS] = -2
    return np.array(network.view(np.float32))


class Trainer:
    """Adam moves `learned`; games are played by `averaged`, its running mean, which is steadier and stronger."""

    def __init__(self, stage: Stage, weights: Weights, seed: int) -> None:
        self.stage, self.seed = stage, seed
        self._playing, self._learning, self._learner = allocate(Space), allocate(Space), allocate(Learner)
        self._game, self._table = allocate(Game), allocate(Table)
        self._examples = allocate(Example, stage.window)
        for memory in (self._playing, self._learning):
            memory["suits"], memory["mixed_groups"] = stage.mode.suits, stage.mode.variant.moves_mixed_groups
        self._playing["move_price"], self._playing["ends_per_aim"] = MOVE_PRICE, 2
        self._playing["discount"], self._game["budget"] = stage.discount, stage.budget
        self._game["explores_in"], self._game["window"] = stage.explores_in, stage.window

        self.averaged, self.learned = (
            bytes_of(each, "network").view(np.float32) for each in (self._playing, self._learning)
        )
        self.averaged[:] = self.learned[:] = weights
        self._momentum, self._scale = np.zeros_like(weights), np.zeros_like(weights)
        self._counts = np.zeros(2, np.int64)
        rate_factors = allocate(Network)
        rate_factors.view(np.float32)[:] = 1
        rate_factors["wide"]["units"] = WIDE_RATE_FACTOR
        self._rate_factors = rate_factors.view(np.float32)

    @property
    def games(self) -> int:
        return int(self._counts[_GAMES])

    def state(self) -> dict[str, Any]:
        """Live views of all that training goes on from: save them, or write saved ones into them."""
        return {
            "averaged": self.averaged,
            "learned": self.learned,
            "momentum": self._momentum,
            "scale": self._scale,
            "counts": self._counts,
            "game": self._game.view(np.uint8),
            "examples": self._examples.view(np.uint8),
        }

    def train_round(self, tally: Tally) -> None:
        random = np.random.default_rng([self.seed, self.games])
        before = int(self._game["example_count"][0])
        self._playing["column_count"] = 0  # They were embedded with older weights.
        self._game["trace_decay"] = self.stage.trace_decay_after(self.games)
        for _ in range(GAMES_PER_ROUND):
            self._playing["random"] = random.integers(1 << 63)
            self._playing["deal_on_empty"] = random.integers(RELAXED_ONE_IN) == 0
            play_game(self._playing, self._game, self._table, self._examples)
            won = bool(self._game["won"][0])
            tally.games += 1
            tally.wins += won
            tally.moves_in_wins += won * int(self._game["moves"][0])
        self._counts[_GAMES] += GAMES_PER_ROUND

        made = int(self._game["example_count"][0])
        if made < self.stage.window // 8:
            return
        for _ in range(made * self.stage.reuse // BATCH - before * self.stage.reuse // BATCH):
            chosen: Any = random.integers(min(made, self.stage.window), size=BATCH)
            tally.squared_error += add_gradient(self._learning, self._learner, self._examples, chosen)
            tally.examples += BATCH
            self._step()

    def _step(self) -> None:
        self._counts[_STEPS] += 1
        steps, gradient = int(self._counts[_STEPS]), bytes_of(self._learner, "gradient").view(np.float32)
        rate = self.stage.rate_after(self.games) * min(1, steps / 100)
        self._momentum *= MOMENTUM
        self._momentum += gradient
        gradient *= gradient
        self._scale *= SCALE_MEMORY
        self._scale += gradient
        change = np.sqrt(self._scale, out=gradient)
        change += self.stage.damping
        np.divide(self._momentum, change, out=change)
        change *= rate * (1 - MOMENTUM) * ((1 - SCALE_MEMORY**steps) / (1 - SCALE_MEMORY)) ** 0.5
        change *= self._rate_factors
        self._wake_idle_units(rate)
        self.learned *= 1 - rate * self.stage.weight_decay
        self.learned -= change
        np.subtract(self.learned, self.averaged, out=change)
        change *= self.stage.averaging
        self.averaged += change
        gradient[:] = 0

    def _wake_idle_units(self, rate: float) -> None:
        """A unit that is never active gets no gradient. Raise it through the stock's rows, which act as its bias."""
        rows, times_active = self._learning["network"]["wide"]["units"][0], self._learner["times_active"][0]
        rows[STOCK:REMOVED] += 8 * rate * (times_active[: rows.shape[1]] < IDLE_SHARE * BATCH)
        times_active[:] = 0
