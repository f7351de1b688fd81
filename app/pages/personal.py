"""Pages about the visitor: their games, statistics and account."""

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from app.accounts.credentials import api_tokens
from app.contests.schemas import Day
from app.games.history import list_games, statistics
from app.games.schemas import GamePage, GamesParameters, Statistics
from app.games.settling import OwnGamesSettledAt
from app.pages.calendars import span_of, weeks_of
from app.pages.parameters import ChosenMode, Cursor
from app.pages.rendering import render
from app.players.caller import CallerDependency

router = APIRouter(include_in_schema=False)

_GAMES_A_PAGE = 20


@router.get("/games")
async def games_page(caller: CallerDependency, unfinished: bool = False, cursor: Cursor = None) -> Response:
    wanted, now = (
        GamesParameters(limit=_GAMES_A_PAGE, unfinished=unfinished, cursor=cursor),
        caller.services.clock(),
    )
    page = await caller.read_public(
        lambda connection, me: (
            list_games(connection, me, wanted, now) if me else GamePage(games=[], next=None)
        )
    )
    return await render(caller, "pages/games.html", page=page, unfinished=unfinished)


@router.get("/statistics")
async def statistics_page(
    caller: CallerDependency, now: OwnGamesSettledAt, mode: ChosenMode, date: Day | None = None
) -> Response:
    today = caller.services.day_at(now)
    day = date or today

    def read(connection: Connection, me: str | None) -> Statistics:
        return statistics(connection, me, today) if me else Statistics(modes=[], with_options=[])

    found = await caller.read_public(read)
    dailies = next(
        (each.dailies for each in found.modes if (each.variant, each.suits) == (mode.variant.id, mode.suits)),
        [],
    )
    return await render(
        caller,
        "pages/statistics.html",
        modes=found.modes,
        with_options=found.with_options,
        mode=mode,
        dailies={result.day: result for result in dailies},
        weeks=weeks_of(day),
        span=span_of("month", day, today),
    )


@router.get("/account")
async def account_page(caller: CallerDependency) -> Response:
    tokens = await caller.read_public(lambda connection, me: api_tokens(connection, me) if me else [])
    return await render(caller, "pages/account.html", tokens=tokens)


@router.get("/reset")
async def reset_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/reset.html")
