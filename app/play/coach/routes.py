from collections.abc import Iterable
from typing import Annotated

from fastapi import Query, Response
from sqlalchemy import Connection

from app.core import reasons
from app.core.engine.client import EngineClient
from app.core.errors import (
    ContestNotFinal,
    GameNotOver,
    LimitReached,
    NotFound,
    NotReady,
    RankedGame,
    StaleVersion,
)
from app.core.http.routing import PREFIX, api_router
from app.core.throttling.rates import Rate
from app.play.coach.hints import GAME_IS_OVER, LONG_GAME, hint_for
from app.play.coach.reports import report_on
from app.play.coach.schemas import (
    Analysis,
    Hint,
    HintParameters,
    ReportParameters,
    ReportView,
    ReviewView,
    SolverLine,
)
from app.play.coach.unfinished_reports import report_so_far
from app.play.games import store
from app.play.games.finality import Now
from app.play.games.model import Game
from app.play.games.records import no_longer_secret, readable_game, secret_record_of, with_log
from app.play.games.responses import game_response
from app.play.games.solver_lines import note_line
from app.play.games.views import GameView
from app.play.players.caller import CallerDependency, for_anyone, for_players
from spider_daily.rules.actions import Play, parse_play
from spider_daily.rules.records import Record
from spider_engine.solver.answers import Review

router = api_router("Hints and review", PREFIX + "/games/{game_id}")

ANALYSIS_SECONDS = 5
REVIEW_SECONDS = 10
_SEARCH = for_players(NotFound, ContestNotFinal, NotReady)


@router.get("/hint", **for_players(NotFound, RankedGame, NotReady))
async def get_hint(
    caller: CallerDependency, game_id: str, wanted: Annotated[HintParameters, Query()]
) -> Hint:
    """A good next action, with its reason and the chance of winning, from the cards that you have seen."""

    def read(connection: Connection, me: str) -> Record | None:
        game = store.own_game(connection, me, game_id)
        if game.ranked:
            raise RankedGame
        # A hint reads the whole log.
        if game.state.moves > LONG_GAME:
            caller.spend(Rate.RECORDED_ACTIONS, game.state.moves)
        return None if game.outcome else secret_record_of(connection, game)

    if record := await caller.read(read, Rate.HINTS):
        return await hint_for(caller.services.engine, record, wanted.idea, caller.language)
    return Hint(action=None, reason=caller.language.word(GAME_IS_OVER()))


@router.get("/report", **for_anyone(NotFound, ContestNotFinal, GameNotOver, NotReady))
async def get_report(
    caller: CallerDependency, now: Now, game_id: str, wanted: Annotated[ReportParameters, Query()]
) -> ReportView:
    """How well a finished game was played, judged by the cards that its player had seen.

    Your own game has one at once, also in a live contest; anyone's ranked game once its contest is final.
    """
    game = await caller.read_public(lambda connection, me: readable_game(connection, me, game_id))
    if not game.outcome_at(now):
        if wanted.unfinished and game.origin == "record":
            return await report_so_far(caller, game)
        raise GameNotOver
    return await report_on(caller, game, wanted.wait)


@router.post("/analysis", **_SEARCH)
async def analyse(caller: CallerDependency, _now: Now, game_id: str) -> Analysis:
    """Can the game still be won from here? The solver sees every card."""
    game = await caller.read(lambda connection, me: store.own_game(connection, me, game_id))
    no_longer_secret(game)
    found = await caller.search(
        lambda engine: engine.analyse(game.mode, game.layout, game.state.position, ANALYSIS_SECONDS)
    )
    return Analysis(verdict=found.verdict, solution=_as_text(found.solution))


@router.post("/review", **_SEARCH)
async def review(caller: CallerDependency, _now: Now, game_id: str) -> ReviewView:
    """The last point at which the solver, which sees every card, still finds a win. `/branch` plays on from there."""

    async def read_and_review(engine: EngineClient) -> tuple[Record, Review]:
        logged = await caller.read(
            lambda connection, me: with_log(connection, store.own_game(connection, me, game_id))
        )
        record = logged.record()
        return record, await engine.review(record, REVIEW_SECONDS)

    record, found = await caller.search(read_and_review)
    following = record.actions[found.last_winnable :] if found.afterwards else ()
    return ReviewView(
        next_action=str(following[0]) if following else None,
        last_winnable=found.last_winnable,
        solution=_as_text(found.solution),
        afterwards=found.afterwards,
    )


@router.post(
    "/assist",
    response_model=GameView,
    **for_players(NotFound, ContestNotFinal, RankedGame),
)
async def mark_assisted(caller: CallerDependency, now: Now, game_id: str) -> Response:
    """Mark a game under way as played with the solver's help, so that it cannot count as won."""

    def mark(connection: Connection, player_id: str) -> Game:
        game = no_longer_secret(store.own_game(connection, player_id, game_id, lock=True))
        if game.ranked:
            raise RankedGame(reasons.RANKED_GAME_STAYS())
        if game.outcome:
            return game
        note_line(connection, game, None)
        return store.amend(connection, game, assisted=True)

    return game_response(await caller.write(mark, Rate.ACTIONS), now)


@router.put(
    "/solver-line",
    status_code=204,
    **for_players(NotFound, ContestNotFinal, StaleVersion, LimitReached),
)
async def note_solver_line(caller: CallerDependency, _now: Now, game_id: str, body: SolverLine) -> None:
    """Say that the solver is about to play these actions, so that the report does not take them for yours."""
    line = [parse_play(action) for action in body.actions]

    def note(connection: Connection, player_id: str) -> None:
        game = no_longer_secret(store.own_game(connection, player_id, game_id, lock=True))
        if body.version != game.version:
            raise StaleVersion
        note_line(connection, game, line)

    await caller.write(note, Rate.ACTIONS)


def _as_text(plays: Iterable[Play] | None) -> list[str] | None:
    return None if plays is None else [str(play) for play in plays]
