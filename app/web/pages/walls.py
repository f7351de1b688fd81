"""Views for a screen on the wall, and the short codes that they show. They hold counts, never cards."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from app.competition.contests.service import contest_view, get_contest
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.progress import progress
from app.competition.leaderboards.schemas import LeaderboardParameters
from app.competition.tournaments import short_codes
from app.competition.tournaments.schemas import TournamentStandingsParameters
from app.competition.tournaments.service import get_tournament, round_state, tournament_view
from app.competition.tournaments.standings import read_standings
from app.core.clock import SECOND, Millis
from app.core.errors import NotFound, Unavailable
from app.core.http.qr_codes import qr_code
from app.core.throttling.rates import Rate
from app.play.games.expiry import NowWithResults
from app.play.games.finality import Now
from app.play.players.caller import Caller, CallerDependency
from app.play.players.guesses import guessing, tell_guesser_apart
from app.web.pages.field_limits import LONGEST
from app.web.pages.rendering import render

T = TypeVar("T")
router = APIRouter(include_in_schema=False)

_MOST_SHOWN = 100
# Nobody scrolls a wall, so longer lists are shown a screen at a time, until the winner is announced above the top one.
_ROWS = 10
_SCREEN_TIME = 8 * SECOND
_kept_qr_code = lru_cache(maxsize=64)(qr_code)


@router.get("/contests/{contest_id}/wall")
async def challenge_wall(caller: CallerDependency, now: NowWithResults, contest_id: str) -> Response:
    contest = await caller.read_public(lambda connection, me: get_contest(connection, contest_id, me, now))
    if contest.tournament_id:
        return RedirectResponse(f"/tournaments/{contest.tournament_id}/wall")
    if not contest.has_race:
        raise NotFound

    def read(connection: Connection) -> dict[str, Any]:
        ranked = read_leaderboard(
            connection, contest.id, LeaderboardParameters(limit=_MOST_SHOWN), None
        ).entries
        return {
            "contest": contest_view(connection, contest, None, now),
            "tournament": None,
            "racers": _current_screen(progress(connection, contest, now).entrants, now),
            "entries": ranked[:_ROWS] if contest.is_final else _current_screen(ranked, now),
            "winners": ranked[:1],
            "code": short_codes.code_of(connection, contest.id),
        }

    shown = await caller.services.db.read(read)
    return await _wall(caller, "contests", contest.id, contest.is_final, shown)


@router.get("/tournaments/{tournament_id}/wall")
async def tournament_wall(caller: CallerDependency, now: NowWithResults, tournament_id: str) -> Response:

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        tournament = get_tournament(connection, tournament_id, me)
        ranked = read_standings(
            connection, tournament, TournamentStandingsParameters(limit=_MOST_SHOWN), None
        ).entries
        races = [
            (each, progress(connection, each, now).entrants)
            for each in tournament.rounds
            if round_state(each, now) == "open"
        ]
        # Of several open rounds, those in which someone is playing are shown one after another.
        busy = [
            race for race in races if any(each.status in ("playing", "stuck") for each in race[1])
        ] or races[:1]
        screens = [(each, screen) for each, rows in busy for screen in _screens(rows)]
        contest, racers = screens[now // _SCREEN_TIME % len(screens)] if screens else (None, [])
        view = tournament_view(connection, tournament, None, now)
        return {
            "contest": contest and contest_view(connection, contest, None, now),
            "tournament": view,
            "racers": racers,
            "entries": ranked[:_ROWS] if view.state == "final" else _current_screen(ranked, now),
            "winners": [entry for entry in ranked if entry.rank == 1],
            "code": short_codes.code_of(connection, tournament.id),
        }

    shown = await caller.read_public(read)
    return await _wall(caller, "tournaments", tournament_id, shown["tournament"].state == "final", shown)


@router.get("/go")
async def code_page(
    caller: CallerDependency, now: Now, code: Annotated[str, Query(max_length=LONGEST["short_code"])] = ""
) -> Response:
    return (
        await follow_code(caller, now, code)
        if code
        else await render(caller, "pages/go.html", problem=None, code="")
    )


@router.get("/go/{code}")
async def follow_code(caller: CallerDependency, _now: Now, code: str) -> Response:
    try:
        async with guessing(caller, Rate.SHORT_CODES):
            path = await caller.read_public(lambda connection, me: short_codes.path_for(connection, code, me))
    except NotFound as problem:
        response = await render(caller, "pages/go.html", problem.status, problem=problem, code=code)
        tell_guesser_apart(caller.request, response)
        return response
    return RedirectResponse(path, 303)


async def _wall(caller: Caller, folder: str, target_id: str, final: bool, shown: dict[str, Any]) -> Response:
    if not (final or shown["code"]):
        # On a full disk the wall still opens, with its QR code alone.
        with suppress(Unavailable):
            shown["code"] = await caller.services.db.write(
                partial(short_codes.make_code, target_id=target_id)
            )
    picture = _kept_qr_code(f"{caller.origin}/{folder}/{target_id}")
    return await render(caller, "pages/wall.html", final=final, qr_code=picture, **shown)


def _current_screen(rows: Sequence[T], now: Millis) -> Sequence[T]:
    screens = _screens(rows)
    return screens[now // _SCREEN_TIME % len(screens)]


def _screens(rows: Sequence[T]) -> list[Sequence[T]]:
    """At least one, which may be empty."""
    return [rows[start : start + _ROWS] for start in range(0, len(rows) or 1, _ROWS)]
