"""Points from the dailies, added up by week, by month and for all time."""

from collections.abc import Mapping
from datetime import date
from operator import add
from typing import Literal, NamedTuple, get_args

from sqlalchemy import Connection, delete, insert, select

from app.core.db.tables import standings
from app.play.results.tallies import Tally
from spider_daily.rules.history import State
from spider_daily.rules.layouts import COLUMNS, TABLE_CARDS

Period = Literal["week", "month", "all"]
PERIODS: tuple[Period, ...] = get_args(Period)
# Keys are lower when better: one is this less the points, and the other orders equal points.
POINTS_CEILING = (1 << 30) - 1
_MOST_WINS, _WINS_SHIFT = (1 << 15) - 1, 42
# In contests that opened before there were any, a turned card earns none.
CARD_POINTS = 1
_FACE_DOWN_AT_THE_DEAL = TABLE_CARDS - COLUMNS


class Totals(NamedTuple):
    points: int = 0
    dailies: int = 0
    wins: int = 0
    elapsed_ms: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals._make(map(add, self, other))

    @property
    def tie_key(self) -> int:
        """More wins, then less time in all."""
        return (_MOST_WINS - self.wins) << _WINS_SHIFT | self.elapsed_ms


def wins_and_time(tie_key: int) -> tuple[int, int]:
    """What a `Totals.tie_key` was made of."""
    return _MOST_WINS - (tie_key >> _WINS_SHIFT), tie_key % (1 << _WINS_SHIFT)


def points_for(state: State, par: int, card_points: int) -> int:
    """For turned cards, 10 a run, and for a win 100 × par ÷ moves. Others play no part, so points never shift."""
    position = state.position
    progress = card_points * (_FACE_DOWN_AT_THE_DEAL - position.hidden) + 10 * len(position.completed)
    return progress + (100 * par // state.moves if position.won else 0)


def period_name(period: Period, day: date) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    return day.isoformat()[:7] if period == "month" else "all"


def standings_tally(period: Period, day: date, mode: str, kind: str, *, without_undo: bool) -> Tally:
    return Tally(f"{period_name(period, day)}/{mode}/{kind}{'/no-undo' if without_undo else ''}", (8, 0))


def credit(
    connection: Connection, player_id: str, earned: Mapping[Tally, Totals]
) -> list[tuple[Tally, int, int]]:
    """Add to a player's totals, or with negative figures take back. Returns the changes for `tallies.adjust`."""
    if not earned:
        return []
    theirs = (standings.c.player_id == player_id) & standings.c.leaderboard.in_(
        [tally.leaderboard for tally in earned]
    )
    before = {row.leaderboard: row for row in connection.execute(select(standings).where(theirs))}
    changes, rows = [], []
    for tally, totals in earned.items():
        if old := before.get(tally.leaderboard):
            changes.append((tally, old.sort_key, -1))
            _, elapsed_ms = wins_and_time(old.tie_key)
            totals = totals.plus(Totals(POINTS_CEILING - old.sort_key, old.dailies, old.wins, elapsed_ms))
        if totals.dailies:
            sort_key = POINTS_CEILING - totals.points
            changes.append((tally, sort_key, 1))
            figures = {
                "sort_key": sort_key,
                "tie_key": totals.tie_key,
                "dailies": totals.dailies,
                "wins": totals.wins,
            }
            rows.append({"player_id": player_id, "leaderboard": tally.leaderboard, **figures})
    connection.execute(delete(standings).where(theirs))
    if rows:
        connection.execute(insert(standings), rows)
    return changes
