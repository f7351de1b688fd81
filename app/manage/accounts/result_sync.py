"""Updates a player's rows in `results` after a ban, an unban or a guest's sign-in.

Those acts change `players.banned` or `games.entrant_id` at once. This module then makes each result's `listed` and
`player_id` agree with them, newest first, in short transactions so that other players' moves are not blocked.
"""

from functools import partial

from sqlalchemy import Connection, select

from app.core.clock import Millis
from app.core.db.tables import games, players, results
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from app.play.players.service import identities, lock_player
from app.play.results import ledger

RESULTS_A_STEP = 100

_OUTDATED = (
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
        enqueue(connection, JobKind.SYNC_RESULTS, account_id, now, afresh=True)


async def sync_some(services: Services, account_id: str) -> Millis | None:
    """The job: one more step. Returns when to run again, or None once all are up to date."""
    return services.clock() if await services.db.write(partial(step, account_id=account_id)) else None


def step(connection: Connection, account_id: str) -> bool:
    """Update one batch of results. Returns whether more are left."""
    lock_player(connection, account_id)
    # Lock before the query, so that it also finds a result that was being written when the player changed.
    ledger.lock_results(connection)
    theirs = _OUTDATED.where(results.c.player_id.in_(identities(account_id)))
    found = connection.execute(theirs.limit(RESULTS_A_STEP + 1)).all()
    for entrant_id in {row.entrant_id for row in found}:
        game_ids = [row.game_id for row in found[:RESULTS_A_STEP] if row.entrant_id == entrant_id]
        ledger.amend(connection, results.c.game_id.in_(game_ids), player_id=entrant_id)
    return len(found) > RESULTS_A_STEP
