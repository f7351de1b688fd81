"""Today's dailies, and those of earlier days."""

from datetime import date, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from app.competition.contests import dailies
from app.competition.contests.challenges import challenges_of
from app.competition.contests.house import house_records
from app.competition.contests.schemas import MONTH_PATTERN, ContestView, Daily
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.schemas import Leaderboard, LeaderboardParameters
from app.competition.tournaments.service import is_unfinished, tournaments_of
from app.core.clock import Millis
from app.core.http.schemas import Day, PageParameters
from app.play.games.expiry import NowWithOwnResults, NowWithResults
from app.play.games.history import games_to_resume
from app.play.games.statistics import streaks_of
from app.play.players.caller import CallerDependency
from app.web.pages.calendars import weeks_of
from app.web.pages.rendering import render

router = APIRouter(include_in_schema=False)

_LEADERS = LeaderboardParameters(limit=3)
_TO_RESUME = 3
_FIRST_CHALLENGES = PageParameters(limit=5)
_FIRST_TOURNAMENTS = PageParameters(limit=3)


@router.get("/")
async def home(caller: CallerDependency, now: NowWithOwnResults) -> Response:
    today = caller.services.day_at(now)

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        daily = dailies.dailies_so_far(connection, today, me, now)
        return {
            "daily": daily,
            "leaders": _leaders(connection, daily, me),
            "yesterday": _finished_on(connection, today - timedelta(days=1), me, now) if me else [],
            "unfinished": games_to_resume(connection, me, today.isoformat(), _TO_RESUME, now) if me else [],
            "challenges": challenges_of(connection, me, now, _FIRST_CHALLENGES).contests if me else [],
            "tournaments": tournaments_of(connection, me, now, _FIRST_TOURNAMENTS, is_unfinished).tournaments
            if me
            else [],
            "streaks": streaks_of(connection, me, today) if me else None,
            "house_records": house_records(connection, me) if me else [],
        }

    return await render(caller, "pages/home.html", **await caller.read_public(read))


@router.get("/archive")
async def archive(
    caller: CallerDependency,
    now: NowWithOwnResults,
    month: Annotated[str | None, Query(pattern=MONTH_PATTERN)] = None,
) -> Response:
    first = date.fromisoformat(f"{month}-01") if month else caller.services.today().replace(day=1)
    found = await caller.read_public(
        lambda connection, me: dailies.archive(connection, first.isoformat()[:7], me, now)
    )
    days = {daily.date: daily for daily in found.days}
    return await render(
        caller, "pages/archive.html", archive=found, first=first, weeks=weeks_of(first), days=days
    )


@router.get("/archive/{day}")
async def archived_day(caller: CallerDependency, now: NowWithResults, day: Day) -> Response:

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        daily = dailies.get_daily(connection, day, caller.services.today(), me, now)
        return {"daily": daily, "leaders": _leaders(connection, daily, me)}

    return await render(caller, "pages/day.html", **await caller.read_public(read))


def _finished_on(
    connection: Connection, day: date, player_id: str, now: Millis
) -> list[tuple[ContestView, Leaderboard]]:
    """That day's dailies in which the player has a result."""
    entered = [
        each for each in dailies.dailies_so_far(connection, day, player_id, now).contests if each.entry
    ]
    boards = [
        read_leaderboard(connection, each.id, LeaderboardParameters(limit=1), player_id) for each in entered
    ]
    return [(contest, board) for contest, board in zip(entered, boards, strict=True) if board.me]


def _leaders(connection: Connection, daily: Daily, viewer_id: str | None) -> dict[str, Leaderboard]:
    return {
        contest.id: read_leaderboard(connection, contest.id, _LEADERS, viewer_id)
        for contest in daily.contests
    }
