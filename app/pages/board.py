"""The board and the replay viewer. Their scripts read the address and call the API."""

from fastapi import APIRouter, Response

from app.pages.rendering import render
from app.players.caller import CallerDependency

router = APIRouter(include_in_schema=False)


@router.get("/play")
@router.get("/games/{game_id}")
async def board(caller: CallerDependency) -> Response:
    return await render(caller, "board.html")


@router.get("/games/{game_id}/replay")
@router.get("/contests/{contest_id}/solution")
async def replay(caller: CallerDependency) -> Response:
    return await render(caller, "replay.html")
