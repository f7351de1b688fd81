"""Today's dailies, and those of earlier days."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from app.contests import dailies
from app.contests.challenges import challenges_of
from app.contests.schemas import MONTH_PATTERN, Daily, Day
from app.contests.service import contest_views
from app.games.history import list_games
from app.games.schemas import GamesParameters
from app.games.settling import SettledAt
from app.leaderboards.contests import read_leaderboard
from app.leaderboards.schemas import Leaderboard, LeaderboardParameters
from app.pages.calendars import weeks_of
from app.pages.rendering import render
from app.players.caller import CallerDependency

router = APIRouter(include_in_schema=False)

_LEADERS = LeaderboardParameters(limit=3)
_TO_RESUME = GamesParameters(limit=3, unfinished=True)
_RECENT_CHALLENGES = 5


@router.api_route("/", methods=["GET", "HEAD"])
async def home(caller: CallerDependency) -> Response:
    today, now = caller.services.today(), caller.services.clock()

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        daily = dailies.dailies_so_far(connection, today, me, now)
        challenges = challenges_of(connection, me, now, _RECENT_CHALLENGES) if me else []
        return {
            "daily": daily,
            "leaders": _leaders(connection, daily, me),
            "unfinished": list_games(connection, me, _TO_RESUME, now).games if me else [],
            "challenges": contest_views(connection, challenges, me, now),
        }

    return await render(caller, "pages/home.html", **await caller.read_public(read))


@router.get("/archive")
async def archive(
    caller: CallerDependency, month: Annotated[str | None, Query(pattern=MONTH_PATTERN)] = None
) -> Response:
    first = date.fromisoformat(f"{month}-01") if month else caller.services.today().replace(day=1)
    now = caller.services.clock()
    found = await caller.read_public(
        lambda connection, me: dailies.archive(connection, first.isoformat()[:7], me, now)
    )
    days = {daily.date: daily for daily in found.days}
    return await render(
        caller, "pages/archive.html", archive=found, first=first, weeks=weeks_of(first), days=days
    )


@router.get("/archive/{day}")
async def archived_day(caller: CallerDependency, now: SettledAt, day: Day) -> Response:

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        daily = dailies.get_daily(connection, day, caller.services.today(), me, now)
        return {"daily": daily, "leaders": _leaders(connection, daily, me)}

    return await render(caller, "pages/day.html", **await caller.read_public(read))


def _leaders(connection: Connection, daily: Daily, viewer_id: str | None) -> dict[str, Leaderboard]:
    return {
        contest.id: read_leaderboard(connection, contest.id, _LEADERS, viewer_id)
        for contest in daily.contests
    }
