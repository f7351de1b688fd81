"""Making contests final. Cards are revealed only once that is stored, so no clock can reopen such a contest."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import Connection, bindparam, exists, func, select, update

from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.tables import contests, is_live, is_unproved
from app.core.errors import Unavailable
from app.core.services import Services

_CAN_END = is_live & ~is_unproved
_HAS_ENDED = _CAN_END & (contests.c.final_at <= bindparam("now"))
any_has_ended = exists().where(_HAS_ENDED)
_ANY_HAS_ENDED = select(any_has_ended)


async def store_finality(services: Services) -> Millis:
    """Returns the time, by which every contest that has ended is final."""
    now = services.clock()
    if await services.db.read(lambda connection: connection.scalar(_ANY_HAS_ENDED, {"now": now})):
        await services.db.write(partial(make_final, now=now))
    return now


def next_deadline(connection: Connection) -> Millis | None:
    deadline: Millis | None = connection.scalar(select(func.min(contests.c.final_at)).where(_CAN_END))
    return deadline


def make_final(connection: Connection, now: Millis) -> None:
    ended = update(contests).where(_HAS_ENDED).values(is_final=True).returning(contests.c.id)
    for contest_id in connection.scalars(ended, {"now": now}).all():
        publish(connection, contest_id)


async def now_with_finality(request: Request) -> Millis:
    services: Services = request.app.state.services
    try:
        return await store_finality(services)
    except Unavailable:
        if not services.db.disk_fault:
            raise
    # Pages still open on a full disk. A contest that has ended then stays `closing`.
    return services.clock()


Now = Annotated[Millis, Depends(now_with_finality)]
"""The time, for a route that shows whether a contest is final. Without it, that may show a moment late."""
