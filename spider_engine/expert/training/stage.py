"""The settings of one stage of training."""

from dataclasses import dataclass, replace

from spider_daily.rules.modes import Mode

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
    """Of the search for each decision."""
    first_rate: float
    last_rate: float
    """The learning rate falls evenly from the first to the last."""
    window: int = 100_000
    """How many of the latest examples are learned from. A game gives about 90."""
    averaging: float = 0.01
    """How far the playing weights move towards the learned ones at each step."""
    trace_decay: float = 0.5
    long_trace_games: int = 0
    """Over so many games the trace decay falls from `LONG_TRACE`, which soon carries a new discount to the opening."""
    discount: float = 0.0002
    """The share of a table's value that each move costs."""
    reuse: int = 3
    """How many times an example is learned from, on average."""
    damping: float = 3.0
    """Adam's epsilon. A large one keeps the weights of rare features from overfitting their few examples."""
    weight_decay: float = 0.05
    explores_in: int = 40
    """One decision in this many plays a line other than the best."""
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
