"""The routes that play. They are most of a server's requests."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection

from app.api.rates import Rate
from app.api.routing import PREFIX, api_router
from app.errors import LimitReached, NotFound, StaleVersion
from app.games import playing
from app.games.model import RESIGN, Game
from app.games.responses import game_response
from app.games.schemas import MoveBody, Versioned
from app.games.store import own_game
from app.games.views import GameView
from app.players.caller import Caller, Calling, caller_of, for_players
from app.rules.actions import Command, Move
from app.rules.errors import Refusal


class _DirectRoute(APIRoute):
    """Calls its endpoint straight away when the body is valid JSON, which saves a fifth of a move's time.

    FastAPI still describes the route, and handles every other request, so errors are as everywhere else.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general = super().get_route_handler()
        body_type: TypeAdapter[Versioned | None] = TypeAdapter(get_type_hints(self.endpoint)["body"])

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await general(request)
            try:
                body = body_type.validate_json(await request.body())
            except ValidationError:
                return await general(request)
            response: Response = await self.endpoint(caller_of(request), request.path_params["game_id"], body)
            return response

        return handle


router = api_router("Playing", PREFIX + "/games/{game_id}", _DirectRoute)
_ACTION: dict[str, Any] = {
    "response_model": GameView,
    **for_players(NotFound, Refusal, StaleVersion, LimitReached),
}


@router.post("/move", **_ACTION)
async def move(caller: Calling, game_id: str, body: MoveBody) -> Response:
    """Move cards from the top of one column to another. Columns are 0 to 9."""
    ends = body.source, body.target
    return await _act(
        caller, game_id, Move(*ends, body.count) if body.count else playing.OpenMove(*ends), body
    )


@router.post("/deal-stock", **_ACTION)
async def deal_stock(caller: Calling, game_id: str, body: Versioned | None = None) -> Response:
    """Deal one stock card onto each column. No column may be empty."""
    return await _act(caller, game_id, Command.DEAL, body)


@router.post("/undo", **_ACTION)
async def undo(caller: Calling, game_id: str, body: Versioned | None = None) -> Response:
    """Take back the last move or deal, with all that followed from it. It counts as a move."""
    return await _act(caller, game_id, Command.UNDO, body)


@router.post("/redo", **_ACTION)
async def redo(caller: Calling, game_id: str, body: Versioned | None = None) -> Response:
    """Play again what the last undo took back. It counts as a move."""
    return await _act(caller, game_id, Command.REDO, body)


@router.post("/resign", **_ACTION)
async def resign(caller: Calling, game_id: str, body: Versioned | None = None) -> Response:
    """End the game. A ranked game then ranks as it stands."""
    return await _act(caller, game_id, RESIGN, body)


async def _act(caller: Caller, game_id: str, wanted: playing.Wanted, body: Versioned | None) -> Response:
    clock, version = caller.services.clock, body.version if body else None

    def play(connection: Connection, player_id: str) -> Game:
        game = own_game(connection, player_id, game_id, lock=True)
        # The time is read under the lock, so that no action slips in after a deadline.
        return playing.play(connection, game, wanted, version, clock())

    return game_response(await caller.write(play, Rate.ACTIONS, brief=True), clock())
