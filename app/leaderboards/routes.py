from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from app.contests.service import get_contest
from app.errors import NotFound, NotReady
from app.games.settling import SettledAt
from app.http.routing import api_router
from app.leaderboards import schemas
from app.leaderboards.contests import histogram, read_leaderboard
from app.leaderboards.live import LiveLeaderboards
from app.leaderboards.progress import progress
from app.leaderboards.sharing import share_text
from app.leaderboards.standings import read_standings
from app.players.caller import CallerDependency, for_anyone

router = api_router("Leaderboards")

_EVENTS = {"description": "An event stream", "content": {"text/event-stream": {"schema": {"type": "string"}}}}


@router.get("/contests/{contest_id}/leaderboard", **for_anyone(NotFound, NotReady))
async def get_leaderboard(
    caller: CallerDependency,
    now: SettledAt,
    contest_id: str,
    wanted: Annotated[schemas.LeaderboardParameters, Query()],
) -> schemas.Leaderboard:
    """Finished ranked games: more runs, fewer face-down cards, fewer moves, less time, earlier finish."""

    def read(connection: Connection, viewer_id: str | None) -> schemas.Leaderboard:
        contest = get_contest(connection, contest_id, now)
        leaderboard = read_leaderboard(connection, contest.id, wanted, viewer_id)
        leaderboard.share = share_text(contest, leaderboard, caller)
        return leaderboard

    return await caller.read_public(read)


@router.get("/contests/{contest_id}/histogram", **for_anyone(NotFound))
async def get_histogram(
    caller: CallerDependency, contest_id: str, choice: Annotated[schemas.LeaderboardChoice, Query()]
) -> schemas.Histogram:
    """How many moves the wins took."""
    now = caller.services.clock()
    return await caller.read_public(
        lambda connection, me: histogram(connection, get_contest(connection, contest_id, now), choice, me)
    )


@router.get("/contests/{contest_id}/progress", **for_anyone(NotFound))
async def get_progress(caller: CallerDependency, contest_id: str) -> schemas.Progress:
    """Runs, face-down cards and moves of each entrant of a challenge, finished or not."""
    now = caller.services.clock()
    return await caller.read_public(
        lambda connection, _: progress(connection, get_contest(connection, contest_id, now), now)
    )


@router.get(
    "/contests/{contest_id}/events", response_class=Response, **for_anyone(NotFound, also={200: _EVENTS})
)
async def watch_contest(
    caller: CallerDependency, contest_id: str, choice: Annotated[schemas.KindParameters, Query()]
) -> Response:
    """Server-sent events, each at once and again when it changes.

    `leaderboard` is the top page, `contest` the contest, and for a challenge, `progress` its entrants.
    """
    now = caller.services.clock()
    await caller.read_public(lambda connection, _: get_contest(connection, contest_id, now))
    live: LiveLeaderboards = caller.request.app.state.live
    live.check_room(caller.address)
    return StreamingResponse(
        live.stream(contest_id, choice.kind, caller.address),
        media_type="text/event-stream",
        # nginx would otherwise hold events back.
        headers={"X-Accel-Buffering": "no"},
    )


@router.get("/standings", **for_anyone(NotReady))
async def get_standings(
    caller: CallerDependency, now: SettledAt, wanted: Annotated[schemas.StandingsParameters, Query()]
) -> schemas.Standings:
    """Points from the dailies of one mode: 1 a turned card, 10 a run, and for a win 100 × par ÷ moves more."""
    today = caller.services.day_at(now)
    return await caller.read_public(lambda connection, me: read_standings(connection, wanted, today, me))
