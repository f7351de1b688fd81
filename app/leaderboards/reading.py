"""The first read after a contest is final settles its unfinished games."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection

from app.clock import Millis
from app.games.finishing import settle
from app.players.caller import Caller

T = TypeVar("T")


async def read_settled(caller: Caller, work: Callable[[Connection, str | None, Millis], T]) -> T:
    """`work` gets the viewer's id and the moment up to which every result is in."""
    now = caller.services.clock()
    await settle(caller.services.db, now)
    return await caller.browse(lambda connection, viewer_id: work(connection, viewer_id, now))
