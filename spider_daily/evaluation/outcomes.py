"""The deals that strategies are scored on, and how one of them went."""

from dataclasses import dataclass
from typing import Self

from spider_daily.game import Game
from spider_daily.rules.actions import Command
from spider_daily.rules.modes import Mode

# Published, so never changed.
SEEDS = tuple(f"benchmark-{number}" for number in range(1000))


def deal(mode: Mode, seed: str) -> Game:
    return Game(seed=seed, variant=mode.variant.id, suits=mode.suits, **mode.options)


@dataclass(frozen=True, slots=True)
class Outcome:
    """For a puzzle, `seed` is its id and `won` says that its goal was reached."""

    seed: str
    won: bool
    runs: int
    hidden: int
    moves: int
    undos: int
    seconds: float
    """CPU time; for a strategy that had to be stopped, time on the clock."""
    fault: str | None = None
    """Its kind, a colon, and what happened."""
    traceback: str | None = None
    record: str | None = None

    @classmethod
    def of(cls, game: Game, seconds: float) -> Self:
        counts = len(game.completed), game.hidden, game.moves, game.history.count(Command.UNDO)
        return cls(str(game.seed), game.won, *counts, seconds, record=game.to_record())
