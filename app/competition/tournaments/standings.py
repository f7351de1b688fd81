"""Reading a tournament's standings, which `app.play.results.tournament_standings` keeps."""

from typing import Any

import orjson
from sqlalchemy import Connection, Row, func, select, tuple_

from app.competition.leaderboards.paging import PLAYER_COLUMNS, Pages, key_in, player_of
from app.competition.tournaments.schemas import (
    TournamentStanding,
    TournamentStandings,
    TournamentStandingsParameters,
)
from app.competition.tournaments.service import StoredTournament
from app.core.db.tables import players, tournament_standings
from app.play.results.standings import POINTS_CEILING, wins_and_time

_STORED = tournament_standings.c
_STANDINGS = select(tournament_standings, *PLAYER_COLUMNS).join(players)
_MERIT = (_STORED.sort_key, _STORED.tie_key)
_ORDER = (*_MERIT, _STORED.player_id)


def read_standings(
    connection: Connection,
    tournament: StoredTournament,
    wanted: TournamentStandingsParameters,
    viewer_id: str | None,
) -> TournamentStandings:
    these = (_STORED.tournament_id == tournament.id) & (_STORED.kind == wanted.kind)
    pages, count = Pages(_STANDINGS.where(these), _ORDER), select(func.count()).where(these)
    own = connection.execute(pages.rows.where(_STORED.player_id == viewer_id)).first() if viewer_id else None
    rows, cursor = pages.read(connection, wanted.limit, wanted.cursor, own if wanted.around else None)

    def place_of(row: Row[Any], order: tuple[Any, ...]) -> int:
        return 1 + connection.execute(count.where(tuple_(*order) < key_in(order, row))).scalar_one()

    # Players of equal merit share a rank, which is the place of the first of them.
    first_place, ranks = 1, {}
    if rows and (wanted.cursor or wanted.around):
        first_place, ranks[key_in(_MERIT, rows[0])] = place_of(rows[0], _ORDER), place_of(rows[0], _MERIT)
    entries = [
        _standing(row, ranks.setdefault(key_in(_MERIT, row), place), tournament)
        for place, row in enumerate(rows, first_place)
    ]
    return TournamentStandings(
        total=connection.execute(count).scalar_one(),
        next=cursor,
        me=_standing(own, place_of(own, _MERIT), tournament) if own else None,
        entries=entries,
    )


def _standing(row: Row[Any], rank: int, tournament: StoredTournament) -> TournamentStanding:
    points = orjson.loads(row.rounds)
    counted = set(list(points)[: tournament.best_of])
    wins, elapsed_ms = wins_and_time(row.tie_key)
    return TournamentStanding(
        rank=rank,
        player=player_of(row),
        points=POINTS_CEILING - row.sort_key,
        rounds=[points.get(contest.id) for contest in tournament.rounds],
        counted=[contest.id in counted for contest in tournament.rounds],
        wins=wins,
        elapsed_ms=elapsed_ms,
        marked=row.marked,
    )
