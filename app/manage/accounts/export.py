"""All of a player's data as one JSON document, sent a few games at a time."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, select

from app.core.clock import Millis
from app.core.db.tables import games, held_games, reports
from app.core.services import Services
from app.core.threads import run_in_thread
from app.play.coach.stored_reports import report_view
from app.play.games import store
from app.play.games.model import Game
from app.play.games.records import GameWithLog, with_log
from app.play.games.solver_lines import SolverLines, lines_of
from app.play.games.views import game_view
from spider_daily.messages import Wording

_GAMES_AT_A_TIME = 20
_ACTIONS_AT_A_TIME = 2000


class _StoredGame(NamedTuple):
    logged: GameWithLog
    report: str | None
    held: dict[str, str]
    """The actions of its held second games, by their ids."""
    solver_lines: SolverLines


async def document(
    services: Services, profile: dict[str, Any], wording: Wording, now: Millis
) -> AsyncIterator[bytes]:
    """`profile` is read beforehand, since an error cannot be answered once the stream has begun."""
    yield to_json(profile).removesuffix(b"}") + b',"games":['
    after = 0
    while True:
        async with services.downloading:
            read = partial(_games_after, player_id=profile["player"]["id"], serial=after)
            if not (batch := await services.db.read(read)):
                break
            part = await run_in_thread(_as_json, batch, wording, now)
        yield (b"," if after else b"") + part
        after = batch[-1].logged.game.serial
    yield b"]}"


def _games_after(connection: Connection, player_id: str, serial: int) -> list[_StoredGame]:
    query = store.GAMES.where(games.c.player_id == player_id, games.c.serial > serial).order_by(
        games.c.serial
    )
    batch, actions = [], 0
    for game in store.find_games(connection, query.limit(_GAMES_AT_A_TIME)):
        batch.append(_stored(connection, game))
        if (actions := actions + game.state.moves) >= _ACTIONS_AT_A_TIME:
            break
    return batch


def _stored(connection: Connection, game: Game) -> _StoredGame:
    report = select(reports.c.report).where(reports.c.game_serial == game.serial)
    held = select(held_games.c.id, held_games.c.actions).where(held_games.c.game_serial == game.serial)
    return _StoredGame(
        with_log(connection, game),
        connection.scalar(report),
        dict(connection.execute(held).all()),
        lines_of(connection, game.serial),
    )


def _as_json(batch: list[_StoredGame], wording: Wording, now: Millis) -> bytes:
    return b",".join(to_json(_exported(stored, wording, now)) for stored in batch)


def _exported(stored: _StoredGame, wording: Wording, now: Millis) -> dict[str, Any]:
    logged, report, held, solver_lines = stored
    game, timed = logged.game, zip(logged.actions, logged.times, strict=True)
    return {
        **game_view(game, now),
        "actions": [{"action": str(action), "elapsed_ms": elapsed_ms} for action, elapsed_ms in timed],
        "record": None if game.secret else logged.record().to_json(),
        "report": report_view(report, wording) if report else None,
        "held_games": [{"id": second_id, "actions": actions.split()} for second_id, actions in held.items()],
        "solver_lines": [
            {"after": after, "actions": line and list(map(str, line))} for after, line in solver_lines.items()
        ],
    }
