"""Boards and standings among a league's members. A league is small, so each is one page, bots included."""

from bisect import bisect_left
from datetime import date
from typing import get_args

from sqlalchemy import Connection, select

from app.db.tables import players, results, standings
from app.leaderboards.boards import RESULTS, board_entry, percentile
from app.leaderboards.schemas import Board, PeriodParameters, Standings
from app.leaderboards.standings import STANDINGS, STANDINGS_ORDER, standing
from app.leagues.schemas import League
from app.players.schemas import PlayerKind
from app.results.standings import period_name, standings_tally


def league_board(connection: Connection, league: League, contest_id: str, viewer_id: str) -> Board:
    query = RESULTS.where(
        results.c.player_id.in_(_names(connection, league)), results.c.contest_id == contest_id
    )
    # Sorted here, or a query planner may walk the contest's whole board for its order.
    rows = sorted(
        (row for row in connection.execute(query) if row.listed),
        key=lambda row: (row.merit, row.finished_at, row.game_id),
    )
    entries = [board_entry(row, rank) for rank, row in enumerate(rows, 1)]
    me = next((entry for entry in entries if entry.player.id == viewer_id), None)
    return Board(
        total=len(entries), next=None, me=me, entries=entries, percentile=percentile(me, len(entries))
    )


def league_standings(
    connection: Connection, league: League, wanted: PeriodParameters, today: date, viewer_id: str
) -> Standings:
    day = wanted.date or today
    boards = [
        standings_tally(wanted.period, day, wanted.mode.slug, kind).board for kind in get_args(PlayerKind)
    ]
    rows = connection.execute(
        STANDINGS.where(
            standings.c.player_id.in_(_names(connection, league)), standings.c.board.in_(boards)
        ).order_by(*STANDINGS_ORDER)
    ).all()
    merits = [row.merit for row in rows]
    entries = [standing(row, 1 + bisect_left(merits, row.merit)) for row in rows]
    me = next((entry for entry in entries if entry.player.id == viewer_id), None)
    return Standings(
        period=period_name(wanted.period, day), total=len(entries), next=None, me=me, entries=entries
    )


def _names(connection: Connection, league: League) -> list[str]:
    """The members' ids, and those under which they played as guests."""
    members = [member.id for member in league.members]
    return members + list(connection.scalars(select(players.c.id).where(players.c.merged_into.in_(members))))
