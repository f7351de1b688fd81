"""The one way into the database from a request: `await db.read(work)` and `await db.write(work)`."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import structlog
from sqlalchemy import URL, Connection

from app.core.db import failures, postgres
from app.core.db.batching import BatchWork, BatchWriter
from app.core.db.connections import open_engine, transaction
from app.core.db.urls import sqlite_file
from app.core.errors import Unavailable
from spider_daily.messages import Message

T = TypeVar("T")
Item = TypeVar("Item")
Work = Callable[[Connection], T]

# For PostgreSQL to answer, either this transaction or one ahead of it. SQLite waits only for its lock.
ANSWER_SECONDS = 6.0
# With one for batches and one for long reads, these are the pool's connections, so no thread waits for one.
_READERS, _WRITERS = 4, 3
# No further write begins in a batch that has run this long, so a move waits for one long write at most.
_BATCH_SECONDS = 0.02
# On a full disk a small write can still succeed, so one success does not show that there is room.
DISK_FAULT_SECONDS = 5.0
log = structlog.get_logger()


class Database:
    """`work` runs in one transaction. It may run again, so it only touches the database."""

    def __init__(self, url: URL) -> None:
        self.engine = open_engine(url)
        self._is_sqlite = bool(sqlite_file(url))
        # Separate threads, so that writers who wait for a lock hold up no reader and no move.
        self._readers = ThreadPoolExecutor(_READERS, thread_name_prefix="database-read")
        self._long_reader = ThreadPoolExecutor(1, thread_name_prefix="database-long-read")
        self._writers = ThreadPoolExecutor(_WRITERS, thread_name_prefix="database-write")
        self._batch_thread = ThreadPoolExecutor(1, thread_name_prefix="database-batch")
        self._all_threads = self._readers, self._long_reader, self._writers, self._batch_thread
        self._on_postgres = {each: postgres.Transactions(self.engine, each) for each in self._all_threads}
        self._batches = BatchWriter(self._commit_batch)
        self._disk_fault: Message | None = None
        self._disk_fault_at = 0.0

    @property
    def disk_fault(self) -> Message | None:
        """Why the disk has just refused a write, if it has."""
        return self._disk_fault if time.monotonic() - self._disk_fault_at < DISK_FAULT_SECONDS else None

    async def read(self, work: Work[T]) -> T:
        return await self._transact(self._readers, work, writing=False)

    async def read_long(self, work: Work[T]) -> T:
        """For a read that may take minutes. These run one at a time, with no time limit."""
        return await self._transact(self._long_reader, work, writing=False, limited=False)

    async def write(self, work: Work[T]) -> T:
        """Returns once committed. If `work` raises, nothing that it wrote is kept."""
        if self._is_sqlite:
            # SQLite has one writer at a time, so all writes are batched.
            result: T = await self._batches.submit(_each_under_a_savepoint, work)
            return result
        return await self._transact(self._writers, work, writing=True)

    async def write_batched(self, work: BatchWork[Item, T], item: Item) -> T:
        """One `work` serves all the items that wait for it. It must be brief and wait for no lock."""
        return await self._batches.submit(work, item)

    async def close(self) -> None:
        await self._batches.close()
        for threads in self._all_threads:
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self.engine.dispose()

    async def _commit_batch(self, work: BatchWork[Item, T], items: list[Item]) -> Sequence[T | Exception]:
        if not self._is_sqlite or work is _each_under_a_savepoint:
            return await self._transact(
                self._batch_thread, lambda connection: work(connection, items), writing=True
            )
        # Brief work runs on the event loop, as on a thread SQLite would wait for Python's global lock at every
        # row. Only the waits for the file's lock and for the disk are on the thread.
        on_thread = partial(asyncio.get_running_loop().run_in_executor, self._batch_thread)
        with self._outages_as_unavailable(), ExitStack() as opened:
            connection = await on_thread(
                partial(opened.enter_context, transaction(self.engine, writing=True))
            )
            outcomes = work(connection, items)
            await on_thread(opened.close)
        return outcomes

    async def _transact(
        self, threads: ThreadPoolExecutor, work: Work[T], *, writing: bool, limited: bool = True
    ) -> T:
        with self._outages_as_unavailable():
            if self._is_sqlite:
                return await asyncio.get_running_loop().run_in_executor(
                    threads, self._on_sqlite, work, writing
                )
            patience = ANSWER_SECONDS if limited else None
            return await self._on_postgres[threads].run(work, writing=writing, patience=patience)

    @contextmanager
    def _outages_as_unavailable(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not failures.is_outage(error):
                raise
            log.error("database unavailable", cause=failures.summary(error) or "no answer in time")
            if fault := failures.disk_fault(error):
                self._disk_fault, self._disk_fault_at = fault, time.monotonic()
            raise Unavailable(fault, retry_after=2) from None

    def _on_sqlite(self, work: Work[T], writing: bool) -> T:
        with transaction(self.engine, writing=writing) as connection:
            return work(connection)


def _each_under_a_savepoint(connection: Connection, works: list[Work[Any]]) -> list[Any]:
    """A savepoint keeps one write's refusal from undoing its neighbours."""
    outcomes, ends_at = [], time.monotonic() + _BATCH_SECONDS
    for work in works:
        savepoint = connection.begin_nested()
        try:
            outcomes.append(work(connection))
            savepoint.commit()
        except Exception as error:
            if failures.is_outage(error):
                # SQLite may have rolled the whole transaction back.
                raise
            savepoint.rollback()
            outcomes.append(error)
        if time.monotonic() > ends_at:
            break
    return outcomes
