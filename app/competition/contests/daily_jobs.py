"""Proving dailies some days ahead, so that they are ready at midnight."""

from datetime import date, timedelta, tzinfo
from functools import partial

import structlog
from sqlalchemy import Connection, select, update

from app.competition.contests.model import Contest, daily_id
from app.competition.contests.service import store_contest
from app.core.clock import HOUR, SECOND, Millis, day_at, start_of
from app.core.db.tables import contests, is_live, jobs
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from app.core.settings import Settings
from spider_daily.messages import Message, Phrase
from spider_daily.rules.actions import as_line
from spider_daily.rules.modes import DAILY_MODES, MODES, Mode
from spider_engine.solver.answers import Proof

GRACE = HOUR
# Players are waiting for today's dailies and for challenges, so their par gets a shorter search.
QUICK_PAR_SECONDS = 1.0
_WHILE_MISSING = 20 * SECOND
_ENGINE_FAILS = Phrase(
    "engine_fails", "The engine’s process ends as it starts. The server’s log has its error."
)
_JOB_FAILS = Phrase("daily_job_fails", "The job that proves them has failed: %(error)s")
log = structlog.get_logger()


async def plan_dailies(services: Services, _key: str) -> Millis:
    """A recurring job. It returns at midnight, and meanwhile gives a daily that has failed another chance."""
    settings, now = services.settings, services.clock()
    today = services.day_at(now)
    if fault := await services.db.read(partial(why_dailies_fail, services, today)):
        log.error("today's dailies cannot be made", cause=str(fault))
    await services.db.write(partial(_plan, settings=settings, now=now))
    wait = _WHILE_MISSING if await services.db.read(partial(missing_dailies, day=today)) else HOUR
    return min(now + wait, _window(today, settings.timezone)["closes_at"])


def missing_dailies(connection: Connection, day: date) -> set[str]:
    wanted = {daily_id(day, mode) for mode in DAILY_MODES}
    return wanted - set(connection.scalars(select(contests.c.id).where(contests.c.id.in_(wanted))))


def why_dailies_fail(services: Services, today: date, connection: Connection) -> Message | None:
    """None if today's dailies are there, or on their way."""
    if not missing_dailies(connection, today):
        return None
    if services.engine.failed_starts and not services.engine.has("solver"):
        return _ENGINE_FAILS()
    failing = select(jobs.c.error).where(jobs.c.kind == JobKind.TODAYS_DAILY.label, jobs.c.error.is_not(None))
    error = connection.scalar(failing.limit(1))
    return _JOB_FAILS(error=error) if error else None


async def prove_daily(services: Services, contest_id: str) -> None:
    """A job. If it runs twice, the first proof to be stored stands."""
    settings, today = services.settings, services.today()
    day, mode = date.fromisoformat(contest_id[:10]), MODES[contest_id[11:]]
    if day < today or contest_id not in await services.db.read(partial(missing_dailies, day=day)):
        return
    seconds = settings.par_seconds if day > today else min(settings.par_seconds, QUICK_PAR_SECONDS)
    proof = await services.engine.prove_deal(mode, secret=True, shorten_seconds=seconds, background=True)
    await services.db.write(
        partial(store_daily, day=day, mode=mode, proof=proof, zone=settings.timezone, now=services.clock())
    )
    log.info("daily proved", contest=contest_id)


def store_daily(
    connection: Connection, day: date, mode: Mode, proof: Proof, zone: tzinfo, now: Millis
) -> None:
    solution, window = as_line(proof.solution), _window(day, zone)
    times = window["opens_at"], window["closes_at"], window["final_at"]
    store_contest(
        connection,
        Contest(daily_id(day, mode), "daily", mode, day.isoformat(), proof.seed, solution, *times),
        now,
    )


def _plan(connection: Connection, settings: Settings, now: Millis) -> None:
    _follow_time_zone(connection, settings.timezone, now)
    today = day_at(now, settings.timezone)
    for ahead in range(settings.days_ahead + 1):
        for contest_id in missing_dailies(connection, today + timedelta(days=ahead)):
            enqueue(connection, JobKind.COMING_DAILY if ahead else JobKind.TODAYS_DAILY, contest_id, now)


def _follow_time_zone(connection: Connection, zone: tzinfo, now: Millis) -> None:
    """The zone may have changed since a daily was prepared. Those that have opened keep their times."""
    unopened = (contests.c.kind == "daily") & (contests.c.opens_at > now) & is_live
    for day in connection.scalars(
        select(contests.c.day).where(unopened).distinct().order_by(contests.c.day)
    ).all():
        window = _window(date.fromisoformat(day), zone)
        connection.execute(update(contests).where(unopened, contests.c.day == day).values(window))


def _window(day: date, zone: tzinfo) -> dict[str, Millis]:
    closes_at = start_of(day + timedelta(days=1), zone)
    return {"opens_at": start_of(day, zone), "closes_at": closes_at, "final_at": closes_at + GRACE}
