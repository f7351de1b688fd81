"""The console's page of announcements."""

from typing import Any

from fastapi import Response
from sqlalchemy import Connection, func, select

from app.core.db.tables import announcements
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import last_error
from app.manage.admin.gate import console_router
from app.manage.admin.queries import leagues_named
from app.manage.announcements.channels import all_channels
from app.manage.announcements.schemas import MAX_ADDRESS_LENGTH
from app.play.players.caller import CallerDependency
from app.web.pages.parameters import Search
from app.web.pages.rendering import render

router = console_router("/admin")

_LEAGUES_OFFERED = 100


@router.get("/announcements")
async def announcements_page(caller: CallerDependency, search: Search = "") -> Response:
    settings = caller.services.settings
    last_sent = select(announcements.c.channel, func.max(announcements.c.sent_at)).group_by(
        announcements.c.channel
    )

    def read(connection: Connection, _: str) -> dict[str, Any]:
        channels = all_channels(connection, settings)
        return {
            "channels": channels,
            "last_sent": dict(connection.execute(last_sent).all()),
            "errors": {each.key: last_error(connection, JobKind.ANNOUNCE, each.key) for each in channels},
            "leagues": leagues_named(connection, search.strip(), _LEAGUES_OFFERED),
        }

    return await render(
        caller,
        "admin/announcements.html",
        search=search,
        most=_LEAGUES_OFFERED,
        longest_address=MAX_ADDRESS_LENGTH,
        **await caller.read(read),
    )
