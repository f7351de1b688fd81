"""Help with a game: hints from the face-up cards, and the solver's verdicts from all of them."""

import asyncio
from collections.abc import Iterable

from fastapi import Response
from sqlalchemy import Connection

from app.api.rates import Rate
from app.api.routing import PREFIX, api_router
from app.errors import ContestNotFinal, NotFound, NotReady, RankedGame
from app.games import store
from app.games.model import Game
from app.games.records import no_longer_secret, past_of
from app.games.responses import game_response
from app.games.schemas import Analysis, Hint, ReviewView
from app.games.views import GameView, move_view
from app.players.caller import Calling, for_players
from app.rules.actions import Move, Play
from app.rules.hints import hint
from app.rules.layouts import Layout
from app.rules.variants import MODES

router = api_router("Hints and review", PREFIX + "/games/{game_id}")

ANALYSIS_SECONDS = 5
REVIEW_SECONDS = 10
_SEARCH = for_players(NotFound, ContestNotFinal, NotReady)


@router.get("/hint", **for_players(NotFound, RankedGame))
async def get_hint(caller: Calling, game_id: str) -> Hint:
    """A good next action, judged from the face-up cards alone."""
    game = await caller.read(lambda connection, me: store.own_game(connection, me, game_id), Rate.HINTS)
    if game.ranked:
        raise RankedGame("There are no hints in a ranked game.")
    if game.outcome:
        return Hint(action=None)
    play = await asyncio.to_thread(hint, MODES[game.mode].variant, game.position)
    return Hint(action=str(play) if play else None, move=move_view(play) if isinstance(play, Move) else None)


@router.post("/analysis", **_SEARCH)
async def analyse(caller: Calling, game_id: str) -> Analysis:
    """Can the game still be won from here? The solver sees every card."""
    game = await caller.read(lambda connection, me: store.own_game(connection, me, game_id))
    no_longer_secret(game, caller.services.clock())
    async with caller.searching() as solver:
        outcome = await solver.analyse(
            MODES[game.mode].variant, Layout(game.layout), game.position, ANALYSIS_SECONDS
        )
    return Analysis(verdict=outcome.verdict, solution=_as_text(outcome.solution))


@router.post("/review", **_SEARCH)
async def review(caller: Calling, game_id: str) -> ReviewView:
    """The last point at which the solver still finds a win. `/branch` plays on from there."""
    async with caller.searching() as solver:
        past = await caller.read(
            lambda connection, me: past_of(connection, store.own_game(connection, me, game_id))
        )
        found = await solver.review(past.record(caller.services.clock()), REVIEW_SECONDS)
    following = past.actions[found.last_winnable :] if found.afterwards else ()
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
async def mark_assisted(caller: Calling, game_id: str) -> Response:
    """Mark the game as played with the solver's help, which keeps it out of your statistics."""
    now = caller.services.clock()

    def mark(connection: Connection, player_id: str) -> Game:
        game = no_longer_secret(store.own_game(connection, player_id, game_id, lock=True), now)
        if game.ranked:
            raise RankedGame("A ranked game stays as it was played. Branch it to see a win.")
        return store.amend(connection, game, assisted=True)

    return game_response(await caller.write(mark, Rate.ACTIONS), now)


def _as_text(plays: Iterable[Play] | None) -> list[str] | None:
    return None if plays is None else [str(play) for play in plays]
