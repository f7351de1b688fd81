"""Ranking the games that were still unfinished when their contest became final.

A job does it at that moment. No result depends on the job, though: a route that shows results takes its time
from `SettledAt` or `OwnGamesSettledAt`, which first settle what that route would miss.
"""

import time
from functools import partial
from typing import Annotated

from fastapi import Depends
from sqlalchemy import ColumnElement, Connection, select

from app.core import reasons
from app.core.clock import Millis
from app.core.db.tables import contests, games, is_running, tokens
from app.core.errors import NotReady
from app.core.http.routing import PREFIX
from app.core.services import Services
from app.play.games import store
from app.play.games.finishing import finish
from app.play.players.caller import Caller, CallerDependency

# Few enough that moves are not kept waiting behind them.
_SETTLED_AT_A_TIME = 10
# The longest that a reader, or one run of the job, spends on it.
SETTLING_SECONDS = 1.0


async def settle_contest(services: Services, contest_id: str) -> Millis | None:
    """The job. A change of time zone may have put the contest's end off."""
    now = services.clock()
    final_at = select(contests.c.final_at).where(contests.c.id == contest_id)
    ends_at = await services.db.read(lambda connection: connection.scalar(final_at))
    if ends_at and ends_at > now:
        return int(ends_at)
    return None if await settle(services, in_contest(contest_id), now) else now


async def settle(services: Services, which: ColumnElement[bool], now: Millis) -> bool:
    """Whether all of these games that are overdue are now ranked. If time runs out first, some are left."""
    overdue = store.GAMES.where(is_running, games.c.final_at <= now, which)
    deadline = time.monotonic() + SETTLING_SECONDS

    def expire_some(connection: Connection) -> None:
        for game in store.find_games(
            connection, overdue.limit(_SETTLED_AT_A_TIME).with_for_update(key_share=True)
        ):
            finish(connection, game, "expired", game.final_at or now)

    while await services.db.read(partial(store.find_game, query=overdue)):
        # However many readers wait, a worker has one batch under way.
        async with services.settling:
            if time.monotonic() > deadline:
                return False
            await services.db.write(expire_some)
    return True


def in_contest(contest_id: str) -> ColumnElement[bool]:
    # By its end rather than its id: the index on ids would lead through all the contest's finished games.
    its_end = select(contests.c.final_at).where(contests.c.id == contest_id)
    return games.c.final_at == its_end.scalar_subquery()


def in_tournament(tournament_id: str) -> ColumnElement[bool]:
    return games.c.final_at.in_(select(contests.c.final_at).where(contests.c.tournament_id == tournament_id))


async def _contests_settled(caller: CallerDependency) -> Millis:
    path = caller.request.path_params
    if "contest_id" in path:
        return await _settled_for(caller, in_contest(path["contest_id"]))
    if "tournament_id" in path:
        return await _settled_for(caller, in_tournament(path["tournament_id"]))
    return await _settled_for(caller, games.c.contest_kind == "daily")


async def _own_games_settled(caller: CallerDependency) -> Millis:
    holder = select(tokens.c.player_id).where(tokens.c.hash == caller.token_hash)
    return await _settled_for(caller, games.c.player_id == holder.scalar_subquery())


async def _settled_for(caller: Caller, which: ColumnElement[bool]) -> Millis:
    """With too many to wait for, a program is asked to come back, and a page says that more will follow."""
    now = caller.services.clock()
    if not await settle(caller.services, which, now):
        if caller.request.url.path.startswith(PREFIX):
            raise NotReady(reasons.STILL_SETTLING(), retry_after=2)
        caller.request.state.notice = reasons.STILL_SETTLING()
    return now


SettledAt = Annotated[Millis, Depends(_contests_settled)]
"""Now, with all results in: of the contest or tournament in the path, or else of every daily."""
OwnGamesSettledAt = Annotated[Millis, Depends(_own_games_settled)]
"""Now, with all the caller's own results in."""
