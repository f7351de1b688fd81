"""Doing one piece of work for all who have asked for it while the last round was under way."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Gatherer(Generic[Item, Result]):
    def __init__(
        self, do_all: Callable[[list[Item]], Awaitable[Sequence[Result]]], most_at_a_time: int
    ) -> None:
        self._most = most_at_a_time
        self._do_all = do_all
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._working: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        loop = asyncio.get_running_loop()
        self._waiting.append((item, answer := loop.create_future()))
        if not self._working or self._working.done():
            self._working = loop.create_task(self._work())
        return answer

    async def close(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])

    async def _work(self) -> None:
        while waiting := [(item, answer) for item, answer in self._waiting if not answer.cancelled()]:
            taken, self._waiting = waiting[: self._most], waiting[self._most :]
            try:
                results = await self._do_all([item for item, _ in taken])
                for (_, answer), result in zip(taken, results, strict=True):
                    if not answer.done():
                        answer.set_result(result)
            except Exception as error:
                for _, answer in taken:
                    if not answer.done():
                        answer.set_exception(error)
