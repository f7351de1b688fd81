"""Jinja, and what every page is given."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from app.clock import as_datetime
from app.errors import Problem
from app.pages.assets import asset, assets_in
from app.pages.filters import FILTERS, with_query
from app.paths import TEMPLATES
from app.players.caller import COOKIE, Caller, caller_of
from app.players.schemas import Player
from app.players.service import get_player
from spider_daily.rules.modes import DAILY_MODES, DISTINCT_MODES, mode_of

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(
    asset=asset, assets_in=assets_in, mode_of=mode_of, daily_modes=DAILY_MODES, distinct_modes=DISTINCT_MODES
)
_environment.filters.update(FILTERS)


async def render(caller: Caller, template: str, status: int = 200, **context: Any) -> Response:
    me = None
    # The board and the error pages must still show while the database is away.
    with suppress(Problem):
        me = await caller.read_public(_player) if caller.token_hash else None
    html = _environment.get_template(template).render(
        request=caller.request,
        me=me,
        notice=getattr(caller.request.state, "notice", None),
        language=caller.language,
        origin=caller.origin,
        now=as_datetime(caller.services.clock()),
        today=caller.services.today(),
        link=partial(with_query, caller.request.url),
        **context,
    )
    response = HTMLResponse(html, status)
    # Each visit renews the cookie, so that a guest who keeps coming never loses it. A script's reading of the
    # page does not: from another tab, it could put an old cookie back just after a sign-in.
    if me and caller.by_cookie and "text/html" in caller.request.headers.get("accept", ""):
        caller.set_cookie(response, caller.request.cookies[COOKIE])
    return response


async def render_error(request: Request, problem: Problem) -> Response:
    title = HTTPStatus(problem.status).phrase
    return await render(caller_of(request), "pages/error.html", problem.status, title=title, problem=problem)


def _player(connection: Connection, player_id: str | None) -> Player | None:
    return get_player(connection, player_id) if player_id else None
