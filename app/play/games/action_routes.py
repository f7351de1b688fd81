"""The routes that play. They are most of a server's requests.

So they call `caller_of` themselves. As a FastAPI dependency it would add a fifth to the time of a move.
"""

from typing import Any

from fastapi import Request, Response

from app.core.errors import LimitReached, NotFound, StaleVersion
from app.core.http.problems import problem_body
from app.core.http.routing import PREFIX, api_router
from app.play.games.judging import OpenMove, Wanted
from app.play.games.model import RESIGN
from app.play.games.playing import play
from app.play.games.responses import game_response
from app.play.games.schemas import Batch, BatchView, MoveBody, Timed, Versioned
from app.play.games.views import GameView
from app.play.players.caller import caller_of, for_players
from spider_daily.rules.actions import Command, Move
from spider_daily.rules.errors import Refusal
from spider_daily.rules.records import parse_actions

router = api_router("Playing", PREFIX + "/games/{game_id}")
_NEEDS_A_TOKEN: dict[str, Any] = {"security": [{"token": []}]}
_ACTION: dict[str, Any] = {
    "response_model": GameView,
    "openapi_extra": _NEEDS_A_TOKEN,
    **for_players(NotFound, Refusal, StaleVersion, LimitReached),
}


@router.post("/move", **_ACTION)
async def move(request: Request, game_id: str, body: MoveBody) -> Response:
    """Move cards from the top of one column to another. Columns are 0 to 9."""
    ends = body.source, body.target
    return await _act(request, game_id, Move(*ends, body.count) if body.count else OpenMove(*ends), body)


@router.post("/deal-stock", **_ACTION)
async def deal_stock(request: Request, game_id: str, body: Versioned | None = None) -> Response:
    """Deal one stock card onto each column. No column may be empty."""
    return await _act(request, game_id, Command.DEAL, body)


@router.post("/undo", **_ACTION)
async def undo(request: Request, game_id: str, body: Versioned | None = None) -> Response:
    """Take back the last move or deal, with all that followed from it. It counts as a move."""
    return await _act(request, game_id, Command.UNDO, body)


@router.post("/redo", **_ACTION)
async def redo(request: Request, game_id: str, body: Versioned | None = None) -> Response:
    """Play again what the last undo took back. It counts as a move."""
    return await _act(request, game_id, Command.REDO, body)


@router.post("/resign", **_ACTION)
async def resign(request: Request, game_id: str, body: Timed | None = None) -> Response:
    """End the game. A ranked game then ranks as it stands."""
    caller, asked = caller_of(request), body or Timed()
    judged = await play(caller, game_id, RESIGN, asked.version, asked.timing)
    return game_response(judged.game, caller.services.clock())


@router.post(
    "/actions",
    response_model=BatchView,
    openapi_extra=_NEEDS_A_TOKEN,
    **for_players(NotFound, Refusal, StaleVersion),
)
async def play_actions(request: Request, game_id: str, body: Batch) -> Response:
    """Play up to 500 actions in one commit, as far as the first that is refused. Those before it are kept.

    Sent again with the same `version`, it plays nothing twice.
    """
    caller = caller_of(request)
    # A batch is not all or nothing, or a refusal would let a player test a face-down card for free.
    judged = await play(caller, game_id, list(parse_actions(body.actions)), body.version, body.timing)
    refusal = judged.refusal and problem_body(judged.refusal, caller.language)
    return game_response(judged.game, caller.services.clock(), played=judged.number, refusal=refusal)


async def _act(request: Request, game_id: str, wanted: Wanted, body: Versioned | None) -> Response:
    caller = caller_of(request)
    judged = await play(caller, game_id, wanted, body.version if body else None)
    return game_response(judged.game, caller.services.clock())
