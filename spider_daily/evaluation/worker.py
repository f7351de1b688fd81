"""A process that plays one strategy's games, a seed at a time."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray, RawValue

from spider_daily.evaluation.faults import guarded
from spider_daily.evaluation.loading import Unloadable, load
from spider_daily.evaluation.trials import Trial, play_one
from spider_daily.rules.actions import Action
from spider_daily.rules.history import MAX_ACTIONS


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


def work(name: str, trial: Trial, pipe: Connection, actions: SharedActions) -> None:
    """Sends None once it is ready, or else an `Unloadable`; then an `Outcome` for each seed that it is sent."""
    follow_parent()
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
            pipe.send(play_one(strategy, trial, pipe.recv(), actions.add))


def follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
