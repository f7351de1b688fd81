"""Reading a tournament's standings, which `app.play.results.tournament_standings` keeps."""

from typing import Any

import orjson
from sqlalchemy import Connection, Row, Select, bindparam, func, select, tuple_

from app.competition.leaderboards.paging import PLAYER_COLUMNS, Pages, player_of
from app.competition.tournaments.schemas import (
    TournamentStanding,
    TournamentStandings,
    TournamentStandingsParameters,
)
from app.competition.tournaments.service import StoredTournament
from app.core.db.tables import players, tournament_standings
from app.play.results.standings import POINTS_CEILING, wins_and_time

_STORED = tournament_standings.c
_THESE = (_STORED.tournament_id == bindparam("id")) & (_STORED.kind == bindparam("kind"))
_MERIT = (_STORED.sort_key, _STORED.tie_key)
_ORDER = (*_MERIT, _STORED.player_id)
_STANDINGS = select(tournament_standings, *PLAYER_COLUMNS).join(players).where(_THESE)
_OWN = _STANDINGS.where(_STORED.player_id == bindparam("viewer_id"))
_COUNT = select(func.count()).where(_THESE)
_BETTER, _BEFORE = (
    _COUNT.where(tuple_(*key) < tuple_(*(bindparam(each.name, type_=each.type) for each in key)))
    for key in (_MERIT, _ORDER)
)


def read_standings(
    connection: Connection,
    tournament: StoredTournament,
    wanted: TournamentStandingsParameters,
    viewer_id: str | None,
) -> TournamentStandings:
    these = {"id": tournament.id, "kind": wanted.kind}
    own = connection.execute(_OWN, these | {"viewer_id": viewer_id}).first() if viewer_id else None
    pages = Pages(_STANDINGS, _ORDER, these)
    rows, cursor = pages.read(connection, wanted.limit, wanted.cursor, own if wanted.around else None)

    def place_of(row: Row[Any], ahead: Select[Any]) -> int:
        key = {"sort_key": row.sort_key, "tie_key": row.tie_key, "player_id": row.player_id}
        return 1 + int(connection.execute(ahead, these | key).scalar_one())

    # Players of equal merit share a rank, which is the place of the first of them.
    first_place, ranks = 1, {}
    if rows and (wanted.cursor or wanted.around):
        first_place, ranks[rows[0].sort_key, rows[0].tie_key] = (
            place_of(rows[0], _BEFORE),
            place_of(rows[0], _BETTER),
        )
    entries = [
        _standing(row, ranks.setdefault((row.sort_key, row.tie_key), place), tournament)
        for place, row in enumerate(rows, first_place)
    ]
    return TournamentStandings(
        total=connection.execute(_COUNT, these).scalar_one(),
        next=cursor,
        me=_standing(own, place_of(own, _BETTER), tournament) if own else None,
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
