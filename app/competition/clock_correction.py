"""What the site does when the system clock is set back.

Jobs and games under way always follow the clock. If it had been ahead, the contests that opened too early are
put right as well. If it has fallen behind, they are left alone: their results are real.
"""

import asyncio
from functools import partial

import structlog
from sqlalchemy import ColumnElement, Connection, case, delete, exists, select, update

from app.competition.contests.model import Contest
from app.competition.contests.service import CONTESTS, stored_contests
from app.competition.tournaments.organising import schedule
from app.core import uptime
from app.core.clock import DAY, SECOND, Millis
from app.core.db.pubsub import publish
from app.core.db.tables import contests, games, house_games, is_ranked, is_running, results
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from app.core.services import Services
from app.play.games.model import LONGEST_COUNTED_PAUSE
from app.play.games.store import OUTSIDE_ANY_CONTEST, contest_is_final
from app.play.results import ledger

# On PostgreSQL, an action that is played during this job's transaction is dated a little after its start.
_TRANSACTION_TIME = SECOND
log = structlog.get_logger()


async def follow_clock_back(services: Services, step_ms: str) -> None:
    """A job. It also runs at every start, with no step, as the clock may have been set back while no server ran."""
    db, now, step = services.db, services.clock(), int(step_ms or 0)
    if not step and not await db.read(partial(uptime.has_run_after, now=now)):
        return
    log.warning("the system clock has been set back", seconds=step // SECOND or None)
    shown_until = await db.read(partial(uptime.ran_ahead_until, now=now))
    try:
        await db.write(
            lambda connection: _follow_in_ranked_games(
                connection, step, services.clock(), was_ahead=bool(shown_until)
            )
        )
        await _put_early_contests_right(services, shown_until, now)
        # An unranked game that has stood longer than this has no more time to count.
        acted_lately = games.c.acted_at > max(now, now + step - LONGEST_COUNTED_PAUSE)
        if step and (found := await _find_games(services, games.c.outcome.is_(None) & acted_lately)):
            await db.write(
                lambda connection: _restamp(connection, games.c.serial.in_(found), step, services.clock())
            )
    finally:
        # Last, so that the dailies are planned once the early ones are gone.
        await db.write(lambda connection: queue.make_all_due(connection, services.clock()))


def _follow_in_ranked_games(connection: Connection, step: Millis, now: Millis, *, was_ahead: bool) -> None:
    # Those of a contest that is final must not wait for its deadline to come again.
    connection.execute(
        update(games).where(is_running, games.c.final_at > now, contest_is_final).values(final_at=now)
    )
    _restamp(connection, is_running, step, now)
    if was_ahead:
        began = games.c.acted_at - games.c.elapsed_ms
        connection.execute(update(games).where(is_running, games.c.started_at > now).values(started_at=began))


def _restamp(connection: Connection, which: ColumnElement[bool], step: Millis, now: Millis) -> None:
    """Move a last action that now lies in the future back by the step, so that the pause since then counts."""
    moved = games.c.acted_at - step
    in_the_future = games.c.acted_at > now + _TRANSACTION_TIME
    connection.execute(
        update(games).where(which, in_the_future).values(acted_at=case((moved < now, moved), else_=now))
    )


async def _put_early_contests_right(services: Services, shown_until: Millis | None, now: Millis) -> None:
    db = services.db
    if shown_until:
        was_reached = (contests.c.opens_at <= shown_until) | contests.c.is_final
    else:
        # Whichever way the clock is wrong, nothing is lost with a contest that nobody entered.
        is_coming = contests.c.opens_at <= now + services.settings.days_ahead * DAY
        was_reached = (
            contests.c.is_final & is_coming & ~exists().where(is_ranked, games.c.contest_id == contests.c.id)
        )
    query = CONTESTS.where(contests.c.opens_at > now + uptime.CLOCK_SKEW, was_reached)
    early = await db.read(partial(stored_contests, query=query))
    scheduled = [contest for contest in early if contest.kind == "daily" or contest.scheduled_at]
    played = (
        await _find_games(services, games.c.contest_id.in_([each.id for each in scheduled]))
        if scheduled
        else {}
    )
    if played and (backups := services.settings.backups):
        await asyncio.to_thread(backups.make, "before-clock-correction", now)
    for contest in early:
        if contest in scheduled:
            serials = [serial for serial, contest_id in played.items() if contest_id == contest.id]
            await db.write(partial(_deal_again, contest=contest, serials=serials, now=now))
        elif not contest.is_final:
            await db.write(partial(_open_now, contest=contest, now=now))
    if shown_until:
        await db.write(partial(uptime.forget_after, now=now))


def _deal_again(connection: Connection, contest: Contest, serials: list[int], now: Millis) -> None:
    """Its games become practice, and the job that deals such a contest gives it fresh cards."""
    connection.execute(update(games).where(games.c.serial.in_(serials)).values(OUTSIDE_ANY_CONTEST))
    ledger.withdraw(connection, results.c.contest_id == contest.id)
    connection.execute(delete(house_games).where(house_games.c.contest_id == contest.id))
    this = contests.c.id == contest.id
    if contest.tournament_id and contest.scheduled_at:
        connection.execute(update(contests).where(this).values(seed="", solution="", is_final=False))
        end = contest.scheduled_at + contest.closes_at - contest.opens_at
        schedule(connection, contest._replace(seed=""), contest.scheduled_at, end, now)
        queue.enqueue(connection, JobKind.ROUNDS, contest.tournament_id, now, afresh=True)
    else:
        queue.drop(connection, [contest.id])
        connection.execute(delete(contests).where(this))
    publish(connection, None)


def _open_now(connection: Connection, contest: Contest, now: Millis) -> None:
    """A challenge or a round that was to open at once keeps its cards and its length."""
    schedule(connection, contest, now, now + contest.closes_at - contest.opens_at, now)


async def _find_games(services: Services, which: ColumnElement[bool]) -> dict[int, str | None]:
    """Their contests, by serial. No index serves this, so it is read outside the write that changes them."""
    query = select(games.c.serial, games.c.contest_id).where(which)
    return await services.db.read_long(lambda connection: dict(connection.execute(query).all()))
