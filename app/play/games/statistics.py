"""A player's win rates, bests, streaks and accuracy."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, Row, func, literal_column, select

from app.core.clock import as_datetime
from app.core.db.tables import games, is_entry, is_ranked, reports, results
from app.play.games.bests import Best, bests_of
from app.play.games.counting import PLAYED, CountsAs, counts_as
from app.play.games.schemas import Accuracy, DailyResult, ModeStatistics, Statistics, Streaks
from app.play.games.views import mode_view
from spider_daily.rules.modes import DAILY_MODES, MODES

_CALENDAR_SPAN = timedelta(days=366)
_ONE_DAY = timedelta(days=1)
_ACCURACIES_SHOWN = 50
# A helped game is left out: its moves were not all the player's.
_RATED: tuple[CountsAs, ...] = ("win", "loss")
_GAMES = games.outerjoin(results, results.c.game_id == games.c.id)
# The inputs of `counts_as`. The database groups games by these, and each group is classified once.
_TRAITS = (
    games.c.mode,
    games.c.origin,
    games.c.outcome,
    games.c.assisted,
    results.c.struck,
    is_ranked.label("ranked"),
    (games.c.moves > literal_column("0")).label("touched"),
)


def statistics(connection: Connection, player_id: str, today: date) -> Statistics:
    """The daily modes, and any other that the player has tried."""
    groups = _played_by_mode(
        connection.execute(
            select(*_TRAITS, func.count().label("games"))
            .select_from(_GAMES)
            .where(games.c.player_id == player_id)
            .group_by(*_TRAITS)
        )
    )
    dailies, accuracies = _daily_results(connection, player_id), _accuracies(connection, player_id)
    bests = bests_of(connection, player_id)
    found = Statistics(
        modes=[],
        with_options=[],
        streaks=_streaks([each for mode in dailies.values() for each in mode], today),
    )
    for slug, mode in MODES.items():
        if mode not in DAILY_MODES and not groups[slug]:
            continue
        wins = [group for group in groups[slug] if _counts_as(group) == "win"]
        played, won = sum(group.games for group in groups[slug]), sum(group.games for group in wins)
        streaks, best = _streaks(dailies[slug], today), bests.get(slug, Best())
        (found.modes if mode == mode.ordinary else found.with_options).append(
            ModeStatistics(
                **mode_view(mode),
                played=played,
                won=won,
                win_rate=won / played if played else None,
                best_moves=best.moves,
                best_time_ms=best.time_ms,
                streak=streaks.won,
                best_streak=streaks.best_won,
                dailies=[result for result in dailies[slug] if today - result.day < _CALENDAR_SPAN],
                accuracy=accuracies[slug][-_ACCURACIES_SHOWN:],
            )
        )
    return found


def streaks_of(connection: Connection, player_id: str, today: date) -> Streaks:
    return _streaks([each for mode in _daily_results(connection, player_id).values() for each in mode], today)


def _counts_as(row: Row[*tuple[Any, ...]]) -> CountsAs:
    return counts_as(
        row.origin,
        row.outcome,
        assisted=row.assisted,
        ranked=row.ranked,
        touched=row.touched,
        struck=bool(row.struck),
    )


def _played_by_mode(rows: Iterable[Row[Any]]) -> dict[str, list[Row[Any]]]:
    by_mode = defaultdict(list)
    for row in rows:
        if _counts_as(row) in PLAYED:
            by_mode[row.mode].append(row)
    return by_mode


def _daily_results(connection: Connection, player_id: str) -> dict[str, list[DailyResult]]:
    query = (
        select(*_TRAITS, games.c.day, games.c.id, games.c.moves, games.c.par)
        .select_from(_GAMES)
        .where(games.c.player_id == player_id, is_entry, games.c.contest_kind == "daily")
        .order_by(games.c.day)
    )
    by_mode: dict[str, list[DailyResult]] = defaultdict(list)
    for mode, rows in _played_by_mode(connection.execute(query)).items():
        by_mode[mode] = [
            DailyResult(day=row.day, game=row.id, won=_counts_as(row) == "win", moves=row.moves, par=row.par)
            for row in rows
        ]
    return by_mode


def _accuracies(connection: Connection, player_id: str) -> dict[str, list[Accuracy]]:
    query = (
        select(*_TRAITS, games.c.id, games.c.acted_at, reports.c.accuracy)
        .select_from(_GAMES.join(reports))
        .where(games.c.player_id == player_id, reports.c.accuracy.is_not(None))
        .order_by(games.c.acted_at, games.c.serial)
    )
    by_mode: dict[str, list[Accuracy]] = defaultdict(list)
    for row in connection.execute(query):
        if _counts_as(row) in _RATED:
            by_mode[row.mode].append(
                Accuracy(game=row.id, finished_at=as_datetime(row.acted_at), accuracy=round(row.accuracy, 1))
            )
    return by_mode


def _streaks(dailies: list[DailyResult], today: date) -> Streaks:
    played, won = (
        _lengths({each.day for each in dailies}),
        _lengths({each.day for each in dailies if each.won}),
    )
    return Streaks(
        played=played.get(today) or played.get(today - _ONE_DAY, 0),
        won=won.get(today) or won.get(today - _ONE_DAY, 0),
        best_played=max(played.values(), default=0),
        best_won=max(won.values(), default=0),
        played_today=today in played,
        won_today=today in won,
    )


def _lengths(days: set[date]) -> dict[date, int]:
    """For each day, the length of the unbroken streak that ends on it."""
    lengths: dict[date, int] = {}
    for day in sorted(days):
        lengths[day] = lengths.get(day - _ONE_DAY, 0) + 1
    return lengths
