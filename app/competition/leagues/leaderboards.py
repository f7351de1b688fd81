"""Leaderboards and standings among a league's members. A league is small, so each is one page, bots included."""

from bisect import bisect_left
from datetime import date
from functools import partial
from typing import get_args

from sqlalchemy import Connection, select

from app.competition.leaderboards.contests import ENTRIES, house_entries, leaderboard_entry, percentile
from app.competition.leaderboards.paging import key_in
from app.competition.leaderboards.schemas import Leaderboard, PeriodParameters, Standings
from app.competition.leaderboards.standings import STANDINGS, STANDINGS_ORDER, standing
from app.competition.leagues.schemas import League
from app.core.db.tables import games, leaderboard_order, players, results, standings
from app.play.players.schemas import PlayerKind
from app.play.results.standings import period_name, standings_tally


def league_leaderboard(
    connection: Connection, league: League, contest_id: str, viewer_id: str
) -> Leaderboard:
    members = [member.id for member in league.members]
    identities = members + list(
        connection.scalars(select(players.c.id).where(players.c.merged_into.in_(members)))
    )
    query = ENTRIES.add_columns(games.c.player_id.label("member_id")).where(
        results.c.player_id.in_(identities), results.c.contest_id == contest_id
    )
    # Sifted and sorted here, or a query planner may walk the contest's whole leaderboard.
    rows = sorted(
        (row for row in connection.execute(query) if row.listed), key=partial(key_in, leaderboard_order)
    )
    entries = {row.member_id: leaderboard_entry(row, rank) for rank, row in enumerate(rows, 1)}
    me, total = entries.get(viewer_id), len(entries)
    return Leaderboard(
        total=total,
        next=None,
        me=me,
        entries=list(entries.values()),
        house=house_entries(connection, contest_id, me),
        percentile=percentile(me, total),
    )


def league_standings(
    connection: Connection, league: League, wanted: PeriodParameters, today: date, viewer_id: str
) -> Standings:
    day, members = wanted.date or today, [member.id for member in league.members]
    boards = [
        standings_tally(wanted.period, day, wanted.mode.slug, kind, without_undo=not wanted.undo).leaderboard
        for kind in get_args(PlayerKind)
    ]
    query = STANDINGS.where(standings.c.player_id.in_(members), standings.c.leaderboard.in_(boards))
    rows = connection.execute(query.order_by(*STANDINGS_ORDER)).all()
    sort_keys = [row.sort_key for row in rows]
    entries = [standing(row, 1 + bisect_left(sort_keys, row.sort_key)) for row in rows]
    me = next((entry for entry in entries if entry.player.id == viewer_id), None)
    return Standings(
        period=period_name(wanted.period, day), total=len(entries), next=None, me=me, entries=entries
    )
