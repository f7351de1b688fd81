"""Who leads a challenge, and whether that is settled."""

from sqlalchemy import Connection, func, select

from app.competition.contests.model import Contest
from app.competition.leaderboards.contests import RESULTS, leaderboard_entry
from app.competition.leaderboards.schemas import Race
from app.core.db.tables import games, is_listed, is_racing, is_running, leaderboard_order, players, results


def race_of(connection: Connection, contest: Contest) -> Race | None:
    """People and bots together, as in the race table."""
    if contest.kind != "challenge":
        return None
    best = RESULTS.where(is_listed, results.c.contest_id == contest.id).order_by(*leaderboard_order).limit(2)
    leaders = [leaderboard_entry(row, rank) for rank, row in enumerate(connection.execute(best), 1)]
    playing = connection.execute(
        select(func.count())
        .join_from(games, players, players.c.id == games.c.entrant_id)
        .where(is_racing, is_running, games.c.contest_id == contest.id, ~players.c.banned)
    ).scalar_one()
    is_settled = len(leaders) > 1 and not playing
    return Race(leaders=leaders, playing=playing, winner=leaders[0].player if is_settled else None)
