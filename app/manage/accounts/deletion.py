"""Deleting a player in short transactions, so that a long history does not block other players' moves.

The first transaction ends their sign-ins and adds a job, which does the rest.
"""

from functools import partial
from itertools import accumulate

from sqlalchemy import Connection, delete, select, update

from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.tables import games, password_resets, players, results
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import drop, enqueue
from app.core.services import Services
from app.manage.accounts.credentials import end_all_tokens
from app.manage.accounts.lifecycle import delete_player
from app.manage.accounts.sso_waits import release_identity
from app.play.players.former import note_deleted
from app.play.players.invitations import end_personal
from app.play.players.service import lock_player
from app.play.results import ledger

GAMES_A_STEP = 20
_ACTIONS_A_STEP = 5000


def begin(connection: Connection, player_id: str, now: Millis) -> bool:
    """Returns whether the player is already gone. If not, `delete_some` does the rest."""
    release_identity(connection, player_id, now)
    if _step(connection, player_id, now):
        return True
    leave_to_job(connection, player_id, now)
    return False


def leave_to_job(connection: Connection, player_id: str, now: Millis) -> None:
    """Shut the player out, and have `delete_some` do the rest."""
    note_deleted(connection, player_id)
    end_all_tokens(connection, player_id)
    connection.execute(update(players).where(players.c.id == player_id).values(password_hash=None))
    connection.execute(delete(password_resets).where(password_resets.c.player_id == player_id))
    end_personal(connection, player_id)
    enqueue(connection, JobKind.DELETE_PLAYER, player_id, now)


async def delete_some(services: Services, player_id: str) -> Millis | None:
    """The job: one more step. Returns when to run again, or None once the player is gone."""
    now = services.clock()
    return None if await services.db.write(partial(_step, player_id=player_id, now=now)) else now


def _step(connection: Connection, player_id: str, now: Millis) -> bool:
    """Whether the player is gone."""
    if not lock_player(connection, player_id):
        return True
    newest = connection.execute(
        select(games.c.id, games.c.moves, games.c.entrant_id)
        .where(games.c.player_id == player_id)
        .order_by(games.c.serial.desc())
        .limit(GAMES_A_STEP + 1)
        .with_for_update()
    ).all()
    before_each = accumulate((game.moves for game in newest), initial=0)
    taken = [
        game
        for game, before in zip(newest[:GAMES_A_STEP], before_each, strict=False)
        if before < _ACTIONS_A_STEP
    ]
    if len(taken) == len(newest):
        delete_player(connection, player_id, now)
        return True
    if ranked := [game.id for game in taken if game.entrant_id]:
        ledger.withdraw(connection, results.c.game_id.in_(ranked))
        publish(connection, None)
    drop(connection, [game.id for game in taken])
    connection.execute(delete(games).where(games.c.id.in_([game.id for game in taken])))
    return False
