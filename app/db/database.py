"""The one way into the database from a request: `await db.read(work)` and `await db.write(work)`."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import structlog
from sqlalchemy import URL, Connection

from app.db import failures
from app.db.batching import BatchWriter
from app.db.engine import POOL_SIZE, open_engine, transaction
from app.db.urls import sqlite_file
from app.errors import Unavailable

T = TypeVar("T")
Work = Callable[[Connection], T]

_ATTEMPTS = 2
log = structlog.get_logger()


class Database:
    """`work` runs in one transaction. It may run again, so it only touches the database."""

    def __init__(self, url: URL) -> None:
        self.engine = open_engine(url)
        # No more threads than connections, so neither can wait for the other.
        self._threads = ThreadPoolExecutor(POOL_SIZE, thread_name_prefix="database")
        self._writer = BatchWriter(self.engine) if sqlite_file(url) else None

    async def read(self, work: Work[T]) -> T:
        return await _reporting_outages(self._on_a_thread(work, writing=False))

    async def write(self, work: Work[T], *, brief: bool = False) -> T:
        """Returns once committed. If `work` raises, nothing that it wrote is kept.

        `brief` promises a few statements by key, which may then run on the event loop.
        """
        pending = (
            self._writer.submit(work, brief=brief) if self._writer else self._on_a_thread(work, writing=True)
        )
        return await _reporting_outages(pending)

    async def close(self) -> None:
        if self._writer:
            await self._writer.close()
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _on_a_thread(self, work: Work[T], *, writing: bool) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, self._transact, work, writing)

    def _transact(self, work: Work[T], writing: bool, attempts: int = _ATTEMPTS) -> T:
        safe_to_repeat = True
        try:
            with transaction(self.engine, writing=writing) as connection:
                result = work(connection)
                # A commit that fails may still have happened, so it is never tried again.
                safe_to_repeat = False
            return result
        except Exception as error:
            if attempts > 1 and safe_to_repeat and failures.may_pass_at_once(error):
                return self._transact(work, writing, attempts - 1)
            raise


async def _reporting_outages(pending: Awaitable[T]) -> T:
    try:
        return await pending
    except Exception as error:
        if not failures.is_outage(error):
            raise
        log.error("database unavailable", cause=failures.summary(error))
        raise Unavailable(retry_after=2) from None
