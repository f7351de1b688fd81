"""For load balancers and container runtimes."""

from typing import Literal

from fastapi import Request
from sqlalchemy import select

from app.db.tables import contests
from app.http.problems import documented
from app.http.routing import api_router
from app.http.schemas import Answer
from app.services import Services

router = api_router("Health", prefix="")


class Health(Answer):
    status: Literal["ok"] = "ok"


@router.get("/healthz", responses=documented())
async def is_alive() -> Health:
    """The process serves requests."""
    return Health()


@router.get("/readyz", responses=documented())
async def is_ready(request: Request) -> Health:
    """The database answers too."""
    services: Services = request.app.state.services
    await services.db.read(lambda connection: connection.execute(select(contests.c.id).limit(1)).all())
    return Health()
