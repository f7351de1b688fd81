"""Reading the dailies: one day's four, or a month of them."""

from datetime import date
from itertools import groupby

from sqlalchemy import Connection, bindparam, func, select

from app.competition.contests.model import daily_id
from app.competition.contests.schemas import Archive, Daily
from app.competition.contests.service import OPENED, contest_views, stored_contests
from app.core import reasons
from app.core.clock import Millis
from app.core.db.tables import contests
from app.core.errors import NotFound, NotReady
from spider_daily.rules.modes import DAILY_MODES, MODES

# Of all modes, since one that has a daily no more is still in the archive.
_MODE_ORDER = list(MODES.values())
_BETWEEN = OPENED.where(contests.c.day.between(bindparam("first"), bindparam("last")))


def opened_dailies(
    connection: Connection, first: str, last: str, viewer_id: str | None, now: Millis
) -> list[Daily]:
    found = stored_contests(connection, _BETWEEN, first=first, last=last, now=now)
    found.sort(key=lambda contest: (contest.day, _MODE_ORDER.index(contest.mode)))
    views = contest_views(connection, found, viewer_id, now)
    return [
        Daily(date=day, contests=list(group)) for day, group in groupby(views, lambda view: view.day) if day
    ]


def dailies_so_far(connection: Connection, day: date, viewer_id: str | None, now: Millis) -> Daily:
    """Fewer than four while a new server still proves them."""
    found = opened_dailies(connection, day.isoformat(), day.isoformat(), viewer_id, now)
    return found[0] if found else Daily(date=day, contests=[])


def get_daily(connection: Connection, day: date, today: date, viewer_id: str | None, now: Millis) -> Daily:
    daily = dailies_so_far(connection, day, viewer_id, now)
    ready = sum(contest.id in {daily_id(day, mode) for mode in DAILY_MODES} for contest in daily.contests)
    if day == today and ready < len(DAILY_MODES):
        raise NotReady(reasons.DAILIES_BEING_PROVED(ready=ready, total=len(DAILY_MODES)))
    if not daily.contests:
        raise NotFound((reasons.DAILIES_NOT_OPEN if day > today else reasons.NO_DAILIES)(day=day.isoformat()))
    return daily


def archive(connection: Connection, month: str, viewer_id: str | None, now: Millis) -> Archive:
    first, last = f"{month}-01", f"{month}-31"
    opened = contests.c.opens_at <= now
    before = connection.scalar(select(func.max(contests.c.day)).where(contests.c.day < first, opened))
    after = connection.scalar(select(func.min(contests.c.day)).where(contests.c.day > last, opened))
    return Archive(
        month=month,
        previous=before and before[:7],
        next=after and after[:7],
        days=opened_dailies(connection, first, last, viewer_id, now),
    )
