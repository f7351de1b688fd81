"""The operator's console. `app.manage.admin.gate` keeps everyone else from these routes."""

import re
from collections.abc import Callable
from typing import Annotated, Any, get_args

from fastapi import Query, Response
from sqlalchemy import Connection

from app.competition.contests.daily_jobs import why_dailies_fail
from app.competition.contests.model import daily_id
from app.competition.leagues.service import leagues_of
from app.competition.tournaments.service import tournament_view
from app.core.errors import NotFound
from app.core.jobs.queue import backlog
from app.manage.admin import audit, enrolments, queries
from app.manage.admin.gate import console_router
from app.manage.admin.schemas import MAX_ROSTER, Encoding
from app.manage.suspects import service as suspects
from app.manage.suspects.jobs import COMPARED_GAMES
from app.play.games.expiry import NowWithResults
from app.play.games.finality import Now
from app.play.players.caller import Caller, CallerDependency
from app.play.players.invitations import working_general
from app.web.pages.parameters import Search
from app.web.pages.rendering import render
from spider_daily.rules.modes import DAILY_MODES, MODES
from spider_engine.luck.evidence import MARKED_FROM, SUSPECT_FROM

router = console_router("/admin")

_SHOWN = 100


@router.get("")
async def players_page(caller: CallerDependency, search: Search = "") -> Response:
    def read(connection: Connection, _: str) -> dict[str, Any]:
        found = queries.find_players(connection, search.strip(), _SHOWN)
        return {
            "players": found,
            "enrolled": enrolments.enrolled_among(connection, [each.id for each in found]),
        }

    return await _page(caller, "players", read, search=search)


@router.get("/players/{player_id}")
async def player_page(caller: CallerDependency, _now: Now, player_id: str) -> Response:
    return await _page(
        caller,
        "player",
        lambda connection, _: {
            "player": queries.player_by_id(connection, player_id),
            "enrolled": enrolments.enrolled_among(connection, [player_id]),
            "results": queries.results_of_player(connection, player_id, _SHOWN),
            "entries": audit.entries(connection, _SHOWN, about=player_id),
        },
    )


@router.get("/results")
async def results_page(caller: CallerDependency, now: NowWithResults, contest: Search = "") -> Response:
    """`contest` is an id, or the address of its page."""
    dailies = {daily_id(caller.services.day_at(now), mode): mode for mode in DAILY_MODES}
    contest_id = re.sub(r".*/contests/|[/?#].*", "", contest.strip())

    def read(connection: Connection, _: str) -> dict[str, Any]:
        try:
            results = queries.results_of_contest(connection, contest_id, 10 * _SHOWN, now)
        except NotFound:
            return {"results": None}
        return {"results": results, "named": queries.contest_named(connection, contest_id)}

    return await _page(caller, "results", read, contest=contest, dailies=dailies)


@router.get("/groups")
async def groups_page(caller: CallerDependency, now: Now, search: Search = "") -> Response:

    def read(connection: Connection, _: str) -> dict[str, Any]:
        found = queries.tournaments_named(connection, search.strip(), _SHOWN)
        return {
            "leagues": queries.leagues_named(connection, search.strip(), _SHOWN),
            "tournaments": [tournament_view(connection, each, None, now) for each in found],
            "given_names": {each.id: each.given_name for each in found},
        }

    return await _page(caller, "groups", read, search=search)


@router.get("/suspects")
async def suspects_page(caller: CallerDependency, _now: Now) -> Response:
    def read(connection: Connection, _: str) -> dict[str, Any]:
        found = [
            (player, suspects.luckiest(suspects.attempts_of(connection, player.id), COMPARED_GAMES))
            for player in suspects.suspects(connection, _SHOWN)
        ]
        played = [game.contest_id for _, games in found for game in games]
        return {"suspects": found, "final": queries.final_contests(connection, played)}

    return await _page(caller, "suspects", read, suspect_from=SUSPECT_FROM, marked_from=MARKED_FROM)


@router.get("/invitations")
async def invitations_page(caller: CallerDependency) -> Response:
    now = caller.services.clock()
    return await _page(
        caller,
        "invitations",
        lambda connection, me: {
            "links": working_general(connection, now),
            "leagues": leagues_of(connection, me),
            "lists": enrolments.all_lists(connection),
        },
        encodings=get_args(Encoding),
        most_people=MAX_ROSTER,
    )


@router.get("/server")
async def server_page(caller: CallerDependency) -> Response:
    services, today = caller.services, caller.services.today()
    backups = services.settings.backups

    def read(connection: Connection, _: str) -> dict[str, Any]:
        waiting = backlog(connection, services.clock())
        return {
            "ready": queries.dailies_ready(connection, today, services.settings.days_ahead),
            "dailies_fault": why_dailies_fail(services, today, connection),
            "failed": queries.failed_jobs(connection),
            "due": sum(count for (_, state), count in waiting.items() if state == "due"),
            "backups": backups.existing() if backups else [],
        }

    return await _page(caller, "server", read, backup_folder=backups and backups.folder)


@router.get("/log")
async def log_page(
    caller: CallerDependency, before: Annotated[int | None, Query(ge=1, le=1 << 62)] = None
) -> Response:
    return await _page(
        caller, "log", lambda connection, _: {"entries": audit.entries(connection, _SHOWN, before=before)}
    )


async def _page(
    caller: Caller, name: str, read: Callable[[Connection, str], dict[str, Any]], **context: Any
) -> Response:
    shared: dict[str, Any] = {
        "most": _SHOWN,
        "acts": audit.AuditEvent,
        "modes": MODES,
        "standing_of": queries.standing_of,
    }
    return await render(caller, f"admin/{name}.html", **shared, **context, **await caller.read(read))
