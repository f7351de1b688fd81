"""One child process, and the pipes to it.

It uses `subprocess` and threads, not the event loop's own support: that depends on the loop and its thread,
and uvloop's would hand the server's listening socket down to the child.
"""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import IO, TypeVar, cast

T = TypeVar("T")


class ChildGone(Exception):
    """The child ended before it had answered."""


class Child:
    def __init__(self) -> None:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(sys.path),
            # NumPy would start a thread for each core.
            "OPENBLAS_NUM_THREADS": "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "spider_engine.process.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            # Out of the reach of the terminal's Ctrl-C from its first instant.
            process_group=0,
        )
        self._input = cast("IO[bytes]", self._process.stdin)
        self._output = cast("IO[bytes]", self._process.stdout)
        self._writing = threading.Lock()
        self.pid = self._process.pid
        self.exit_code = _in_thread(self._process.wait)

    async def receive(self) -> object:
        return await _in_thread(self._read)

    async def send(self, request: object) -> None:
        await _in_thread(lambda: self._write(request))

    async def end(self) -> None:
        self._process.kill()
        await asyncio.shield(self.exit_code)
        for pipe in (self._input, self._output):
            with contextlib.suppress(OSError):
                pipe.close()

    def _write(self, request: object) -> None:
        message = pickle.dumps(request)
        try:
            with self._writing:
                self._input.write(message)
                self._input.flush()
        except (OSError, ValueError):
            raise ChildGone from None

    def _read(self) -> object:
        try:
            return pickle.load(self._output)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise ChildGone from None


def _in_thread(function: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike an executor's threads, this one never keeps the interpreter from exiting."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(function())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, name="engine-pipe", daemon=True).start()
    return asyncio.wrap_future(result)
