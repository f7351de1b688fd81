"""All of a player's data as one JSON document, sent a few games at a time."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, select

from app.accounts.credentials import api_tokens
from app.clock import Millis, as_datetime
from app.contests.challenges import challenges_of
from app.db.database import Database
from app.db.tables import games, players, results
from app.games import store
from app.games.model import Game
from app.games.records import with_log
from app.games.views import game_view
from app.leagues.service import leagues_of
from app.players.service import get_player, identities
from app.tournaments.service import tournaments_of

_GAMES_AT_A_TIME = 20


def profile(connection: Connection, player_id: str, now: Millis) -> dict[str, Any]:
    """All but the games."""
    created_at = connection.execute(
        select(players.c.created_at).where(players.c.id == player_id)
    ).scalar_one()
    figures = (
        "game_id",
        "contest_id",
        "runs",
        "hidden",
        "moves",
        "undos",
        "elapsed_ms",
        "points",
        "struck",
        "luck",
    )
    ranked = select(*(results.c[name] for name in figures)).where(
        results.c.player_id.in_(identities(player_id))
    )
    return {
        "exported_at": as_datetime(now),
        "player": {**get_player(connection, player_id).model_dump(), "created_at": as_datetime(created_at)},
        "guest_names": list(
            connection.scalars(select(players.c.name).where(players.c.merged_into == player_id))
        ),
        "tokens": api_tokens(connection, player_id),
        "leagues": leagues_of(connection, player_id),
        "challenges": challenges_of(connection, player_id, now, None).contests,
        "tournaments": tournaments_of(connection, player_id, now, None).tournaments,
        "results": [row._asdict() for row in connection.execute(ranked.order_by(results.c.finished_at))],
    }


async def document(db: Database, opening: dict[str, Any], now: Millis) -> AsyncIterator[bytes]:
    """`opening` is the `profile`, read beforehand so that its errors can still be answered properly."""
    yield to_json(opening).removesuffix(b"}") + b',"games":['
    after = 0
    while batch := await db.read(
        partial(_games_after, player_id=opening["player"]["id"], serial=after, now=now)
    ):
        yield (b"," if after else b"") + b",".join(batch.values())
        after = max(batch)
    yield b"]}"


def _games_after(connection: Connection, player_id: str, serial: int, now: Millis) -> dict[int, bytes]:
    query = store.GAMES.where(games.c.player_id == player_id, games.c.serial > serial).order_by(
        games.c.serial
    )
    found = store.find_games(connection, query.limit(_GAMES_AT_A_TIME))
    return {game.serial: to_json(_exported(connection, game, now)) for game in found}


def _exported(connection: Connection, game: Game, now: Millis) -> dict[str, Any]:
    logged = with_log(connection, game)
    timed = zip(logged.actions, logged.times, strict=True)
    return {
        **game_view(game, now),
        "actions": [{"action": str(action), "elapsed_ms": elapsed_ms} for action, elapsed_ms in timed],
        "record": None if game.secret_at(now) else logged.record(now).to_json(),
    }
