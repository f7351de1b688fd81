"""Ranking the games that were unfinished when their contest became final.

One job does it. A route that shows results takes its time from `NowWithResults` or `NowWithOwnResults`, which wait
for that job while it has games left that the route would miss.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

import structlog
from fastapi import Depends
from sqlalchemy import ColumnElement, Connection, bindparam, exists, select

from app.core import reasons
from app.core.clock import Millis
from app.core.db.tables import contests, games, is_running, tokens
from app.core.errors import NotReady, TryLater, Unavailable
from app.core.http.routing import PREFIX
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from app.core.jobs.runner import JobFailed
from app.core.jobs.waiting import wait_for_job
from app.core.services import Services
from app.play.games import store
from app.play.games.finality import any_has_ended, next_deadline, now_with_finality, store_finality
from app.play.games.finishing import finish
from app.play.players.caller import Caller, CallerDependency

_GAMES_A_RUN = 100
# Few enough that other writes are not kept waiting behind them.
_GAMES_AT_A_TIME = 10
WAIT_SECONDS = 3
# Long enough for a school's round. A page can show what is in sooner, but a program would have to ask again.
PATIENT_SECONDS = 20
_ONLY_DAMAGED_LEFT = "a damaged game cannot be ranked"
_ANY_UNSETTLED = select(any_has_ended | exists().where(is_running, games.c.final_at <= bindparam("now")))
log = structlog.get_logger()


async def expire_games(services: Services, _key: str) -> Millis | None:
    """A recurring job, which is due whenever a contest ends."""
    db, now = services.db, await store_finality(services)
    overdue = select(games.c.serial).where(_is_overdue(now)).order_by(games.c.final_at)
    if not (serials := await db.read(lambda connection: connection.scalars(overdue).all())):
        return await db.read(next_deadline)
    # Only ranked games count towards the end of a run, so that no number of damaged ones holds up the later ones.
    ranked, failures = 0, dict[int, BaseException]()
    for start in range(0, len(serials), _GAMES_AT_A_TIME):
        batch = serials[start : start + _GAMES_AT_A_TIME]
        failed = await _expire_each(services, batch, now)
        ranked += len(batch) - len(failed)
        failures |= failed
        outage = next((each for each in failed.values() if isinstance(each, TryLater)), None)
        if outage or ranked >= _GAMES_A_RUN:
            break
    if ranked:
        return now
    if outage:
        raise outage
    log.error("game not ranked", serial=serials[0], exc_info=failures[serials[0]])
    raise JobFailed(_ONLY_DAMAGED_LEFT)


def reschedule_expiry(connection: Connection, now: Millis) -> None:
    """Call when a contest gets or changes its end. The job then finds the next end for itself."""
    queue.enqueue(connection, JobKind.EXPIRE_GAMES, "", now, afresh=True)


async def wait_for_results(
    services: Services, which: ColumnElement[bool], now: Millis, *, patient: bool = False
) -> bool:
    """Whether all of these games that are overdue have been ranked, after a short wait at most.

    A damaged game is left out once the job has tried it anew, or it would hold its standings back for good.
    """
    db, none_overdue = services.db, select(~exists().where(_is_overdue(now), which))

    def are_all_in(connection: Connection) -> bool:
        return bool(connection.scalar(none_overdue))

    def is_under_way(connection: Connection) -> bool:
        return queue.is_under_way(connection, JobKind.EXPIRE_GAMES, "", now)

    def is_job_done(connection: Connection) -> bool:
        error = queue.last_error(connection, JobKind.EXPIRE_GAMES, "")
        return are_all_in(connection) or (error == _ONLY_DAMAGED_LEFT and not is_under_way(connection))

    if await db.read(are_all_in):
        return True
    # A game that began in its contest's last instant may have been committed after the job had looked.
    if not await db.read(is_under_way):
        with suppress(Unavailable):
            await db.write(partial(reschedule_expiry, now=now))
    await wait_for_job(services, JobKind.EXPIRE_GAMES, "", PATIENT_SECONDS if patient else WAIT_SECONDS)
    return await db.read(is_job_done)


def in_contest(contest_id: str) -> ColumnElement[bool]:
    # By its end rather than its id: the index on ids would lead through all the contest's finished games.
    its_end = select(contests.c.final_at).where(contests.c.id == contest_id)
    return games.c.final_at == its_end.scalar_subquery()


def in_tournament(tournament_id: str) -> ColumnElement[bool]:
    return games.c.final_at.in_(select(contests.c.final_at).where(contests.c.tournament_id == tournament_id))


def _is_overdue(now: Millis) -> ColumnElement[bool]:
    return is_running & (games.c.final_at <= now)


async def _expire_each(services: Services, serials: Sequence[int], now: Millis) -> dict[int, BaseException]:
    """Returns the failures. Each game is a write of its own, so that a damaged one fails alone."""
    writes = (services.db.write(partial(_expire, serial=each, now=now)) for each in serials)
    errors = await asyncio.gather(*writes, return_exceptions=True)
    return {serial: error for serial, error in zip(serials, errors, strict=True) if error}


def _expire(connection: Connection, serial: int, now: Millis) -> None:
    still_overdue = store.GAMES.where(games.c.serial == serial, _is_overdue(now))
    if game := store.find_game(connection, still_overdue.with_for_update(key_share=True)):
        finish(connection, game, "expired", game.final_at or now)


async def _with_contests_results(caller: CallerDependency) -> Millis:
    path = caller.request.path_params
    if "contest_id" in path:
        return await _with_results(caller, lambda: in_contest(path["contest_id"]))
    if "tournament_id" in path:
        return await _with_results(caller, lambda: in_tournament(path["tournament_id"]))
    return await _with_results(caller, lambda: games.c.contest_kind == "daily")


async def _with_own_results(caller: CallerDependency) -> Millis:
    def own_games() -> ColumnElement[bool]:
        return (
            games.c.player_id
            == select(tokens.c.player_id).where(tokens.c.hash == caller.token_hash).scalar_subquery()
        )

    return await _with_results(caller, own_games)


async def _with_results(caller: Caller, which: Callable[[], ColumnElement[bool]]) -> Millis:
    """If they are not all in, a program is asked to come back, and a page says why."""
    now = caller.services.clock()
    # Nearly always one read shows that there is nothing to wait for.
    if not await caller.services.db.read(lambda connection: connection.scalar(_ANY_UNSETTLED, {"now": now})):
        return now
    now = await now_with_finality(caller.request)
    for_program = caller.request.url.path.startswith(PREFIX)
    if not await wait_for_results(caller.services, which(), now, patient=for_program):
        disk_fault = caller.services.db.disk_fault
        if for_program:
            problem = Unavailable if disk_fault else NotReady
            raise problem(disk_fault or reasons.STILL_SETTLING(), retry_after=2)
        caller.request.state.notice = reasons.STILL_SETTLING()
    return now


NowWithResults = Annotated[Millis, Depends(_with_contests_results)]
"""Now, with all results in: of the contest or tournament in the path, or else of every daily."""
NowWithOwnResults = Annotated[Millis, Depends(_with_own_results)]
"""Now, with all the caller's own results in."""
