from typing import Literal

from fastapi import APIRouter, Response

from app.contests.schemas import Day
from app.games.settling import SettledAt
from app.leaderboards.schemas import StandingsParameters
from app.leaderboards.standings import read_standings
from app.pages.calendars import span_of
from app.pages.parameters import ChosenMode, Cursor
from app.pages.rendering import render
from app.players.caller import CallerDependency
from app.players.schemas import PlayerKind
from app.results.standings import Period

router = APIRouter(include_in_schema=False)


@router.get("/standings")
async def standings_page(
    caller: CallerDependency,
    now: SettledAt,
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
