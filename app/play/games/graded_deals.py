"""Winnable deals graded easy, medium and hard, from a pool that a job keeps filled. For free games only:
choosing a contest's deal this way would make honest players look lucky.
"""

import asyncio
from collections import Counter
from functools import partial

from sqlalchemy import Connection, delete, func, select

from app.core import reasons
from app.core.clock import Millis
from app.core.db.statements import upsert
from app.core.db.tables import graded_deals
from app.core.engine.client import EngineClient
from app.core.errors import NotReady
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from spider_daily.rules.modes import DISTINCT_MODES, SPIDER, Mode
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.answers import GRADES, Grade

_SEARCH_SECONDS = 15


def take_seed(connection: Connection, mode: Mode, difficulty: Grade, now: Millis) -> str | None:
    shelf = (graded_deals.c.mode == _graded_as(mode).slug) & (graded_deals.c.difficulty == difficulty)
    seed: str | None = connection.scalar(
        select(graded_deals.c.seed).where(shelf).limit(1).with_for_update(skip_locked=True)
    )
    if seed:
        connection.execute(delete(graded_deals).where(shelf, graded_deals.c.seed == seed))
    enqueue(connection, JobKind.GRADED_DEALS, "", now, afresh=True)
    return seed


async def find_seed(engine: EngineClient, mode: Mode, difficulty: Grade) -> str:
    """For a player who finds the pool empty."""
    try:
        async with asyncio.timeout(_SEARCH_SECONDS):
            while True:
                seed, grade = await _grade_a_deal(engine, _graded_as(mode), background=False)
                if grade == difficulty:
                    return seed
    except TimeoutError:
        raise NotReady(reasons.NO_GRADED_DEAL(), retry_after=2) from None


async def fill_pool(services: Services, _key: str) -> Millis | None:
    """A job. Each run grades one deal, in the mode that has the fewest of some difficulty."""
    stock, wanted = await services.db.read(_stock), services.settings.graded_deals
    fewest = {mode: min(stock[mode.slug, grade] for grade in GRADES) for mode in DISTINCT_MODES}
    mode = min(fewest, key=lambda each: fewest[each])
    if fewest[mode] >= wanted:
        return None
    seed, grade = await _grade_a_deal(services.engine, mode, background=True)
    if stock[mode.slug, grade] < wanted:
        await services.db.write(partial(_store, row={"mode": mode.slug, "difficulty": grade, "seed": seed}))
    return services.clock()


async def _grade_a_deal(engine: EngineClient, mode: Mode, *, background: bool) -> tuple[str, Grade]:
    seed = (await engine.prove_deal(mode, secret=False, shorten_seconds=0, background=background)).seed
    return seed, await engine.grade(mode, layout_for(seed, mode.suits), background=background)


def _graded_as(mode: Mode) -> Mode:
    """A win by the ordinary rules is one under either option too, and in one suit the variants are alike."""
    return mode.ordinary if mode.suits > 1 else Mode(SPIDER, 1)


def _stock(connection: Connection) -> Counter[tuple[str, str]]:
    shelf = (graded_deals.c.mode, graded_deals.c.difficulty)
    rows = connection.execute(select(*shelf, func.count()).group_by(*shelf))
    return Counter({(mode, difficulty): count for mode, difficulty, count in rows})


def _store(connection: Connection, row: dict[str, str]) -> None:
    connection.execute(upsert(connection, graded_deals).on_conflict_do_nothing(), row)
