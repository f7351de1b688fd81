"""Pages about the visitor: their games, statistics and account."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.competition.contests.challenges import challenges_of
from app.competition.contests.schemas import Challenges
from app.core.errors import Problem
from app.core.http.schemas import Day, PageParameters
from app.manage.accounts.credentials import api_tokens
from app.manage.accounts.devices import device_name, sign_ins
from app.play.coach.habits import habits_of
from app.play.games.counting import NOTES
from app.play.games.expiry import NowWithOwnResults
from app.play.games.history import list_games
from app.play.games.schemas import GamePage, GamesParameters
from app.play.games.second_games import deal_held_games
from app.play.games.statistics import statistics
from app.play.players.caller import CallerDependency
from app.web.pages.calendars import span_of, weeks_of
from app.web.pages.links import way_back
from app.web.pages.parameters import ChosenMode, Cursor
from app.web.pages.rendering import render
from spider_daily.rules.modes import mode_of

router = APIRouter(include_in_schema=False)

_A_PAGE = 20


@router.get("/games")
async def games_page(
    caller: CallerDependency, now: NowWithOwnResults, unfinished: bool = False, cursor: Cursor = None
) -> Response:
    # The page also opens for a visitor, and while nothing can be written.
    with suppress(Problem):
        await deal_held_games(caller)
    wanted = GamesParameters(limit=_A_PAGE, unfinished=unfinished, cursor=cursor)
    page = await caller.read_public(
        lambda connection, me: (
            list_games(connection, me, wanted, now) if me else GamePage(games=[], next=None)
        )
    )
    return await render(caller, "pages/games.html", page=page, unfinished=unfinished, notes=NOTES)


@router.get("/challenges")
async def challenges_page(
    caller: CallerDependency, now: NowWithOwnResults, cursor: Cursor = None
) -> Response:
    wanted = PageParameters(limit=_A_PAGE, cursor=cursor)
    page = await caller.read_public(
        lambda connection, me: (
            challenges_of(connection, me, now, wanted)
            if me
            else Challenges(contests=[], rematches=[], next=None)
        )
    )
    return await render(caller, "pages/challenges.html", page=page)


@router.get("/challenges/new")
async def new_challenge_page(caller: CallerDependency) -> Response:
    # On a site by invitation, reading is what turns a stranger away.
    await caller.read_public(lambda _connection, _me: None)
    return await render(caller, "pages/new_challenge.html")


@router.get("/statistics")
async def statistics_page(
    caller: CallerDependency, now: NowWithOwnResults, mode: ChosenMode, date: Day | None = None
) -> Response:
    today = caller.services.day_at(now)
    day = date or today
    found = await caller.read_public(lambda connection, me: statistics(connection, me, today) if me else None)
    habits = await caller.read_public(lambda connection, _: habits_of(connection, found) if found else None)
    modes = found.modes if found else []
    if modes and "mode" not in caller.request.query_params:
        favourite = max(modes, key=lambda each: each.played)
        mode = mode_of(favourite.variant, favourite.suits)
    chosen = next(
        (each for each in modes if (each.variant, each.suits) == (mode.variant.id, mode.suits)), None
    )
    return await render(
        caller,
        "pages/statistics.html",
        statistics=found,
        habits=habits,
        mode=mode,
        accuracies=chosen.accuracy if chosen else [],
        dailies={result.day: result for result in (chosen.dailies if chosen else [])},
        weeks=weeks_of(day),
        span=span_of("month", day, today),
    )


@router.get("/account")
async def account_page(caller: CallerDependency, back: Annotated[str, Query(alias="next")] = "") -> Response:
    tokens = await caller.read_public(lambda connection, me: api_tokens(connection, me) if me else [])
    devices = await caller.read_public(lambda connection, me: sign_ins(connection, caller, me) if me else [])
    return await render(
        caller,
        "pages/account.html",
        tokens=tokens,
        sign_ins=devices,
        device_name=device_name,
        way_back=way_back(back),
    )


@router.get("/link")
async def device_link_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/link.html")


@router.get("/reset")
async def reset_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/reset.html")


@router.get("/welcome")
async def welcome_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/welcome.html")
