from datetime import timedelta
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from app.contests.dailies import dailies_so_far
from app.contests.model import daily_id
from app.contests.schemas import Day
from app.errors import NotFound
from app.games.settling import settle
from app.leaderboards.schemas import PeriodParameters
from app.leagues import boards, service
from app.players.caller import Calling
from app.results.standings import Period
from app.web.pages.calendars import Span, span_of
from app.web.pages.parameters import ChosenMode
from app.web.rendering import render
from app.web.wording import long_date

router = APIRouter(include_in_schema=False)

_ONE_DAY = timedelta(days=1)


@router.get("/leagues")
async def leagues_page(caller: Calling) -> Response:
    leagues = await caller.browse(lambda connection, me: service.leagues_of(connection, me) if me else [])
    return await render(caller, "pages/leagues.html", leagues=leagues)


@router.get("/leagues/{league_id}")
async def league_page(
    caller: Calling, league_id: str, mode: ChosenMode, period: Period = "week", date: Day | None = None
) -> Response:
    today = caller.services.today()
    day = date or today
    wanted = PeriodParameters(variant=mode.variant.id, suits=mode.suits, period=period, date=day)
    now = await settle(caller.services)

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        if not me:
            raise NotFound("A league is private. Sign in, or ask a member for its invitation.")
        league = service.get_league(connection, me, league_id)
        opened = {contest.id: contest for contest in dailies_so_far(connection, day, me, now).contests}
        return {
            "league": league,
            "contest": opened.get(daily_id(day, mode)),
            "board": boards.league_board(connection, league, daily_id(day, mode), me),
            "standings": boards.league_standings(connection, league, wanted, today, me),
        }

    return await render(
        caller,
        "pages/league.html",
        mode=mode,
        period=period,
        day_span=Span(long_date(day), day - _ONE_DAY, day + _ONE_DAY if day < today else None),
        span=span_of(period, day, today),
        **await caller.browse(read),
    )


@router.get("/join/{code}")
async def invitation_page(caller: Calling, code: str) -> Response:
    invitation = await caller.browse(lambda connection, me: service.read_invitation(connection, me, code))
    return await render(caller, "pages/invitation.html", invitation=invitation, code=code)
