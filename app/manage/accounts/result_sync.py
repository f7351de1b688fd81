"""Bringing results in line with a ban or a sign-in in steps, so that a long history keeps nobody from moving.

A player's and a game's rows change at once, and say what each result should be. The newest results follow first.
"""

from functools import partial

from sqlalchemy import Connection, select

from app.core.clock import Millis
from app.core.db.tables import games, players, results
from app.core.jobs.at_once import REQUEST_TIME
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from app.play.players.service import identities, lock_player
from app.play.results import ledger

RESULTS_A_STEP = 100

_OUT_OF_LINE = (
    select(results.c.game_id, games.c.entrant_id)
    .join(games, games.c.id == results.c.game_id)
    .join(players, players.c.id == games.c.entrant_id)
    .where(
        (results.c.player_id != players.c.id) | (results.c.listed == (results.c.struck | players.c.banned))
    )
    .order_by(results.c.finished_at.desc())
)


def begin(connection: Connection, account_id: str, now: Millis) -> None:
    if step(connection, account_id):
        enqueue(connection, JobKind.SYNC_RESULTS, account_id, now + REQUEST_TIME, afresh=True)


async def sync_some(services: Services, account_id: str) -> Millis | None:
    """The job."""
    return services.clock() if await services.db.write(partial(step, account_id=account_id)) else None


def step(connection: Connection, account_id: str) -> bool:
    """Whether more are left."""
    lock_player(connection, account_id)
    # Before looking, or a result that is being written by the player's old standing would be missed.
    ledger.lock_results(connection)
    theirs = _OUT_OF_LINE.where(results.c.player_id.in_(identities(account_id)))
    found = connection.execute(theirs.limit(RESULTS_A_STEP + 1)).all()
    for entrant_id in {row.entrant_id for row in found}:
        game_ids = [row.game_id for row in found[:RESULTS_A_STEP] if row.entrant_id == entrant_id]
        ledger.amend(connection, results.c.game_id.in_(game_ids), player_id=entrant_id)
    return len(found) > RESULTS_A_STEP
