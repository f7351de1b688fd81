"""A contest's leaderboard."""

import math
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, tuple_

from app.competition.contests.house import house_results
from app.competition.contests.model import Contest
from app.competition.contests.schemas import HouseResult
from app.competition.leaderboards.paging import PLAYER_COLUMNS, Pages, key_in, player_of
from app.competition.leaderboards.schemas import (
    Bin,
    Histogram,
    HouseEntry,
    Leaderboard,
    LeaderboardChoice,
    LeaderboardEntry,
    LeaderboardParameters,
)
from app.core.db.tables import games, is_listed, is_listed_without_undo, leaderboard_order, players, results
from app.play.players.service import identities
from app.play.results.sort_keys import MOVES_LIMIT, MOVES_SHIFT, leaderboard_tally
from spider_daily.rules.cards import RUNS_TO_WIN
from spider_daily.rules.history import score

RESULTS = select(results, *PLAYER_COLUMNS).join_from(results, players)
ENTRIES = RESULTS.join_from(results, games, games.c.id == results.c.game_id).where(~games.c.set_aside)
"""Results that count for the owners of their games."""
_OWN = ENTRIES.where(
    results.c.player_id.in_(identities(bindparam("viewer_id"))),
    results.c.contest_id == bindparam("contest_id"),
)
_HISTOGRAM_BINS = 20
# Or one endless win would squeeze all the others into the first bin.
_WIDEST_IN_PARS = 4


def read_leaderboard(
    connection: Connection, contest_id: str, wanted: LeaderboardParameters, viewer_id: str | None
) -> Leaderboard:
    on_leaderboard = _on_leaderboard(contest_id, wanted)
    pages = Pages(RESULTS.where(on_leaderboard), leaderboard_order)
    tally = leaderboard_tally(contest_id, wanted.kind, without_undo=not wanted.undo)

    def rank_of(row: Row[Any]) -> int:
        in_same_cell = select(func.count()).where(
            on_leaderboard,
            results.c.sort_key >= tally.cell_start(row.sort_key),
            tuple_(*leaderboard_order) < key_in(leaderboard_order, row),
        )
        return 1 + tally.ahead_of(connection, row.sort_key) + connection.execute(in_same_cell).scalar_one()

    own = _own_result(connection, contest_id, wanted, viewer_id)
    rows, cursor = pages.read(connection, wanted.limit, wanted.cursor, own if wanted.around else None)
    first_rank = rank_of(rows[0]) if rows and (wanted.cursor or wanted.around) else 1
    me, total = leaderboard_entry(own, rank_of(own)) if own else None, tally.total(connection)
    return Leaderboard(
        total=total,
        next=cursor,
        me=me,
        entries=[leaderboard_entry(row, rank) for rank, row in enumerate(rows, first_rank)],
        house=house_entries(connection, contest_id, me),
        percentile=percentile(me, total),
    )


def house_entries(connection: Connection, contest_id: str, own: LeaderboardEntry | None) -> list[HouseEntry]:
    return [
        HouseEntry(**result.model_dump(), beaten=progress_key(own) < progress_key(result) if own else None)
        for result in house_results(connection, [contest_id])[contest_id]
    ]


def progress_key(result: LeaderboardEntry | HouseResult) -> tuple[int, int, int]:
    """A leaderboard's order without time, which a house player does not have."""
    return -result.runs, result.hidden, result.moves


def percentile(entry: LeaderboardEntry | None, total: int) -> int | None:
    if not entry:
        return None
    return 100 * (total - entry.rank) // (total - 1) if total > 1 else 100


def histogram(
    connection: Connection, contest: Contest, choice: LeaderboardChoice, viewer_id: str | None
) -> Histogram:
    tally = leaderboard_tally(contest.id, choice.kind, without_undo=not choice.undo)
    wins = tally.cells(connection, MOVES_SHIFT, 0, MOVES_LIMIT - 1)
    own = _own_result(connection, contest.id, choice, viewer_id)
    bins = []
    if wins:
        fewest, most = (
            min(contest.par, *wins) // 5 * 5,
            min(max(contest.par, *wins), _WIDEST_IN_PARS * contest.par),
        )
        width = 5 * math.ceil((most - fewest + 1) / (5 * _HISTOGRAM_BINS))
        bins = [Bin(first=first, last=first + width - 1, wins=0) for first in range(fewest, most + 1, width)]
        for moves, count in wins.items():
            its_bin = bins[min((moves - fewest) // width, len(bins) - 1)]
            its_bin.wins, its_bin.last = its_bin.wins + count, max(its_bin.last, moves)
    return Histogram(par=contest.par, me=own.moves if own and own.runs == RUNS_TO_WIN else None, bins=bins)


def leaderboard_entry(row: Row[Any], rank: int) -> LeaderboardEntry:
    return LeaderboardEntry(
        rank=rank,
        player=player_of(row),
        game=row.game_id,
        won=row.runs == RUNS_TO_WIN,
        runs=row.runs,
        hidden=row.hidden,
        moves=row.moves,
        undos=row.undos,
        elapsed_ms=row.elapsed_ms,
        score=score(row.moves, row.runs),
        points=row.points,
        luck=row.luck,
        marked=row.marked,
    )


def _on_leaderboard(contest_id: str, choice: LeaderboardChoice) -> ColumnElement[bool]:
    listed = is_listed if choice.undo else is_listed_without_undo
    return listed & (results.c.contest_id == contest_id) & (results.c.kind == choice.kind)


def _own_result(
    connection: Connection, contest_id: str, choice: LeaderboardChoice, viewer_id: str | None
) -> Row[Any] | None:
    if not viewer_id:
        return None
    # Sifted here: given the leaderboard's conditions, a query planner may walk the whole leaderboard instead.
    row = connection.execute(_OWN, {"viewer_id": viewer_id, "contest_id": contest_id}).first()
    return (
        row if row and row.listed and row.kind == choice.kind and (choice.undo or row.without_undo) else None
    )
