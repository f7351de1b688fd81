"""The batching writer. Writes that arrive during a commit share the next transaction, and so one sync to disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")
BatchWork: TypeAlias = Callable[[Connection, list[Item]], Sequence[Result | Exception]]
"""Gives each item's result or error, in order. If it stops early, the other items go into a later batch."""

MAX_BATCH = 32


class _Write(NamedTuple):
    item: Any
    answer: asyncio.Future[Any]


class BatchWriter:
    def __init__(self, commit: Callable[[BatchWork[Any, Any], list[Any]], Awaitable[Sequence[Any]]]) -> None:
        """`commit` runs a work on its items in one transaction."""
        self._commit = commit
        self._queues: dict[BatchWork[Any, Any], list[_Write]] = {}
        self._writing: asyncio.Task[None] | None = None

    def submit(self, work: BatchWork[Item, Result], item: Item) -> asyncio.Future[Result]:
        """Items that are given the same `work` are batched together. None is answered before its commit."""
        loop = asyncio.get_running_loop()
        write = _Write(item, loop.create_future())
        self._queues.setdefault(work, []).append(write)
        if not self._writing or self._writing.done():
            self._writing = loop.create_task(self._write_all())
        return write.answer

    async def close(self) -> None:
        if self._writing:
            await self._writing

    async def _write_all(self) -> None:
        while self._queues:
            work = next(iter(self._queues))
            waiting = [write for write in self._queues.pop(work) if not write.answer.cancelled()]
            answered = await self._write_batch(work, waiting) if waiting else 0
            # The rest go behind the other queues, so that a flood of one kind of write starves no other.
            if rest := waiting[answered:] + self._queues.pop(work, []):
                self._queues[work] = rest

    async def _write_batch(self, work: BatchWork[Any, Any], waiting: list[_Write]) -> int:
        """Returns how many were answered."""
        items = [write.item for write in waiting[:MAX_BATCH]]
        try:
            outcomes = await self._commit(work, items)
        except Exception as error:
            # All who wait are refused now, or each batch of them would wait out the same outage.
            outcomes = [error] * len(waiting)
        for (_, answer), outcome in zip(waiting, outcomes, strict=False):
            if answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)
        return len(outcomes)
