"""Pages about the visitor: their games, statistics and account."""

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from app.accounts.credentials import api_tokens
from app.contests.schemas import Day
from app.games.history import list_games, statistics
from app.games.schemas import GamePage, GamesParameters, Statistics
from app.games.settling import settle
from app.players.caller import Calling
from app.web.pages.calendars import span_of, weeks_of
from app.web.pages.parameters import ChosenMode, Cursor
from app.web.rendering import render

router = APIRouter(include_in_schema=False)

_GAMES_A_PAGE = 20


@router.get("/games")
async def games_page(caller: Calling, unfinished: bool = False, cursor: Cursor = None) -> Response:
    wanted, now = (
        GamesParameters(limit=_GAMES_A_PAGE, unfinished=unfinished, cursor=cursor),
        caller.services.clock(),
    )
    page = await caller.browse(
        lambda connection, me: (
            list_games(connection, me, wanted, now) if me else GamePage(games=[], next=None)
        )
    )
    return await render(caller, "pages/games.html", page=page, unfinished=unfinished)


@router.get("/statistics")
async def statistics_page(caller: Calling, mode: ChosenMode, date: Day | None = None) -> Response:
    today = caller.services.today()
    day = date or today
    await settle(caller.services)

    def read(connection: Connection, me: str | None) -> Statistics:
        return statistics(connection, me, today) if me else Statistics(modes=[])

    modes = (await caller.browse(read)).modes
    dailies = next(
        (each.dailies for each in modes if (each.variant, each.suits) == (mode.variant.id, mode.suits)), []
    )
    return await render(
        caller,
        "pages/statistics.html",
        modes=modes,
        mode=mode,
        dailies={result.day: result for result in dailies},
        weeks=weeks_of(day),
        span=span_of("month", day, today),
    )


@router.get("/account")
async def account_page(caller: Calling) -> Response:
    tokens = await caller.browse(lambda connection, me: api_tokens(connection, me) if me else [])
    return await render(caller, "pages/account.html", tokens=tokens)


@router.get("/reset")
async def reset_page(caller: Calling) -> Response:
    return await render(caller, "pages/reset.html")
