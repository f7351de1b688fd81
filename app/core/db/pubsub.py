"""Publish and subscribe between all workers and commands. A topic is delivered when its transaction commits.

PostgreSQL has NOTIFY for this. On SQLite, each worker polls a table.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog
from sqlalchemy import Connection, func, select

from app.core.db import failures
from app.core.db.database import Database
from app.core.db.statements import upsert
from app.core.db.tables import topics
from app.core.errors import Unavailable

# Called with a topic, or with None when anything may have changed.
Subscriber = Callable[[str | None], None]

_CHANNEL = "spider_daily"
_POLL_SECONDS = 0.2
_RECONNECT_SECONDS = 1
_LATEST = select(func.coalesce(func.max(topics.c.number), 0))
log = structlog.get_logger()


def publish(connection: Connection, topic: str | None) -> None:
    """None says that anything may have changed."""
    topic = topic or ""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(_CHANNEL, topic)))
        return
    insert = upsert(connection, topics).values(topic=topic, number=_LATEST.scalar_subquery() + 1)
    connection.execute(
        insert.on_conflict_do_update(index_elements=["topic"], set_={"number": insert.excluded.number})
    )


async def subscribe(db: Database, subscriber: Subscriber) -> None:
    """Runs until cancelled, through any outage."""
    follow = _follow_notifications if db.engine.dialect.name == "postgresql" else _poll_table
    while True:
        with suppress(Unavailable):
            await follow(db, subscriber)
        await asyncio.sleep(_RECONNECT_SECONDS)


async def _poll_table(db: Database, subscriber: Subscriber) -> None:
    seen = await db.read(lambda connection: connection.execute(_LATEST).scalar_one())
    subscriber(None)
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        for topic, number in (await db.read(partial(_published_after, seen))).items():
            seen = max(seen, number)
            subscriber(topic or None)


def _published_after(number: int, connection: Connection) -> dict[str, int]:
    rows = connection.execute(select(topics).where(topics.c.number > number))
    return {row.topic: row.number for row in rows}


async def _follow_notifications(db: Database, subscriber: Subscriber) -> None:
    """On a thread, as psycopg's asynchronous connections refuse the event loop that Windows has."""
    loop, interrupted, unwanted = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def follow() -> None:
        # The loop may have been closed meanwhile.
        with suppress(RuntimeError):
            try:
                _receive(db, lambda topic: loop.call_soon_threadsafe(subscriber, topic), unwanted)
            finally:
                loop.call_soon_threadsafe(interrupted.set)

    threading.Thread(target=follow, name="database-subscribe", daemon=True).start()
    try:
        await interrupted.wait()
    finally:
        unwanted.set()


def _receive(db: Database, tell: Callable[[str | None], object], unwanted: threading.Event) -> None:
    import psycopg

    _, options = db.engine.dialect.create_connect_args(db.engine.url)
    try:
        with psycopg.connect(**options, autocommit=True) as connection:
            connection.execute(f"LISTEN {_CHANNEL}")
            tell(None)
            while not unwanted.is_set():
                for notification in connection.notifies(timeout=_POLL_SECONDS):
                    tell(notification.payload or None)
    except psycopg.Error as error:
        log.warning("live events interrupted", cause=failures.summary(error))
