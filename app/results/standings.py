"""Points from the dailies, added up by week, by month and for all time."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from sqlalchemy import Connection, delete, insert, select

from app.db.tables import standings
from app.results.tallies import Tally, adjust
from spider_daily.rules.cards import RUNS_TO_WIN

Period = Literal["week", "month", "all"]
PERIODS: tuple[Period, ...] = get_args(Period)
# A sort key is lower when better, so it is stored as this less the points.
POINTS_CEILING = (1 << 30) - 1


@dataclass(frozen=True, slots=True)
class Totals:
    points: int = 0
    dailies: int = 0
    wins: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.points + other.points, self.dailies + other.dailies, self.wins + other.wins)


def points_for(runs: int, moves: int, par: int) -> int:
    """10 a run, and for a win 100 × par ÷ moves more. Others' results play no part, so points never shift."""
    return 10 * runs + (100 * par // moves if runs == RUNS_TO_WIN else 0)


def period_name(period: Period, day: date) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    return day.isoformat()[:7] if period == "month" else "all"


def standings_tally(period: Period, day: date, mode: str, kind: str) -> Tally:
    return Tally(f"{period_name(period, day)}/{mode}/{kind}", (8, 0))


def credit(connection: Connection, player_id: str, earned: Mapping[Tally, Totals]) -> None:
    """Add to a player's totals on each leaderboard; negative figures take results back."""
    theirs = (standings.c.player_id == player_id) & standings.c.leaderboard.in_(
        [tally.leaderboard for tally in earned]
    )
    before = {row.leaderboard: row for row in connection.execute(select(standings).where(theirs))}
    changes, rows = [], []
    for tally, totals in earned.items():
        if old := before.get(tally.leaderboard):
            changes.append((tally, old.sort_key, -1))
            totals += Totals(POINTS_CEILING - old.sort_key, old.dailies, old.wins)
        if totals.dailies:
            sort_key = POINTS_CEILING - totals.points
            changes.append((tally, sort_key, 1))
            figures = {"sort_key": sort_key, "dailies": totals.dailies, "wins": totals.wins}
            rows.append({"player_id": player_id, "leaderboard": tally.leaderboard, **figures})
    connection.execute(delete(standings).where(theirs))
    if rows:
        connection.execute(insert(standings), rows)
    adjust(connection, changes)
