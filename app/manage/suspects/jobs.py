"""Working out luck, and for a suspect how closely their luckiest games match the strongest house player."""

from functools import partial

from sqlalchemy import Connection, select

from app.core.clock import Millis
from app.core.db.tables import results
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from app.manage.suspects import service
from app.play.games.records import secret_record
from app.play.players.service import identities
from app.play.results import ledger
from spider_engine.luck.evidence import SUSPECT_FROM

COMPARED_GAMES = 10
# A run of a job is short, so that more urgent ones need not wait long.
_GAMES_A_RUN = 20


async def work_out_luck(services: Services, player_id: str) -> Millis | None:
    db = services.db
    if not (account_id := await db.read(partial(service.account_of, player_id=player_id))):
        return None
    lacking = select(results.c.game_id).where(
        results.c.player_id.in_(identities(account_id)), results.c.luck.is_(None)
    )
    game_ids = await db.read(lambda connection: connection.scalars(lacking.limit(_GAMES_A_RUN + 1)).all())
    for game_id in game_ids[:_GAMES_A_RUN]:
        if record := await db.read(partial(secret_record, game_id=game_id)):
            luck = await services.engine.luck(record)
            await db.write(partial(ledger.annotate, which=results.c.game_id == game_id, luck=luck))
    if len(game_ids) > _GAMES_A_RUN:
        return services.clock()

    def weigh(connection: Connection) -> None:
        if service.update_evidence(connection, account_id) >= SUSPECT_FROM:
            enqueue(connection, JobKind.AGREEMENT, account_id, services.clock(), afresh=True)

    await db.write(weigh)
    return None


async def compare_with_the_house(services: Services, account_id: str) -> Millis | None:
    """One game a run."""
    attempts = await services.db.read(partial(service.attempts_of, account_id=account_id))
    for attempt in service.luckiest(attempts, COMPARED_GAMES):
        if attempt.agreement is not None or attempt.luck <= 1:
            continue
        record = await services.db.read(partial(secret_record, game_id=attempt.game_id))
        if record and (agreement := await services.engine.agreement(record)) is not None:
            await services.db.write(
                partial(ledger.annotate, which=results.c.game_id == attempt.game_id, agreement=agreement)
            )
            return services.clock()
    return None
