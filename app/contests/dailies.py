"""Reading the dailies: one day's four, or a month of them."""

from datetime import date
from itertools import groupby

from sqlalchemy import Connection, func, select

from app.clock import Millis
from app.contests.schemas import Archive, Daily
from app.contests.service import CONTESTS, contest_views, find_contests
from app.db.tables import contests
from app.errors import NotFound, NotReady
from app.rules.variants import DAILY_MODES

_MODE_ORDER = [mode.slug for mode in DAILY_MODES]


def opened_dailies(
    connection: Connection, first: str, last: str, viewer_id: str | None, now: Millis
) -> list[Daily]:
    found = find_contests(connection, CONTESTS.where(contests.c.day.between(first, last)), now)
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
    if day == today and len(daily.contests) < len(DAILY_MODES):
        raise NotReady(
            f"Today's dailies are being proved: {len(daily.contests)} of {len(DAILY_MODES)} are ready."
        )
    if not daily.contests:
        raise NotFound(f"The dailies of {day} have not opened." if day > today else f"{day} had no dailies.")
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
