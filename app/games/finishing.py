"""Ending games. A ranked game's result is written in the transaction that ends it."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Select

from app.clock import Millis
from app.db.database import Database
from app.db.tables import games, is_running
from app.games import store
from app.games.model import RESIGN, Game, Outcome
from app.results import ledger
from app.results.standings import points_for

# Small enough that moves are not kept waiting behind it.
_SETTLED_AT_A_TIME = 20


def finish(connection: Connection, game: Game, outcome: Outcome, now: Millis) -> Game:
    game = store.amend(
        connection,
        game,
        outcome=outcome,
        last_action=RESIGN if outcome == "resigned" else game.last_action,
        acted_at=now,
        elapsed_ms=game.elapsed_if_acting_at(now),
    )
    if game.contest_id and game.entrant_id and game.par:
        position = game.state().position
        runs = len(position.completed)
        result = ledger.Result(
            game_id=game.id,
            contest_id=game.contest_id,
            player_id=game.entrant_id,
            mode=game.mode,
            day=game.day,
            runs=runs,
            hidden=position.hidden,
            moves=game.moves,
            undos=game.undos,
            elapsed_ms=game.elapsed_ms,
            finished_at=now,
            points=points_for(runs, game.moves, game.par),
        )
        ledger.record(connection, result)
    return game


async def settle(db: Database, now: Millis) -> None:
    """Rank every game whose contest became final while it was unfinished. Call it before reading a board."""
    while await db.read(lambda connection: store.find_game(connection, _overdue(now))):
        await db.write(partial(_expire_some, now=now))


def _overdue(now: Millis) -> Select[Any]:
    return store.GAMES.where(is_running, games.c.final_at <= now)


def _expire_some(connection: Connection, now: Millis) -> None:
    batch = _overdue(now).limit(_SETTLED_AT_A_TIME).with_for_update(key_share=True)
    for game in store.find_games(connection, batch):
        finish(connection, game, "expired", game.final_at or now)
