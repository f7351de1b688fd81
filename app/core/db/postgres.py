"""Transactions on PostgreSQL, which can be cut off when it has stopped answering. Its driver would wait for ever."""

import asyncio
import math
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from sqlalchemy import Connection, Engine

from app.core.db import failures
from app.core.db.connections import transaction_on

T = TypeVar("T")

# PostgreSQL disconnects a writer that is silent for this long in a transaction, which frees its locks.
STALLED_SECONDS = 2.0
_ATTEMPTS = 2
# A reader who leaves should not cost a healthy connection.
_LAST_CHANCE_SECONDS = 0.2


class Transactions:
    """Runs them on some threads, and tells a database that has stopped answering from one with a long queue."""

    def __init__(self, engine: Engine, threads: ThreadPoolExecutor) -> None:
        self._engine, self._threads = engine, threads
        self._answered_at = 0.0

    async def run(self, work: Callable[[Connection], T], *, writing: bool, patience: float | None) -> T:
        """Raises `TimeoutError` after `patience`, which starts again with each answer to one ahead in the queue.

        If it is given up and does not end soon, its connection is cut, which frees its thread.
        """
        call, loop = _Call(self._engine, work, writing), asyncio.get_running_loop()
        asked_at, began_at = time.monotonic(), math.inf

        def run_and_note() -> T:
            nonlocal began_at
            began_at = time.monotonic()
            result = call.run()
            self._answered_at = time.monotonic()
            return result

        running, seconds_left = loop.run_in_executor(self._threads, run_and_note), patience
        try:
            while not (await asyncio.wait([running], timeout=seconds_left))[0]:
                waiting_since = max(asked_at, min(self._answered_at, began_at))
                seconds_left = waiting_since + (patience or 0) - time.monotonic()
                if seconds_left <= 0:
                    raise TimeoutError
            return running.result()
        finally:
            if running.cancel():
                loop.call_later(_LAST_CHANCE_SECONDS, call.abandon)


class _Call(Generic[T]):
    def __init__(self, engine: Engine, work: Callable[[Connection], T], writing: bool) -> None:
        self._engine, self._work, self._writing = engine, work, writing
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._abandoned = False

    def run(self, attempts: int = _ATTEMPTS) -> T:
        safe_to_repeat = True
        try:
            with (
                self._connection() as connection,
                transaction_on(connection, writing=self._writing, idle_seconds=STALLED_SECONDS),
            ):
                result = self._work(connection)
                # A commit that fails may still have happened, so it is never tried again.
                safe_to_repeat = False
            return result
        except Exception as error:
            if attempts == 1 or self._abandoned or not safe_to_repeat or not failures.may_pass_at_once(error):
                raise
        return self.run(attempts - 1)

    def abandon(self) -> None:
        with self._lock, suppress(OSError):
            self._abandoned = True
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with (
            self._engine.connect() as connection,
            # A duplicate, as the driver may close its own, and the number then go to another file.
            socket.socket(fileno=socket.dup(connection.connection.fileno())) as duplicate,
        ):
            with self._lock:
                if self._abandoned:
                    raise TimeoutError
                self._socket = duplicate
            try:
                yield connection
            finally:
                with self._lock:
                    self._socket = None
                if self._abandoned:
                    connection.invalidate()
