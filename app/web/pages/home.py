"""Today's dailies, and those of earlier days."""

from datetime import date, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from app.competition.contests import dailies
from app.competition.contests.medals import month_of_medals
from app.competition.contests.schemas import MONTH_PATTERN, ContestView, Daily
from app.competition.contests.service import get_contest
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.schemas import Leaderboard, LeaderboardParameters
from app.competition.leaderboards.sharing import share_text
from app.core.clock import Millis, start_of
from app.core.http.schemas import Day
from app.play.games.expiry import NowWithOwnResults, NowWithResults
from app.play.games.history import games_to_resume, usual_modes
from app.play.games.statistics import streaks_of
from app.play.players.caller import Caller, CallerDependency
from app.play.puzzles.daily import standing
from app.web.pages.calendars import weeks_of
from app.web.pages.main_action import main_action
from app.web.pages.rendering import render
from app.web.pages.waiting import waiting_for

router = APIRouter(include_in_schema=False)

_LEADERS = LeaderboardParameters(limit=3)
_OWN_RESULT = LeaderboardParameters(limit=1)
_TO_RESUME = 10


@router.get("/")
async def home(caller: CallerDependency, now: NowWithOwnResults) -> Response:
    today = caller.services.day_at(now)
    today_so_far = now - start_of(today, caller.services.settings.timezone)

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        daily = dailies.dailies_so_far(connection, today, me, now)
        yesterday = (
            dailies.dailies_so_far(connection, today - timedelta(days=1), me, now).contests if me else []
        )
        unfinished = games_to_resume(connection, me, _TO_RESUME, now) if me else []
        usual = usual_modes(connection, me, today.isoformat()) if me else []
        action = main_action(unfinished, daily.contests, usual, today_so_far)
        waiting = waiting_for(connection, me, yesterday, now) if me else []
        resumed = action.game["id"] if action.game else None
        return {
            "daily": daily,
            "action": action,
            "result": _result_in(connection, action.daily.id, me, caller, now) if action.daily else None,
            "waiting": [each for each in waiting if not each.entry or each.entry.game != resumed],
            "left_game": next(
                (each for each in unfinished if not each["ranked"] and each["id"] != resumed), None
            ),
            "yesterday": _with_results(connection, yesterday, me),
            "streaks": streaks_of(connection, me, today) if me else None,
            # A day counts once its game has ended, so a streak seems broken while that is still under way.
            "streak_is_pending": any(
                each.entry and each.entry.status in ("playing", "stuck") for each in yesterday
            ),
            "puzzle": standing(connection, me, today),
            "month": month_of_medals(connection, me, today.isoformat()[:7]),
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
    medals = await caller.read_public(lambda connection, me: month_of_medals(connection, me, found.month))
    days = {daily.date: daily for daily in found.days}
    return await render(
        caller,
        "pages/archive.html",
        archive=found,
        first=first,
        weeks=weeks_of(first),
        days=days,
        medals=medals,
    )


@router.get("/archive/{day}")
async def archived_day(caller: CallerDependency, now: NowWithResults, day: Day) -> Response:

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        daily = dailies.get_daily(connection, day, caller.services.today(), me, now)
        return {"daily": daily, "leaders": _leaders(connection, daily, me)}

    return await render(caller, "pages/day.html", **await caller.read_public(read))


def _result_in(
    connection: Connection, contest_id: str, viewer_id: str | None, caller: Caller, now: Millis
) -> Leaderboard:
    board = read_leaderboard(connection, contest_id, _OWN_RESULT, viewer_id)
    board.share = share_text(get_contest(connection, contest_id, viewer_id, now), board, caller)
    return board


def _with_results(
    connection: Connection, contests: list[ContestView], player_id: str | None
) -> list[tuple[ContestView, Leaderboard]]:
    """Those in which the player has a result."""
    boards = [
        (each, read_leaderboard(connection, each.id, _OWN_RESULT, player_id))
        for each in contests
        if each.entry
    ]
    return [(contest, board) for contest, board in boards if board.me]


def _leaders(connection: Connection, daily: Daily, viewer_id: str | None) -> dict[str, Leaderboard]:
    return {
        contest.id: read_leaderboard(connection, contest.id, _LEADERS, viewer_id)
        for contest in daily.contests
    }
