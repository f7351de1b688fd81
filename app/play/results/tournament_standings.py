"""Each player's total in a tournament. It is worked out when one of their results changes, and never by a reader."""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from app.core.db.tables import contests, results, tournament_standings, tournaments
from app.play.results.standings import POINTS_CEILING, Totals
from spider_daily.rules.cards import RUNS_TO_WIN


def add_up_again(connection: Connection, contest_ids: Collection[str], player_ids: Collection[str]) -> None:
    """For these players, in the tournaments that any of these contests is a round of."""
    concerned = select(contests.c.tournament_id).where(contests.c.id.in_(contest_ids))
    query = select(tournaments.c.id, tournaments.c.best_of).where(tournaments.c.id.in_(concerned))
    for tournament_id, best_of in connection.execute(query).all():
        stored = tournament_standings.c
        connection.execute(
            delete(tournament_standings).where(
                stored.tournament_id == tournament_id, stored.player_id.in_(player_ids)
            )
        )
        rows = [
            {"tournament_id": tournament_id, "player_id": player_id, **_standing(theirs, best_of)}
            for player_id, theirs in _best_first(connection, tournament_id, player_ids).items()
        ]
        if rows:
            connection.execute(insert(tournament_standings), rows)


def _best_first(
    connection: Connection, tournament_id: str, player_ids: Collection[str]
) -> dict[str, list[Row[Any]]]:
    """Each player's results."""
    rounds = select(contests.c.id).where(contests.c.tournament_id == tournament_id)
    query = select(results).where(results.c.player_id.in_(player_ids), results.c.contest_id.in_(rounds))
    by_player = defaultdict(list)
    # Sifted here: given the leaderboard's condition, a query planner may walk whole leaderboards instead.
    listed = [row for row in connection.execute(query) if row.listed]
    for row in sorted(
        listed, key=lambda row: (-row.points, row.runs < RUNS_TO_WIN, row.elapsed_ms, row.contest_id)
    ):
        by_player[row.player_id].append(row)
    return by_player


def _standing(best_first: list[Row[Any]], best_of: int | None) -> dict[str, Any]:
    totals = Totals()
    for row in best_first[:best_of]:
        totals = totals.plus(Totals(row.points, wins=row.runs == RUNS_TO_WIN, elapsed_ms=row.elapsed_ms))
    return {
        "kind": best_first[0].kind,
        "sort_key": POINTS_CEILING - totals.points,
        "tie_key": totals.tie_key,
        "rounds": json.dumps({row.contest_id: row.points for row in best_first}, separators=(",", ":")),
    }
