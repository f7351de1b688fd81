"""Ending games. A ranked game's result is written in the transaction that ends it."""

from sqlalchemy import Connection

from app.core.clock import SECOND, Millis
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.play.games import store
from app.play.games.model import RESIGN, Game, Outcome
from app.play.games.packing import pack_soon
from app.play.results import ledger
from app.play.results.standings import points_for

# Luck can wait, and the answer to the last move and the report should not wait for it.
LUCK_DELAY = SECOND


def finish(connection: Connection, game: Game, outcome: Outcome, now: Millis) -> Game:
    game = store.amend(
        connection,
        game,
        outcome=outcome,
        last_action=RESIGN if outcome == "resigned" else game.last_action,
        acted_at=now,
        elapsed_ms=game.elapsed_if_acting_at(now),
    )
    pack_soon(connection, game, now)
    if game.contest_id and game.entrant_id and game.par:
        runs = len(game.state.position.completed)
        result = ledger.Result(
            game_id=game.id,
            contest_id=game.contest_id,
            player_id=game.entrant_id,
            mode=game.mode.slug,
            day=game.day,
            runs=runs,
            hidden=game.state.position.hidden,
            moves=game.state.moves,
            undos=game.state.undos,
            elapsed_ms=game.elapsed_ms,
            finished_at=now,
            points=points_for(game.state, game.par, game.card_points or 0),
        )
        ledger.record(connection, result)
        enqueue(connection, JobKind.LUCK, game.entrant_id, now + LUCK_DELAY, afresh=True)
    return game
