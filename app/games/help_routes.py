"""Help with a game: hints from the face-up cards, and the solver's verdicts from all of them."""

import asyncio
from collections.abc import Iterable

from fastapi import Response
from sqlalchemy import Connection

from app import reasons
from app.errors import ContestNotFinal, NotFound, NotReady, RankedGame
from app.games import store
from app.games.model import Game
from app.games.records import no_longer_secret, with_log
from app.games.responses import game_response
from app.games.schemas import Analysis, Hint, ReviewView
from app.games.views import GameView, move_view
from app.http.routing import PREFIX, api_router
from app.players.caller import CallerDependency, for_players
from app.rates import Rate
from app.solver.answers import Review
from app.solver.process import Solver
from spider_daily.rules.actions import Move, Play
from spider_daily.rules.records import Record
from spider_daily.strategies.lookahead import hint

router = api_router("Hints and review", PREFIX + "/games/{game_id}")

ANALYSIS_SECONDS = 5
REVIEW_SECONDS = 10
_SEARCH = for_players(NotFound, ContestNotFinal, NotReady)


@router.get("/hint", **for_players(NotFound, RankedGame))
async def get_hint(caller: CallerDependency, game_id: str) -> Hint:
    """A good next action, judged from the face-up cards alone."""
    game = await caller.read(lambda connection, me: store.own_game(connection, me, game_id), Rate.HINTS)
    if game.ranked:
        raise RankedGame
    if game.outcome:
        return Hint(action=None)
    play = await asyncio.to_thread(hint, game.mode, game.state.position)
    return Hint(action=str(play) if play else None, move=move_view(play) if isinstance(play, Move) else None)


@router.post("/analysis", **_SEARCH)
async def analyse(caller: CallerDependency, game_id: str) -> Analysis:
    """Can the game still be won from here? The solver sees every card."""
    game = await caller.read(lambda connection, me: store.own_game(connection, me, game_id))
    no_longer_secret(game, caller.services.clock())
    found = await caller.search(
        lambda solver: solver.analyse(game.mode, game.layout, game.state.position, ANALYSIS_SECONDS)
    )
    return Analysis(verdict=found.verdict, solution=_as_text(found.solution))


@router.post("/review", **_SEARCH)
async def review(caller: CallerDependency, game_id: str) -> ReviewView:
    """The last point at which the solver still finds a win. `/branch` plays on from there."""

    async def read_and_review(solver: Solver) -> tuple[Record, Review]:
        logged = await caller.read(
            lambda connection, me: with_log(connection, store.own_game(connection, me, game_id))
        )
        record = logged.record(caller.services.clock())
        return record, await solver.review(record, REVIEW_SECONDS)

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
async def mark_assisted(caller: CallerDependency, game_id: str) -> Response:
    """Mark the game as played with the solver's help, which keeps it out of your statistics."""
    now = caller.services.clock()

    def mark(connection: Connection, player_id: str) -> Game:
        game = no_longer_secret(store.own_game(connection, player_id, game_id, lock=True), now)
        if game.ranked:
            raise RankedGame(reasons.RANKED_GAME_STAYS())
        return store.amend(connection, game, assisted=True)

    return game_response(await caller.write(mark, Rate.ACTIONS), now)


def _as_text(plays: Iterable[Play] | None) -> list[str] | None:
    return None if plays is None else [str(play) for play in plays]
