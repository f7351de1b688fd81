"""All of a player's data as one JSON document, sent a few games at a time."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, select

from app.competition.contests.challenges import challenges_of
from app.competition.leagues.service import leagues_of
from app.competition.tournaments.service import tournaments_of
from app.core.clock import Millis, as_datetime
from app.core.db.tables import games, players, results
from app.core.services import Services
from app.core.threads import run_in_thread
from app.manage.accounts.credentials import api_tokens
from app.play.games import store
from app.play.games.records import GameWithLog, with_log
from app.play.games.views import game_view
from app.play.players.service import get_player, identities

_GAMES_AT_A_TIME = 20
_ACTIONS_AT_A_TIME = 2000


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


async def document(services: Services, opening: dict[str, Any], now: Millis) -> AsyncIterator[bytes]:
    """`opening` is the `profile`, read beforehand so that its errors can still be answered properly."""
    yield to_json(opening).removesuffix(b"}") + b',"games":['
    after = 0
    while True:
        async with services.downloading:
            read = partial(_games_after, player_id=opening["player"]["id"], serial=after)
            if not (batch := await services.db.read(read)):
                break
            part = await run_in_thread(_as_json, batch, now)
        yield (b"," if after else b"") + part
        after = batch[-1].game.serial
    yield b"]}"


def _games_after(connection: Connection, player_id: str, serial: int) -> list[GameWithLog]:
    query = store.GAMES.where(games.c.player_id == player_id, games.c.serial > serial).order_by(
        games.c.serial
    )
    batch, actions = [], 0
    for game in store.find_games(connection, query.limit(_GAMES_AT_A_TIME)):
        batch.append(with_log(connection, game))
        if (actions := actions + game.state.moves) >= _ACTIONS_AT_A_TIME:
            break
    return batch


def _as_json(batch: list[GameWithLog], now: Millis) -> bytes:
    return b",".join(to_json(_exported(logged, now)) for logged in batch)


def _exported(logged: GameWithLog, now: Millis) -> dict[str, Any]:
    game, timed = logged.game, zip(logged.actions, logged.times, strict=True)
    return {
        **game_view(game, now),
        "actions": [{"action": str(action), "elapsed_ms": elapsed_ms} for action, elapsed_ms in timed],
        "record": None if game.secret_at(now) else logged.record(now).to_json(),
    }
