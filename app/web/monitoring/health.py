"""For load balancers and container runtimes."""

from functools import partial
from typing import Literal

from fastapi import Request
from sqlalchemy import text

from app.core.db.pubsub import publish
from app.core.db.tables import SCHEMA
from app.core.errors import Unavailable
from app.core.http.problems import documented
from app.core.http.routing import api_router
from app.core.http.schemas import Answer
from app.core.services import Services

router = api_router("Health", prefix="")

_REVISION = text("SELECT version_num FROM alembic_version")


class Health(Answer):
    status: Literal["ok"] = "ok"


@router.get("/healthz", responses=documented())
async def is_alive() -> Health:
    """The process serves requests."""
    return Health()


@router.get("/readyz", responses=documented())
async def is_ready(request: Request) -> Health:
    """The database takes a write too, and no later release has migrated it."""
    services: Services = request.app.state.services
    if await services.db.read(lambda connection: connection.scalar(_REVISION)) != SCHEMA:
        raise Unavailable(retry_after=2)
    await services.db.write(partial(publish, topic="readyz"))
    if fault := services.db.disk_fault:
        raise Unavailable(fault, retry_after=2)
    return Health()
