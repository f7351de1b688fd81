"""Transactions on PostgreSQL, which can be cut off when it has stopped answering. Its driver would wait for ever."""

import asyncio
import socket
import threading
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


async def transact(
    engine: Engine, threads: ThreadPoolExecutor, work: Callable[[Connection], T], *, writing: bool
) -> T:
    """If it is cancelled and does not end soon, its connection is cut, which frees its thread."""
    call, loop = _Call(engine, work, writing), asyncio.get_running_loop()
    try:
        return await loop.run_in_executor(threads, call.run)
    except asyncio.CancelledError:
        loop.call_later(_LAST_CHANCE_SECONDS, call.abandon)
        raise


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
