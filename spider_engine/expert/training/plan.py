"""What is trained, in which order, and for how long.

The shipped weights went through these stages with seed 1, but the forecast's outputs were added only after
`spider-4-settle` and `spider-2`. Training now learns all outputs from the start, so its weights differ.

More games alone are unlikely to help. With training's small search, four-suit play levels off at about 45% of
games won, whether after 58,000 games or 80,000. The last 24,000 two-suit games saved four moves a win and won no more.
The cost of a move has to be learned, through `discount`: charged in the search alone, it saves few moves and
loses games.
"""

from dataclasses import dataclass, replace
from typing import Any

from spider_daily.rules.modes import BLACK_WIDOW, SPIDER, Mode

GAMES_PER_ROUND = 8
"""Played with the same weights, between gradient steps."""
LONG_TRACE = 0.95


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    mode: Mode
    after: str | None
    """The stage whose weights it starts from."""
    games: int
    budget: int
    first_rate: float
    last_rate: float
    window: int = 100_000
    """How many of the latest examples are learned from. A game gives about 90."""
    averaging: float = 0.01
    trace_decay: float = 0.5
    long_trace_games: int = 0
    """Over so many games the trace decay falls from `LONG_TRACE`, which soon carries a new discount to the opening."""
    discount: float = 0.0002
    reuse: int = 3
    damping: float = 3.0
    """Adam's epsilon. A large one keeps the weights of rare features from overfitting their few examples."""
    weight_decay: float = 0.05
    explores_in: int = 40
    hinted_games: int = 60
    graded_deals: int = 60
    """The games, half under each rule for deals, and the deals that its calibration is fitted to."""

    def rate_after(self, games: int) -> float:
        return self.first_rate + (self.last_rate - self.first_rate) * min(1, games / self.games)

    def trace_decay_after(self, games: int) -> float:
        if games >= self.long_trace_games:
            return self.trace_decay
        return LONG_TRACE + (self.trace_decay - LONG_TRACE) * games / self.long_trace_games

    def scaled(self, share: float) -> "Stage":
        games = GAMES_PER_ROUND * max(1, round(self.games * share / GAMES_PER_ROUND))
        hinted, graded = (max(2, round(count * share)) for count in (self.hinted_games, self.graded_deals))
        window = min(self.window, max(2000, round(self.window * share)))
        scaled = replace(
            self, games=games, window=window, long_trace_games=round(self.long_trace_games * share)
        )
        return replace(scaled, hinted_games=hinted, graded_deals=graded)


# A new network wins too few four-suit games to learn from, so it starts on two, and learns eagerly at first.
_EAGER: dict[str, Any] = {"trace_decay": 0.6, "reuse": 4, "damping": 0.01, "weight_decay": 0.02}
_TWO, _FOUR = Mode(SPIDER, 2), Mode(SPIDER, 4)
PLAN = (
    Stage("first-steps", _TWO, None, 5_000, 30, 1.2e-3, 1e-3, 40_000, 0.05, **_EAGER),
    Stage("spider-4", _FOUR, "first-steps", 14_000, 70, 1e-3, 8.68e-4, 200_000, 0.005, **_EAGER),
    Stage("spider-4-polish", _FOUR, "spider-4", 12_000, 50, 2e-3, 1.63e-3, 250_000, 0.003),
    Stage("spider-4-finish", _FOUR, "spider-4-polish", 30_000, 50, 1.6e-3, 7e-4, 300_000, 0.003),
    Stage("spider-4-settle", _FOUR, "spider-4-finish", 24_000, 50, 7e-4, 1e-5, 400_000, 0.002),
    Stage("spider-2", _TWO, "spider-4-finish", 8_000, 30, 1.5e-3, 2e-5, 150_000),
    # So far a move has cost next to nothing. These stages learn to win in few moves, as leaderboards ask.
    Stage(
        "spider-4-rank",
        _FOUR,
        "spider-4-settle",
        6_000,
        50,
        7e-4,
        3.6e-4,
        250_000,
        0.004,
        long_trace_games=2_000,
        discount=0.0015,
    ),
    Stage(
        "spider-4-rank-settle",
        _FOUR,
        "spider-4-rank",
        8_000,
        40,
        1.2e-3,
        2e-5,
        150_000,
        0.005,
        long_trace_games=1_000,
        discount=0.003,
        hinted_games=400,
        graded_deals=75,
    ),
    Stage(
        "spider-2-rank",
        _TWO,
        "spider-2",
        7_000,
        30,
        1.5e-3,
        2e-5,
        long_trace_games=2_500,
        discount=0.004,
    ),
    Stage(
        "spider-2-rank-settle",
        _TWO,
        "spider-2-rank",
        24_000,
        30,
        1.2e-3,
        2e-5,
        250_000,
        0.004,
        discount=0.004,
        hinted_games=200,
        graded_deals=120,
    ),
    Stage(
        "spider-1",
        Mode(SPIDER, 1),
        "spider-2-rank",
        2_400,
        15,
        1.5e-3,
        2e-5,
        60_000,
        long_trace_games=600,
        discount=0.004,
        hinted_games=150,
    ),
    Stage(
        "black-widow-4",
        Mode(BLACK_WIDOW, 4),
        "spider-4-rank-settle",
        4_000,
        25,
        1.5e-3,
        2e-5,
        80_000,
        long_trace_games=800,
        discount=0.004,
    ),
    Stage(
        "black-widow-4-settle",
        Mode(BLACK_WIDOW, 4),
        "black-widow-4",
        6_000,
        25,
        1.3e-3,
        2e-5,
        120_000,
        0.008,
        long_trace_games=800,
        discount=0.006,
        hinted_games=160,
    ),
    Stage(
        "black-widow-2",
        Mode(BLACK_WIDOW, 2),
        "spider-2-rank",
        2_000,
        20,
        1.5e-3,
        2e-5,
        60_000,
        long_trace_games=500,
        hinted_games=100,
        discount=0.004,
    ),
)
LAST_STAGES = {stage.mode: stage.name for stage in PLAN}
"""The stage that makes each mode's weights."""
