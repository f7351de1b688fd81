"""Proving dailies some days ahead, so that midnight never waits."""

import asyncio
import random
from contextlib import suppress
from datetime import date, timedelta, tzinfo
from functools import partial

import structlog
from sqlalchemy import Connection, select, update

from app.api.services import Services
from app.clock import HOUR, Millis, start_of
from app.contests.model import daily_id
from app.db.statements import upsert
from app.db.tables import contests
from app.errors import TryLater
from app.rules.variants import DAILY_MODES, Mode
from app.solver.outcomes import Proof
from app.solver.process import Solver

GRACE = HOUR
# Players are waiting for today's dailies and for challenges, so their par gets a shorter search.
QUICK_PAR_SECONDS = 1.0
_CHECK_SECONDS = 1
log = structlog.get_logger()


async def keep_dailies_prepared(services: Services) -> None:
    """Runs in every worker until cancelled. Two may prove the same daily; the first to store it wins."""
    prepared_on = None
    while True:
        today = services.today()
        if today != prepared_on:
            try:
                with suppress(TryLater):
                    await _prepare(services, today)
                    prepared_on = today
            except Exception:
                log.exception("dailies not prepared")
                await asyncio.sleep(30)
        await asyncio.sleep(_CHECK_SECONDS)


async def _prepare(services: Services, today: date) -> None:
    settings = services.settings
    await services.db.write(partial(_follow_time_zone, zone=settings.timezone, now=services.clock()))
    await _prove_missing(services, [today], services.solver, min(settings.par_seconds, QUICK_PAR_SECONDS))
    coming = [today + timedelta(days=ahead) for ahead in range(1, settings.days_ahead + 1)]
    if not await services.db.read(partial(_missing, days=coming)):
        return
    # The long searches get a process of their own, so that no player queues behind them.
    solver = Solver()
    try:
        await solver.start()
        await _prove_missing(services, coming, solver, settings.par_seconds)
    finally:
        await solver.close()


async def _prove_missing(services: Services, days: list[date], solver: Solver, par_seconds: float) -> None:
    while missing := await services.db.read(partial(_missing, days=days)):
        day = missing[0][0]
        # At random, so that several workers share the work.
        mode = random.choice([mode for each, mode in missing if each == day])
        await solver.wait_ready()
        proof = await solver.prove_deal(mode, secret=True, shorten_seconds=par_seconds)
        await services.db.write(
            partial(store_daily, day=day, mode=mode, proof=proof, zone=services.settings.timezone)
        )
        log.info("daily proved", contest=daily_id(day, mode))


def _missing(connection: Connection, days: list[date]) -> list[tuple[date, Mode]]:
    stored = set(
        connection.scalars(select(contests.c.id).where(contests.c.day.in_(map(date.isoformat, days))))
    )
    return [(day, mode) for day in days for mode in DAILY_MODES if daily_id(day, mode) not in stored]


def store_daily(connection: Connection, day: date, mode: Mode, proof: Proof, zone: tzinfo) -> None:
    row = {"id": daily_id(day, mode), "mode": mode.slug, "day": day.isoformat(), "seed": proof.seed}
    solution = " ".join(map(str, proof.solution))
    connection.execute(
        upsert(connection, contests).on_conflict_do_nothing(),
        {**row, "solution": solution, **_window(day, zone)},
    )


def _follow_time_zone(connection: Connection, zone: tzinfo, now: Millis) -> None:
    """The zone may have changed since a daily was prepared. Those that have opened keep their times."""
    unopened = contests.c.day.is_not(None) & (contests.c.opens_at > now)
    for day in connection.scalars(
        select(contests.c.day).where(unopened).distinct().order_by(contests.c.day)
    ).all():
        window = _window(date.fromisoformat(day), zone)
        connection.execute(update(contests).where(unopened, contests.c.day == day).values(window))


def _window(day: date, zone: tzinfo) -> dict[str, Millis]:
    closes_at = start_of(day + timedelta(days=1), zone)
    return {"opens_at": start_of(day, zone), "closes_at": closes_at, "final_at": closes_at + GRACE}
