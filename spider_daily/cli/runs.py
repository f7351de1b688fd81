"""Running a strategy for a command, with a progress bar and its faults as they happen."""

import math
import os
import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass

from tqdm import tqdm

from spider_daily.cli.terminal import plain
from spider_daily.evaluation.faults import guarded
from spider_daily.evaluation.loading import LEVELS, load
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.evaluation.pool import play_deals, set_worker_environment
from spider_daily.evaluation.reporting import Run
from spider_daily.evaluation.trials import Trial, play_one


def restart_as_a_worker() -> None:
    """Start the command again, in the same process, with a worker's environment.

    Python fixes the order of its sets as it starts. Without this, a strategy that goes through a set would play
    another game under `--debug` than the one to be debugged. Windows cannot replace a process, and a debugger that
    is already attached would be lost.
    """
    if "PYTHONHASHSEED" not in os.environ and os.name == "posix" and not sys.gettrace():
        set_worker_environment()
        os.execv(sys.executable, sys.orig_argv)


@dataclass(frozen=True, slots=True)
class Evaluation:
    trial: Trial
    seeds: Sequence[str]
    jobs: int
    seconds: float
    debug: bool = False
    """Play in this process, with no time limit."""

    def run(
        self,
        name: str,
        keep: Callable[[Outcome], None] = lambda _: None,
        known: Mapping[str, Outcome] | None = None,
    ) -> Run:
        """Plays the seeds that are not `known`, and hands each new outcome to `keep`."""
        outcomes = dict(known or {})
        missing = [seed for seed in self.seeds if seed not in outcomes]
        played, wins, traced = self._play(name, missing), 0, False
        # With `disable=None`, the bar shows only on a terminal.
        title, hidden = Run(name, ()).title, self.debug or None
        bar = tqdm(played, title, len(missing), leave=False, unit=self.trial.unit, disable=hidden)
        with closing(played), bar:
            for outcome in bar:
                keep(outcome)
                outcomes[outcome.seed] = outcome
                wins += outcome.won
                bar.set_postfix(won=wins, refresh=False)
                if outcome.fault:
                    tqdm.write(plain(f"{name} lost {outcome.seed}, {outcome.fault}"), sys.stderr)
                if outcome.traceback and not traced:
                    tqdm.write(plain(outcome.traceback), sys.stderr)
                    traced = True
        return Run(name, [outcomes[seed] for seed in self.seeds])

    def _play(self, name: str, seeds: Sequence[str]) -> Generator[Outcome, None, None]:
        if not self.debug:
            seconds = math.inf if name in LEVELS else self.seconds
            yield from play_deals(name, self.trial, seeds, self.jobs, seconds)
            return
        # A strategy's prints must not mix with results that a program reads. The debugger edits lines only on stdout.
        with redirect_stdout(sys.stdout if sys.stdout.isatty() else sys.stderr):
            strategy = guarded(load(name))
            for seed in seeds:
                yield play_one(strategy, self.trial, seed)
