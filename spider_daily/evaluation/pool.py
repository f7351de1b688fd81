"""Playing many deals at once, and going on when a strategy hangs or takes its process down.

The standard pools can do neither, and one that can would lose the moves of the game that it stops.
"""

import multiprocessing
import os
import time
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait

from spider_daily.evaluation.loading import Unloadable
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.evaluation.trials import Trial
from spider_daily.evaluation.worker import SharedActions, work
from spider_daily.rules.actions import parse_action

_WATCH_SECONDS = 0.1
# One thread a process, and sets in the same order in every run.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def set_worker_environment() -> None:
    """For the processes that are started from now on. A variable that the user has set stays."""
    for variable, value in _ENVIRONMENT.items():
        os.environ.setdefault(variable, value)


def check_loads(name: str, trial: Trial) -> None:
    """Raises `Unloadable` if the strategy cannot be imported."""
    worker = _Worker(name, trial)
    try:
        wait([worker.pipe])
        worker.check(0)
    finally:
        worker.stop()


def play_deals(
    name: str, trial: Trial, seeds: Sequence[str], jobs: int, seconds: float
) -> Generator[Outcome, None, None]:
    """Each deal's outcome, in the order in which they end. A deal is lost when an action takes more than `seconds`."""
    set_worker_environment()
    waiting = deque(seeds)
    workers: list[_Worker] = []
    try:
        while waiting or any(worker.seed for worker in workers):
            idle = sum(not worker.seed for worker in workers)
            workers += [_Worker(name, trial) for _ in range(min(jobs - len(workers), len(waiting) - idle))]
            wait([worker.pipe for worker in workers], _WATCH_SECONDS)
            for worker in list(workers):
                outcome = worker.check(seconds)
                if worker.pipe.closed:
                    workers.remove(worker)
                elif worker.ready and not worker.seed and waiting:
                    worker.begin(waiting.popleft())
                if outcome:
                    yield outcome
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, name: str, trial: Trial) -> None:
        self._name, self._trial, self._actions = name, trial, SharedActions()
        self.ready, self.seed = False, ""
        # Spawn on every system, so that the strategy inherits none of the command's modules or state.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=work, args=(name, trial, far_end, self._actions))
        self._process.start()
        far_end.close()

    def begin(self, seed: str) -> None:
        self._actions.clear()
        self.seed, self._length = seed, 0
        self._begun = self._moved = time.monotonic()
        # If it has just died, `check` finds that.
        with suppress(OSError):
            self.pipe.send(seed)

    def check(self, seconds: float) -> Outcome | None:
        if self.pipe.poll():
            return self._receive()
        if self.seed and len(self._actions) != self._length:
            self._length, self._moved = len(self._actions), time.monotonic()
        elif self.seed and time.monotonic() - self._moved > seconds:
            self.stop()
            return self._cut_short(f"hung: it gave no action in {seconds:g} s (see --seconds)")
        return None

    def stop(self) -> None:
        self.pipe.close()
        if self.ready and not self.seed:
            self._process.join(1)
        self._process.kill()
        self._process.join()

    def _receive(self) -> Outcome | None:
        try:
            message: Outcome | Unloadable | None = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            self.stop()
            ending = f"its process ended with code {self._process.exitcode}"
            if not self.ready:
                raise Unloadable(f"importing {self._name} failed: {ending}") from None
            return self._cut_short(f"crashed: {ending}") if self.seed else None
        if isinstance(message, Unloadable):
            raise message
        self.ready, self.seed = True, ""
        return message

    def _cut_short(self, fault: str) -> Outcome:
        actions = list(map(parse_action, self._actions.read()))
        outcome = self._trial.outcome(self.seed, actions, time.monotonic() - self._begun)
        return outcome if outcome.won else replace(outcome, fault=fault)
