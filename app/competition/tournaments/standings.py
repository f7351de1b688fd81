"""A tournament's standings, added up from its rounds' results as they are read.

It has few results, and strikes, bans and cancelled rounds then need no upkeep.
"""

from typing import Any

from sqlalchemy import BigInteger, Connection, Row, Select, Subquery, cast, func, select

from app.competition.leaderboards.paging import PLAYER_COLUMNS, Pages, player_of
from app.competition.tournaments.schemas import (
    MAX_ROUNDS,
    TournamentStanding,
    TournamentStandings,
    TournamentStandingsParameters,
)
from app.competition.tournaments.service import StoredTournament
from app.core.db.tables import is_listed, players, results
from app.play.results.standings import POINTS_CEILING
from spider_daily.rules.cards import RUNS_TO_WIN

_LONGER_THAN_ALL_ROUNDS = 1 << 42


def read_standings(
    connection: Connection,
    tournament: StoredTournament,
    wanted: TournamentStandingsParameters,
    viewer_id: str | None,
) -> TournamentStandings:
    played = _played(tournament, wanted)
    ranked = _ranked(played.subquery(), tournament.best_of or MAX_ROUNDS)
    pages = Pages(
        select(ranked, *PLAYER_COLUMNS).join_from(ranked, players, players.c.id == ranked.c.player_id),
        (ranked.c.sort_key, ranked.c.tie_key, ranked.c.player_id),
    )
    own = connection.execute(pages.rows.where(ranked.c.player_id == viewer_id)).first() if viewer_id else None
    rows, cursor = pages.read(connection, wanted.limit, wanted.cursor, own if wanted.around else None)
    shown = [row.player_id for row in (*rows, own) if row]
    by_round = {
        (row.player_id, row.contest_id): row
        for row in connection.execute(played.where(results.c.player_id.in_(shown)))
    }

    def standing(row: Row[Any]) -> TournamentStanding:
        theirs = [by_round.get((row.player_id, contest.id)) for contest in tournament.rounds]
        return TournamentStanding(
            rank=row.rank,
            player=player_of(row),
            points=POINTS_CEILING - row.sort_key,
            rounds=[result.points if result else None for result in theirs],
            counted=[
                bool(result and result.place <= (tournament.best_of or MAX_ROUNDS)) for result in theirs
            ],
            wins=MAX_ROUNDS - row.tie_key // _LONGER_THAN_ALL_ROUNDS,
            elapsed_ms=row.tie_key % _LONGER_THAN_ALL_ROUNDS,
            marked=row.marked,
        )

    return TournamentStandings(
        total=rows[0].total
        if rows
        else connection.execute(select(func.count()).select_from(ranked)).scalar_one(),
        next=cursor,
        me=standing(own) if own else None,
        entries=[standing(row) for row in rows],
    )


def _played(tournament: StoredTournament, wanted: TournamentStandingsParameters) -> Select[Any]:
    """Each result, with its `place` among its player's, the best first."""
    won = results.c.runs // RUNS_TO_WIN
    best_first = (results.c.points.desc(), won.desc(), results.c.elapsed_ms, results.c.contest_id)
    return select(
        results.c.player_id,
        results.c.contest_id,
        results.c.points,
        results.c.elapsed_ms,
        won.label("won"),
        func.row_number().over(partition_by=results.c.player_id, order_by=best_first).label("place"),
    ).where(
        is_listed,
        results.c.contest_id.in_([contest.id for contest in tournament.rounds]),
        results.c.kind == wanted.kind,
    )


def _ranked(played: Subquery, counting: int) -> Subquery:
    """The keys are lower when better, as a cursor needs them."""
    points, wins, elapsed_ms = (
        cast(func.sum(played.c[name]), BigInteger) for name in ("points", "won", "elapsed_ms")
    )
    totals = (
        select(
            played.c.player_id,
            (POINTS_CEILING - points).label("sort_key"),
            ((MAX_ROUNDS - wins) * _LONGER_THAN_ALL_ROUNDS + elapsed_ms).label("tie_key"),
        )
        .where(played.c.place <= counting)
        .group_by(played.c.player_id)
        .subquery()
    )
    rank = func.rank().over(order_by=(totals.c.sort_key, totals.c.tie_key))
    return select(totals, rank.label("rank"), func.count().over().label("total")).subquery()
