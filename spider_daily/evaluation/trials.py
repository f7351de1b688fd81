"""What a strategy is tried on, whole deals or puzzles, and playing one of them."""

import random
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from spider_daily.evaluation.faults import FAULTS, Raised, describe
from spider_daily.evaluation.outcomes import Outcome, deal
from spider_daily.game import Strategy, View, run_strategy
from spider_daily.rules.actions import Action
from spider_daily.rules.modes import Mode


class Trial(Protocol):
    @property
    def unit(self) -> str:
        """What one of them is called."""

    @property
    def slug(self) -> str:
        """The set's name in a file's name."""

    def play(self, strategy: Strategy, seed: str, note: Callable[[Action], None]) -> None:
        """Calls `note` with each action as it is played. A strategy's fault is raised."""

    def outcome(self, seed: str, actions: Sequence[Action], seconds: float) -> Outcome:
        """It follows from the actions alone, so that a game whose process was stopped has one too."""


@dataclass(frozen=True, slots=True)
class Deals:
    mode: Mode
    unit = "deal"

    @property
    def slug(self) -> str:
        return self.mode.slug

    def play(self, strategy: Strategy, seed: str, note: Callable[[Action], None]) -> None:
        game = deal(self.mode, seed)

        def play(action: Action) -> View:
            game.play(action)
            note(action)
            return game.view

        run_strategy(strategy, game.view, play)

    def outcome(self, seed: str, actions: Sequence[Action], seconds: float) -> Outcome:
        game = deal(self.mode, seed)
        for action in actions:
            game.play(action)
        return Outcome.of(game, seconds)


def play_one(
    strategy: Strategy, trial: Trial, seed: str, share: Callable[[Action], None] = lambda _: None
) -> Outcome:
    """`share` is told of each action as it is played."""
    actions: list[Action] = []

    def note(action: Action) -> None:
        actions.append(action)
        share(action)

    # Seeded for each deal, so that a run can be repeated, whichever process gets which deal.
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(zlib.crc32(seed.encode()))
    started = time.process_time()
    try:
        trial.play(strategy, seed, note)
    except FAULTS as fault:
        outcome = trial.outcome(seed, actions, time.process_time() - started)
        traceback = fault.traceback if isinstance(fault, Raised) else None
        return replace(outcome, fault=describe(fault), traceback=traceback)
    return trial.outcome(seed, actions, time.process_time() - started)
