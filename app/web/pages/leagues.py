from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from app.competition.contests.dailies import dailies_so_far
from app.competition.contests.model import daily_id
from app.competition.leaderboards.schemas import PeriodParameters
from app.competition.leagues import leaderboards, service
from app.competition.leagues.schemas import PLAYER_ID
from app.competition.tournaments.service import tournaments_of
from app.core import reasons
from app.core.db.tables import tournaments
from app.core.errors import NotFound
from app.core.http.schemas import Day, PageParameters
from app.play.games.expiry import NowWithResults
from app.play.players.caller import CallerDependency
from app.play.results.standings import Period
from app.web.pages.calendars import span_of
from app.web.pages.parameters import ChosenMode
from app.web.pages.rendering import render

router = APIRouter(include_in_schema=False)

_TOURNAMENTS = PageParameters(limit=10)


@router.get("/leagues")
async def leagues_page(caller: CallerDependency) -> Response:
    leagues = await caller.read_public(
        lambda connection, me: service.leagues_of(connection, me) if me else []
    )
    return await render(caller, "pages/leagues.html", leagues=leagues)


@router.get("/leagues/{league_id}")
async def league_page(
    caller: CallerDependency,
    now: NowWithResults,
    league_id: str,
    mode: ChosenMode,
    period: Period = "week",
    date: Day | None = None,
    standings_date: Day | None = None,
    undo: bool = True,
) -> Response:
    today = caller.services.day_at(now)
    day, standings_day = date or today, standings_date or today
    wanted = PeriodParameters(
        variant=mode.variant.id, suits=mode.suits, period=period, date=standings_day, undo=undo
    )

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        if not me:
            raise NotFound(reasons.LEAGUE_IS_PRIVATE())
        league = service.get_league(connection, me, league_id)
        opened = {contest.id: contest for contest in dailies_so_far(connection, day, me, now).contests}
        contest = opened.get(daily_id(day, mode))
        return {
            "league": league,
            "tournaments": tournaments_of(
                connection, me, now, _TOURNAMENTS, tournaments.c.league_id == league.id
            ).tournaments,
            "contest": contest,
            # House players play a daily ahead of its day, so one that has not opened has no leaderboard.
            "leaderboard": contest and leaderboards.league_leaderboard(connection, league, contest.id, me),
            "standings": leaderboards.league_standings(connection, league, wanted, today, me),
        }

    return await render(
        caller,
        "pages/league.html",
        mode=mode,
        wanted=wanted,
        day_span=span_of("day", day, today),
        span=span_of(period, standings_day, today),
        **await caller.read_public(read),
    )


@router.get("/join/{code}")
async def invitation_page(
    caller: CallerDependency, code: str, by: Annotated[str | None, Query(pattern=PLAYER_ID)] = None
) -> Response:
    invitation = await caller.read_public(
        lambda connection, me: service.read_invitation(connection, me, code, by)
    )
    return await render(caller, "pages/invitation.html", invitation=invitation, code=code)
