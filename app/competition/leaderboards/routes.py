from functools import partial
from typing import Annotated

from fastapi import Query, Response
from sqlalchemy import Connection

from app.competition.contests.service import get_contest
from app.competition.leaderboards import schemas, sheet_layouts
from app.competition.leaderboards import spreadsheets as sheets
from app.competition.leaderboards.contests import histogram, read_leaderboard
from app.competition.leaderboards.live import EVENTS, event_stream
from app.competition.leaderboards.progress import progress
from app.competition.leaderboards.sharing import share_text
from app.competition.leaderboards.standings import read_standings
from app.competition.leaderboards.watched_contest import WatchedContest
from app.core.errors import NotFound, NotReady
from app.core.http.routing import api_router
from app.play.games.expiry import NowWithResults
from app.play.games.finality import Now
from app.play.players.caller import CallerDependency, for_anyone

router = api_router("Leaderboards")


@router.get(
    "/contests/{contest_id}/leaderboard",
    response_model=schemas.Leaderboard,
    **for_anyone(NotFound, NotReady, also=sheets.ALSO_CSV),
)
async def get_leaderboard(
    caller: CallerDependency,
    now: NowWithResults,
    contest_id: str,
    wanted: Annotated[schemas.LeaderboardParameters, Query()],
) -> schemas.Leaderboard | Response:
    """Finished ranked games: more runs, fewer face-down cards, fewer moves, less time, earlier finish."""

    def read(
        connection: Connection, me: str | None, page: schemas.LeaderboardParameters
    ) -> schemas.Leaderboard:
        contest = get_contest(connection, contest_id, me, now)
        leaderboard = read_leaderboard(connection, contest.id, page, me)
        leaderboard.share = share_text(contest, leaderboard, caller)
        return leaderboard

    def lay_out(connection: Connection, me: str | None) -> sheet_layouts.Layout[schemas.LeaderboardEntry]:
        contest = get_contest(connection, contest_id, me, now)
        return sheet_layouts.leaderboard(connection, contest, caller.services.day_at(contest.opens_at))

    if wanted.format == "csv":
        return await sheets.spreadsheet(caller, wanted, read, lay_out)
    return await caller.read_public(lambda connection, me: read(connection, me, wanted))


@router.get("/contests/{contest_id}/histogram", **for_anyone(NotFound, NotReady))
async def get_histogram(
    caller: CallerDependency, now: Now, contest_id: str, choice: Annotated[schemas.LeaderboardChoice, Query()]
) -> schemas.Histogram:
    """How many moves the wins took."""
    return await caller.read_public(
        lambda connection, me: histogram(connection, get_contest(connection, contest_id, me, now), choice, me)
    )


@router.get("/contests/{contest_id}/progress", **for_anyone(NotFound, NotReady))
async def get_progress(caller: CallerDependency, now: Now, contest_id: str) -> schemas.Progress:
    """Runs, face-down cards and moves of each entrant of a challenge or a round, finished or not."""
    return await caller.read_public(
        lambda connection, me: progress(connection, get_contest(connection, contest_id, me, now), now)
    )


@router.get(
    "/contests/{contest_id}/events",
    response_class=Response,
    **for_anyone(NotFound, NotReady, also={200: EVENTS}),
)
async def watch_contest(
    caller: CallerDependency, contest_id: str, choice: Annotated[schemas.WatchParameters, Query()]
) -> Response:
    """Server-sent events, each at once and again when it changes.

    `leaderboard` is the top page, `contest` the contest, and but for a daily, `progress` its entrants.
    """
    now = caller.services.clock()
    admit = partial(caller.read_public, lambda connection, me: get_contest(connection, contest_id, me, now))
    is_private = (await admit()).kind == "round" or caller.services.settings.sign_up == "invite"
    return event_stream(
        caller, WatchedContest(contest_id, choice.kind, choice.brief), admit if is_private else None
    )


@router.get("/standings", response_model=schemas.Standings, **for_anyone(NotReady, also=sheets.ALSO_CSV))
async def get_standings(
    caller: CallerDependency, now: NowWithResults, wanted: Annotated[schemas.StandingsParameters, Query()]
) -> schemas.Standings | Response:
    """Points from the dailies of one mode: 1 a turned card, 10 a run, and for a win 100 × par ÷ moves more."""
    today = caller.services.day_at(now)

    def read(connection: Connection, me: str | None, page: schemas.StandingsParameters) -> schemas.Standings:
        return read_standings(connection, page, today, me)

    if wanted.format == "csv":
        return await sheets.spreadsheet(
            caller, wanted, read, lambda *_: sheet_layouts.standings(wanted, today)
        )
    return await caller.read_public(lambda connection, me: read(connection, me, wanted))
