from typing import Literal

from fastapi import APIRouter, Response

from app.competition.leaderboards.schemas import StandingsParameters
from app.competition.leaderboards.standings import read_standings
from app.core.http.schemas import Day
from app.play.games.expiry import NowWithResults
from app.play.players.caller import CallerDependency
from app.play.players.schemas import PlayerKind
from app.play.results.standings import Period
from app.web.pages.calendars import span_of
from app.web.pages.parameters import ChosenMode, Cursor
from app.web.pages.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/standings")
async def standings_page(
    caller: CallerDependency,
    now: NowWithResults,
    mode: ChosenMode,
    period: Period = "week",
    date: Day | None = None,
    kind: PlayerKind = "human",
    undo: bool = True,
    around: Literal["me"] | None = None,
    cursor: Cursor = None,
) -> Response:
    today = caller.services.day_at(now)
    wanted = StandingsParameters(
        variant=mode.variant.id,
        suits=mode.suits,
        period=period,
        date=date or today,
        kind=kind,
        undo=undo,
        around=None if cursor else around,
        cursor=cursor,
    )
    found = await caller.read_public(lambda connection, me: read_standings(connection, wanted, today, me))
    span = span_of(period, date or today, today)
    return await render(caller, "pages/standings.html", standings=found, mode=mode, wanted=wanted, span=span)
