"""Ending a worker: within seconds of being asked to, and when its supervisor is gone."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

GRACE_SECONDS = 3
# A thread that waits for a silent database or disk would keep the process alive. Commits are safe either way.
_LAST_SECONDS = GRACE_SECONDS + 1


def when_asked_to_stop(callback: Callable[[], None]) -> None:
    """uvicorn waits for open responses before it ends the lifespan, so streams must hear of the signal itself."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def chained(uvicorns: Callable[..., Any], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        loop.call_soon_threadsafe(_exit_at_the_latest)
        uvicorns(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(number)):
            signal.signal(number, partial(chained, handler))


def stop_with_supervisor() -> None:
    """A worker that outlived it would keep the port from a new server."""
    if not (supervisor := multiprocessing.parent_process()):
        return

    def watch() -> None:
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=watch, name="supervisor-watch", daemon=True).start()


def _exit_at_the_latest() -> None:
    timer = threading.Timer(_LAST_SECONDS, os._exit, [1])
    timer.daemon = True
    timer.start()
