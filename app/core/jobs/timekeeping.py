"""Noting in the database how far time has come, so that no restart and no other server takes it back.

It is noted while anything is being written or a contest is about to end, so an idle site leaves its disk alone.
"""

import asyncio
from contextlib import suppress
from functools import partial

import structlog
from sqlalchemy import Connection, delete, select

from app.core.clock import SECOND, Millis, SteadyClock
from app.core.db import tables
from app.core.db.database import Database
from app.core.db.statements import upsert
from app.core.errors import Unavailable
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import due_kinds

_EVERY = SECOND
# How far a worker that was killed may have got past its last note.
_UNNOTED = 2 * _EVERY
_WORTH_A_WARNING = 10 * SECOND
_REACHED = select(tables.clock.c.reached)
log = structlog.get_logger()


async def catch_up(db: Database, clock: SteadyClock) -> None:
    """Before serving. It waits out what went unnoted: a leap instead would add up over many starts."""
    while True:
        try:
            reached = await db.read(lambda connection: connection.scalar(_REACHED)) or 0
            break
        except Unavailable:
            await asyncio.sleep(1)
    clock.reach(reached)
    await asyncio.sleep(max(0, reached + _UNNOTED - clock()) / SECOND)
    await _note_now(db, clock)


async def keep_time(db: Database, clock: SteadyClock) -> None:
    """Runs until cancelled, through any outage."""
    writes_noted, was_ahead = db.writes, False
    while True:
        if (is_ahead := clock.ahead > _WORTH_A_WARNING) and not was_ahead:
            log.warning("the system clock is behind the site's time", seconds=clock.ahead // SECOND)
        was_ahead = is_ahead
        await asyncio.sleep(_EVERY / SECOND)
        with suppress(Unavailable):
            reached, contest_is_ending = await db.read(partial(_look, now=clock()))
            clock.reach(reached)
            if contest_is_ending or db.writes != writes_noted:
                writes_noted = db.writes + 1
                await _note_now(db, clock)


def note(connection: Connection, now: Millis) -> None:
    """Also for a transaction that ends a contest before its time."""
    later = tables.clock.c.reached < now
    connection.execute(
        upsert(connection, tables.clock)
        .values(name="site", reached=now)
        .on_conflict_do_update(index_elements=["name"], set_={"reached": now}, where=later)
    )


def forget(connection: Connection) -> Millis | None:
    """The time that had been reached."""
    reached: Millis | None = connection.scalar(delete(tables.clock).returning(tables.clock.c.reached))
    return reached


def _look(connection: Connection, now: Millis) -> tuple[Millis, bool]:
    return connection.scalar(_REACHED) or 0, bool(due_kinds(connection, [JobKind.SETTLE], now + _UNNOTED))


async def _note_now(db: Database, clock: SteadyClock) -> None:
    with suppress(Unavailable):
        await db.write(lambda connection: note(connection, clock()), brief=True)
