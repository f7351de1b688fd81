"""A process that plays one strategy's games, a seed at a time."""

import ctypes
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
import zlib
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray, RawValue

from spider_daily.evaluation.faults import FAULTS, Raised, describe, guarded
from spider_daily.evaluation.loading import Unloadable, load
from spider_daily.evaluation.outcomes import Outcome, deal
from spider_daily.game import Strategy, View, run_strategy
from spider_daily.rules.actions import Action
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.modes import Mode


class SharedActions:
    """The actions of the game under way, in shared memory.

    The parent sees from them when a strategy hangs, and still has them if the process dies.
    """

    def __init__(self) -> None:
        self._text = RawArray(ctypes.c_ubyte, MAX_ACTIONS * len("0>1:13 "))
        self._length = RawValue(ctypes.c_int)

    def __len__(self) -> int:
        return self._length.value

    def clear(self) -> None:
        self._length.value = 0

    def add(self, action: Action) -> None:
        word, start = f"{action} ".encode(), len(self)
        self._text[start : start + len(word)] = list(word)
        self._length.value = start + len(word)

    def read(self) -> list[str]:
        return bytes(self._text)[: len(self)].decode().split()


def work(name: str, mode: Mode, pipe: Connection, actions: SharedActions) -> None:
    """Sends None once it is ready, or else an `Unloadable`; then an `Outcome` for each seed that it is sent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A strategy's prints must not mix with the results.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    try:
        strategy = guarded(load(name))
    except Unloadable as error:
        pipe.send(error)
        return
    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        while True:
            pipe.send(_play(strategy, mode, pipe.recv(), actions))


def _play(strategy: Strategy, mode: Mode, seed: str, actions: SharedActions) -> Outcome:
    game = deal(mode, seed)

    def play(action: Action) -> View:
        game.play(action)
        actions.add(action)
        return game.view

    # Seeded for each deal, so that a run can be repeated, whichever process gets which deal.
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(zlib.crc32(seed.encode()))
    started = time.process_time()
    try:
        run_strategy(strategy, game.view, play)
    except FAULTS as fault:
        traceback = fault.traceback if isinstance(fault, Raised) else None
        return Outcome.of(game, time.process_time() - started, describe(fault), traceback)
    return Outcome.of(game, time.process_time() - started)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
