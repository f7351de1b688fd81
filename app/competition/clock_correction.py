"""What the site does when the system clock is set back.

Jobs and games under way always follow the clock. If it had been ahead, the contests that opened too early are
put right as well. If it has fallen behind, they are left alone: their results are real.
"""

from functools import partial

import structlog
from sqlalchemy import ColumnElement, Connection, case, delete, select, update

from app.competition.contests.model import Contest
from app.competition.contests.service import CONTESTS, stored_contests
from app.competition.tournaments.organising import schedule
from app.core import uptime
from app.core.clock import SECOND, Millis
from app.core.db.pubsub import publish
from app.core.db.tables import contests, games, house_games, is_running, results
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from app.core.services import Services
from app.play.games.model import LONGEST_COUNTED_PAUSE, ContestTerms
from app.play.games.store import contest_is_final
from app.play.results import ledger

_OUTSIDE_ANY_CONTEST = {
    **dict.fromkeys(name for name in ContestTerms._fields if name in games.c),
    "guest_id": None,
    "set_aside": False,
}
# On PostgreSQL, an action that is played during this job's transaction is dated a little after its start.
_TRANSACTION_TIME = SECOND
log = structlog.get_logger()


async def follow_clock_back(services: Services, step_ms: str) -> None:
    """A job. It also runs at every start, with no step, as the clock may have been set back while no server ran."""
    db, now, step = services.db, services.clock(), int(step_ms or 0)
    if not step and not await db.read(partial(uptime.has_run_after, now=now)):
        return
    log.warning("the system clock has been set back", seconds=step // SECOND or None)
    await db.write(lambda connection: _follow_in_ranked_games(connection, step, services.clock()))
    await _put_early_contests_right(services, now)
    # An unranked game that has stood longer than this has no more time to count.
    acted_lately = games.c.acted_at > max(now, now + step - LONGEST_COUNTED_PAUSE)
    if step and (serials := await _find_games(services, games.c.outcome.is_(None) & acted_lately)):
        await db.write(
            lambda connection: _restamp(connection, games.c.serial.in_(serials), step, services.clock())
        )
    await db.write(lambda connection: queue.make_all_due(connection, services.clock()))


def _follow_in_ranked_games(connection: Connection, step: Millis, now: Millis) -> None:
    # Those of a contest that is final must not wait for its deadline to come again.
    connection.execute(
        update(games).where(is_running, games.c.final_at > now, contest_is_final).values(final_at=now)
    )
    _restamp(connection, is_running, step, now)


def _restamp(connection: Connection, which: ColumnElement[bool], step: Millis, now: Millis) -> None:
    """Date each game's last action by the new clock, so that the pause since then is counted in full."""
    moved = games.c.acted_at - step
    in_the_future = games.c.acted_at > now + _TRANSACTION_TIME
    connection.execute(
        update(games).where(which, in_the_future).values(acted_at=case((moved < now, moved), else_=now))
    )


async def _put_early_contests_right(services: Services, now: Millis) -> None:
    if not (shown_until := await services.db.read(partial(uptime.ran_ahead_until, now=now))):
        return
    opened_early = CONTESTS.where(
        contests.c.opens_at > now + uptime.CLOCK_SKEW,
        (contests.c.opens_at <= shown_until) | contests.c.is_final,
    )
    for contest in await services.db.read(partial(stored_contests, query=opened_early)):
        if contest.kind == "daily" or contest.scheduled_at:
            serials = await _find_games(services, games.c.contest_id == contest.id)
            await services.db.write(partial(_deal_again, contest=contest, serials=serials, now=now))
        elif not contest.is_final:
            await services.db.write(partial(_open_now, contest=contest, now=now))
    await services.db.write(partial(uptime.forget_after, now=now))


def _deal_again(connection: Connection, contest: Contest, serials: list[int], now: Millis) -> None:
    """Its games become practice, and the job that deals such a contest gives it fresh cards."""
    connection.execute(update(games).where(games.c.serial.in_(serials)).values(_OUTSIDE_ANY_CONTEST))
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


async def _find_games(services: Services, which: ColumnElement[bool]) -> list[int]:
    """No index serves these, so they are looked for outside the write that changes them."""
    return await services.db.read_long(
        lambda connection: list(connection.scalars(select(games.c.serial).where(which)))
    )
