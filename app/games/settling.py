"""Ranking the games that were still unfinished when their contest became final."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Select, select

from app.api.services import Services
from app.clock import Millis
from app.db.tables import contests, games, is_running
from app.games import store
from app.games.finishing import finish

# Few enough that moves are not kept waiting behind them.
_SETTLED_AT_A_TIME = 10


async def settle(services: Services, contest_id: str | None = None) -> Millis:
    """Call it before reading one contest's results, or any. Returns the moment up to which they are all in."""
    now = services.clock()
    overdue = store.GAMES.where(is_running, games.c.final_at <= now)
    if contest_id:
        # By its end rather than its id: the index on ids would lead through all the contest's finished games.
        its_end = select(contests.c.final_at).where(contests.c.id == contest_id, contests.c.final_at <= now)
        overdue = store.GAMES.where(is_running, games.c.final_at == its_end.scalar_subquery())
    while await services.db.read(partial(store.find_game, query=overdue)):
        # However many readers wait, a worker has one batch under way.
        async with services.settling:
            await services.db.write(partial(_expire_some, overdue=overdue, now=now))
    return now


def _expire_some(connection: Connection, overdue: Select[Any], now: Millis) -> None:
    for game in store.find_games(
        connection, overdue.limit(_SETTLED_AT_A_TIME).with_for_update(key_share=True)
    ):
        finish(connection, game, "expired", game.final_at or now)
