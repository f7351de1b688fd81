"""The times at which the site has run. They tell a clock that has been corrected from one that is now wrong.

A clock that was ahead comes back to a time that the site skipped. One that falls behind, as on a computer that
starts with a flat battery, shows a time that the site has already had, or one before it ever ran.
"""

from functools import partial

from sqlalchemy import Connection, delete, exists, func, select, update

from app.core.clock import DAY, HOUR, SECOND, Millis
from app.core.db.statements import upsert
from app.core.db.tables import uptime
from app.core.services import Services

NOTE_EVERY = 30 * SECOND
# Servers that share a database may disagree about the time by this much.
CLOCK_SKEW = 10 * SECOND
# A clock was ahead for a day at most, or jumped about for an hour. Anything longer is taken for real play.
_LONGEST_MISTAKE, _LONGEST_JUMPING = DAY, HOUR


async def note_uptime(services: Services, _key: str) -> Millis:
    """A recurring job."""
    now = services.clock()
    await services.db.write(partial(_note, now=now))
    return now + NOTE_EVERY


def has_run_after(connection: Connection, now: Millis) -> bool:
    return bool(connection.scalar(select(exists().where(uptime.c.until > now + CLOCK_SKEW))))


def ran_ahead_until(connection: Connection, now: Millis) -> Millis | None:
    """The latest time that the clock may have shown, if it was ahead and has been corrected to `now`."""
    later = connection.execute(select(uptime).where(uptime.c.until > now + CLOCK_SKEW)).all()
    has_run_before = connection.scalar(select(exists().where(uptime.c.since <= now)))
    was_skipped = has_run_before and all(span.since > now for span in later)
    if not later or not was_skipped:
        return None
    first, last = min(span.since for span in later), max(span.until for span in later)
    is_brief = (
        last - first <= _LONGEST_MISTAKE or sum(span.until - span.since for span in later) <= _LONGEST_JUMPING
    )
    return int(last) + NOTE_EVERY if is_brief else None


def forget_after(connection: Connection, now: Millis) -> None:
    connection.execute(delete(uptime).where(uptime.c.since > now + CLOCK_SKEW))


def _note(connection: Connection, now: Millis) -> None:
    latest = connection.execute(
        select(uptime).where(uptime.c.since <= now).order_by(uptime.c.since.desc()).limit(1)
    ).first()
    if latest and now - latest.until <= 2 * NOTE_EVERY:
        connection.execute(
            update(uptime).where(uptime.c.since == latest.since, uptime.c.until < now).values(until=now)
        )
    # A time before the site's first is not noted, or the years in between would look skipped.
    elif latest or not connection.scalar(select(func.count()).select_from(uptime)):
        connection.execute(upsert(connection, uptime).on_conflict_do_nothing(), {"since": now, "until": now})
