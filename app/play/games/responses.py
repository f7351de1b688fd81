"""Answering with a game, without validating what `game_view` has just built."""

import orjson
from fastapi import Response

from app.core.clock import Millis
from app.play.games.model import Game
from app.play.games.views import game_view


def game_response(game: Game, now: Millis, status: int = 200, **more: object) -> Response:
    content = orjson.dumps({**game_view(game, now), **more}, option=orjson.OPT_UTC_Z)
    return Response(content, status, media_type="application/json")
