"""Reading the weekly, monthly and all-time standings."""

from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, select

from app.competition.leaderboards.paging import PLAYER_COLUMNS, Pages, player_of
from app.competition.leaderboards.schemas import Standing, Standings, StandingsParameters
from app.core.db.tables import players, standings
from app.play.results.standings import POINTS_CEILING, period_name, standings_tally

STANDINGS = select(standings, *PLAYER_COLUMNS).join(players)
STANDINGS_ORDER = (standings.c.sort_key, standings.c.tie_key, standings.c.player_id)


def read_standings(
    connection: Connection, wanted: StandingsParameters, today: date, viewer_id: str | None
) -> Standings:
    day = wanted.date or today
    tally = standings_tally(wanted.period, day, wanted.mode.slug, wanted.kind, without_undo=not wanted.undo)
    pages = Pages(STANDINGS.where(standings.c.leaderboard == tally.leaderboard), STANDINGS_ORDER)
    own = (
        connection.execute(pages.rows.where(standings.c.player_id == viewer_id)).first()
        if viewer_id
        else None
    )
    rows, cursor = pages.read(connection, wanted.limit, wanted.cursor, own if wanted.around else None)

    ranks = {}
    if rows:
        rank = 1 + tally.ahead_of(connection, rows[0].sort_key)
        for sort_key, sharing in tally.cells(connection, 0, rows[0].sort_key, rows[-1].sort_key).items():
            ranks[sort_key] = rank
            rank += sharing
    return Standings(
        period=period_name(wanted.period, day),
        total=tally.total(connection),
        next=cursor,
        me=standing(own, 1 + tally.ahead_of(connection, own.sort_key)) if own else None,
        entries=[standing(row, ranks[row.sort_key]) for row in rows],
    )


def standing(row: Row[Any], rank: int) -> Standing:
    points = POINTS_CEILING - row.sort_key
    return Standing(
        rank=rank, player=player_of(row), points=points, dailies=row.dailies, wins=row.wins, marked=row.marked
    )
