"""The daily puzzle, which follows from the date alone, and a player's streak of them."""

from datetime import date, timedelta
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.core.db.tables import puzzle_days
from spider_daily.puzzles import Puzzle, shipped

POOL = 2200
"""Daily puzzles come from the first this many, so that adding puzzles changes no day's puzzle."""
WEEKDAYS = 7


class DailyStanding(NamedTuple):
    solved: bool
    streak: int
    """The days in a row up to today, or up to yesterday while today's is unsolved."""


def puzzle_of(day: date) -> Puzzle:
    of_weekday = _by_weekday()[day.weekday()]
    return of_weekday[day.toordinal() // WEEKDAYS % len(of_weekday)]


def standing(connection: Connection, player_id: str | None, today: date) -> DailyStanding:
    days = set(
        connection.scalars(select(puzzle_days.c.day).where(puzzle_days.c.player_id == (player_id or "")))
    )
    earlier = next(back for back in count() if str(today - timedelta(back + 1)) not in days)
    return DailyStanding(str(today) in days, earlier + (str(today) in days))


@cache
def _by_weekday() -> list[list[Puzzle]]:
    """The easiest seventh is Monday's, and the hardest Sunday's. The ids' order shuffles each."""
    pool = [puzzle for puzzle in islice(shipped().values(), POOL) if puzzle.moves > 1]
    pool.sort(key=lambda puzzle: puzzle.first_rating)
    size = len(pool) // WEEKDAYS
    return [sorted(pool[day * size : (day + 1) * size], key=lambda each: each.id) for day in range(WEEKDAYS)]
