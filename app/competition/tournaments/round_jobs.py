"""Giving a tournament's rounds their deals, the earliest first."""

from functools import partial

from sqlalchemy import Connection, update

from app.competition.contests.daily_jobs import QUICK_PAR_SECONDS
from app.competition.tournaments.organising import locked_tournament, schedule
from app.competition.tournaments.service import stored_tournament
from app.core.clock import DAY, MINUTE, SECOND, Millis
from app.core.db.tables import contests
from app.core.services import Services
from spider_daily.rules.actions import as_line
from spider_engine.solver.answers import Proof

# A round is proved only this long before it opens, so that no time goes on rounds that will be cancelled.
_AHEAD = DAY
_IN_A_HURRY = 5 * MINUTE
# A round that gets its deal later than this is put off, so that it keeps its length.
_STILL_ON_TIME = 10 * SECOND
# Later than this, the server has been off. A scheduled round then keeps its times, or all would open at once.
_MISSED = 10 * MINUTE


async def prove_rounds(services: Services, tournament_id: str) -> Millis | None:
    """A job. It proves one round a run, so that tournaments share the engine. The first proof to be stored stands."""
    tournament = await services.db.read(partial(stored_tournament, tournament_id=tournament_id))
    waiting = [contest for contest in tournament.rounds if not contest.seed]
    if not waiting:
        return None
    contest = min(waiting, key=lambda each: each.opens_at)
    time_left, seconds = contest.opens_at - services.clock(), services.settings.par_seconds
    if time_left > _AHEAD:
        return contest.opens_at - _AHEAD
    if time_left < _IN_A_HURRY:
        seconds = min(seconds, QUICK_PAR_SECONDS)
    proof = await services.engine.prove_deal(
        contest.mode, secret=True, shorten_seconds=seconds, background=True
    )
    await services.db.write(
        lambda connection: store_deal(connection, tournament_id, contest.id, proof, services.clock())
    )
    return services.clock()


def store_deal(
    connection: Connection, tournament_id: str, contest_id: str, proof: Proof, now: Millis
) -> None:
    for contest in locked_tournament(connection, tournament_id).rounds:
        if contest.id == contest_id and not contest.seed:
            deal = {"seed": proof.seed, "solution": as_line(proof.solution)}
            connection.execute(update(contests).where(contests.c.id == contest.id).values(deal))
            late = now - contest.opens_at
            delay = 0 if late <= _STILL_ON_TIME or (contest.scheduled_at and late > _MISSED) else late
            schedule(
                connection,
                contest._replace(seed=proof.seed),
                contest.opens_at + delay,
                contest.closes_at + delay,
                now,
            )
