"""Jinja, and what every page is given."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any
from urllib.parse import urlsplit

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from app.competition.contests.medals import MEDAL_NAMES
from app.core import reasons
from app.core.clock import as_datetime, clock_time
from app.core.errors import Banned, Problem, Unauthenticated
from app.core.i18n.in_templates import install_language
from app.core.i18n.languages import Language, languages
from app.core.paths import TEMPLATES
from app.core.threads import run_in_thread
from app.play.games.schemas import ModeAnswer
from app.play.games.views import ModeView
from app.play.players.caller import Caller, caller_of, cookie_of
from app.play.players.house_names import HOUSE_NAMES
from app.play.players.names import is_made_up
from app.play.players.schemas import Player
from app.play.players.service import get_player, needs_name
from app.web.pages.assets import asset
from app.web.pages.field_limits import LONGEST
from app.web.pages.links import sign_in_link, spreadsheet_link, sso_link, with_query
from app.web.pages.modules import board_files, catalogue_of, modules_of
from app.web.pages.rows import round_cells, with_house
from spider_daily.messages import Message, Phrase
from spider_daily.rules.modes import DAILY_MODES, DISTINCT_MODES, Mode, mode_of

_THIS_COMPUTER = ("localhost", "127.0.0.1", "0.0.0.0", "::1")
_ONLY_HERE = Phrase(
    "only_here",
    "Links and codes made here work on this computer only. Open the site at the address that others use.",
)


@cache
def _environment(language: Language, root: str, site_name: str) -> jinja2.Environment:
    """One for each language, so that macros use it too."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        root=root,
        site_name=site_name,
        asset=lambda name: root + asset(name),
        languages=languages,
        modules_of=modules_of,
        board_files=board_files,
        catalogue_of=catalogue_of,
        longest=LONGEST,
        house_names=HOUSE_NAMES,
        medal_names=MEDAL_NAMES,
        daily_modes=DAILY_MODES,
        distinct_modes=DISTINCT_MODES,
    )
    environment.filters.update(
        clock_time=clock_time, moment=as_datetime, mode=_mode, with_house=with_house, round_cells=round_cells
    )
    environment.tests.update(made_up=is_made_up)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    install_language(environment, language)
    return environment


async def render(caller: Caller, template: str, status: int = 200, **context: Any) -> Response:
    me, ban = None, None
    # The board and the error pages must still show while the database is away.
    with suppress(Problem):
        me, ban = (
            await caller.services.db.read(partial(_visitor, caller)) if caller.token_hash else (None, None)
        )
    settings = caller.services.settings
    environment = _environment(caller.language, settings.root, settings.site_name)
    values = dict(
        request=caller.request,
        me=me,
        needs_name=needs_name(me),
        sign_in_link=sign_in_link(settings.root, caller.request.url),
        sso_link=sso_link(settings.root, caller.request) if settings.oidc_issuer else None,
        notice=caller.services.db.disk_fault or ban or getattr(caller.request.state, "notice", None),
        origin=caller.origin,
        only_here=_ONLY_HERE() if urlsplit(caller.origin).hostname in _THIS_COMPUTER else None,
        now=as_datetime(caller.services.clock()),
        today=caller.services.today(),
        zone=settings.timezone,
        by_invitation=settings.sign_up == "invite",
        spreadsheet=partial(spreadsheet_link, settings.root, caller.request),
        link=partial(with_query, settings.root, caller.request.url),
        **context,
    )
    html = await run_in_thread(lambda: environment.get_template(template).render(values), brief=True)
    response = HTMLResponse(html, status)
    return _renewing_cookie(caller, response) if me else response


def render_for_all(caller: Caller, template: str, context: Callable[[], dict[str, Any]]) -> Response:
    """A page that is the same for everyone who reads its language. It is made once, and needs no database."""
    settings = caller.services.settings
    response = HTMLResponse(
        _made_once(_environment(caller.language, settings.root, settings.site_name), template, context)
    )
    return _renewing_cookie(caller, response) if caller.known_player else response


@cache
def _made_once(environment: jinja2.Environment, template: str, context: Callable[[], dict[str, Any]]) -> str:
    return environment.get_template(template).render(context())


def _renewing_cookie(caller: Caller, response: Response) -> Response:
    """Each visit renews it, so that a guest who keeps coming never loses it.

    A script's reading of the page does not: from another tab, it could put an old cookie back just after a sign-in.
    """
    if caller.by_cookie and "text/html" in caller.request.headers.get("accept", ""):
        caller.set_cookie(response, cookie_of(caller.request))
    return response


async def render_error(request: Request, problem: Problem) -> Response:
    caller = caller_of(request)
    if problem.status == 404 and await _may_be_a_signed_out_operator(caller):
        return await render(caller, "admin/door.html", 401)
    template = "door" if problem.message.phrase == reasons.INVITATION_ONLY else "error"
    return await render(caller, f"pages/{template}.html", problem.status, problem=problem)


async def _may_be_a_signed_out_operator(caller: Caller) -> bool:
    """A browser at the console's address that is nobody's, or only a guest's."""
    if (
        caller.request.method != "GET"
        or caller.request.url.path.split("/")[1] != "admin"
        or not caller.by_cookie
    ):
        return False
    with suppress(Problem):
        me, _ = await caller.services.db.read(partial(_visitor, caller))
        return not (me and (me.has_password or me.invited))
    return False


def _visitor(caller: Caller, connection: Connection) -> tuple[Player | None, Message | None]:
    """The player, or else what a banned one is told."""
    try:
        return get_player(connection, caller.player_id(connection)), None
    except Banned as ban:
        return None, ban.message
    except Unauthenticated:
        return None, None


def _mode(answer: ModeAnswer | ModeView) -> Mode:
    """The mode of a game, a contest or a row of statistics."""
    fields = answer if isinstance(answer, dict) else vars(answer)
    return mode_of(fields["variant"], fields["suits"], **fields["rules"])
