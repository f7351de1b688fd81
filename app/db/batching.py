"""SQLite's one writer: a thread that commits all waiting writes together, for the price of one sync."""

import asyncio
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Engine

from app.db.engine import transaction
from app.db.failures import is_outage

MAX_BATCH = 256


@dataclass(slots=True)
class _Write:
    work: Callable[[Connection], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class BatchWriter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._waiting: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="sqlite-writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Connection], Any]) -> asyncio.Future[Any]:
        write = _Write(work, self._loop.create_future())
        self._waiting.put(write)
        return write.answer

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _run(self) -> None:
        closing = False
        while not closing:
            taken = [self._waiting.get()]
            while len(taken) < MAX_BATCH and not self._waiting.empty():
                taken.append(self._waiting.get())
            batch = [write for write in taken if write]
            closing = len(batch) < len(taken)
            if batch:
                self._commit(batch)
                self._loop.call_soon_threadsafe(_answer, batch)

    def _commit(self, batch: list[_Write]) -> None:
        try:
            with transaction(self._engine, writing=True) as connection:
                for write in batch:
                    _attempt(connection, write)
        except Exception as error:
            # Refusals go too: they may rest on a neighbour's write that is now undone.
            for write in batch:
                write.error = error


def _attempt(connection: Connection, write: _Write) -> None:
    """A savepoint keeps one write's failure from undoing its neighbours."""
    cursor = connection.connection.cursor()
    cursor.execute("SAVEPOINT write")
    try:
        write.result = write.work(connection)
    except Exception as error:
        if is_outage(error):
            # SQLite may have rolled the whole transaction back.
            raise
        write.error = error
        cursor.execute("ROLLBACK TO write")
    cursor.execute("RELEASE write")


def _answer(batch: list[_Write]) -> None:
    for write in batch:
        if write.answer.cancelled():
            continue
        if write.error:
            write.answer.set_exception(write.error)
        else:
            write.answer.set_result(write.result)
