"""When logs are packed: as a game ends, or by a job if it is long or ended under an earlier release.

Nothing will be undone in a finished game, and a row for each of its actions would be most of the disk.
"""

import asyncio
from functools import partial

from sqlalchemy import Connection, select

from app.core.clock import Millis
from app.core.db.tables import games
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from app.play.games import store
from app.play.games.model import Game

GAMES_A_STEP = 25
MOST_PACKED_AT_ONCE = 1000
_ACTIONS_A_STEP = 3000
_PAUSE_SECONDS = 0.05


def pack_soon(connection: Connection, game: Game, now: Millis) -> None:
    """`game` has just ended."""
    if game.state.moves <= MOST_PACKED_AT_ONCE:
        store.pack_log(connection, game.serial)
    else:
        enqueue(connection, JobKind.PACK, f"{game.serial}-{game.serial}", now)


async def pack_logs(services: Services, serials: str) -> None:
    """The job, for the games `FIRST-LAST`. It packs a few, and leaves the rest to another job."""
    first, last = map(int, serials.split("-"))
    await services.db.write(partial(_pack_some, first=first, last=last, now=services.clock()))
    await asyncio.sleep(_PAUSE_SECONDS)


def _pack_some(connection: Connection, first: int, last: int, now: Millis) -> None:
    coming = select(games.c.serial, games.c.moves, games.c.outcome).where(games.c.serial.between(first, last))
    serial, actions = last, 0
    for serial, moves, outcome in connection.execute(
        coming.order_by(games.c.serial).limit(GAMES_A_STEP)
    ).all():
        # Locked, or it might be deleted or packed by another meanwhile.
        this = select(games.c.serial).where(games.c.serial == serial).with_for_update(key_share=True)
        if outcome and connection.scalar(this):
            store.pack_log(connection, serial)
            if (actions := actions + moves) >= _ACTIONS_A_STEP:
                break
    if serial < last:
        enqueue(connection, JobKind.PACK, f"{serial + 1}-{last}", now)
