"""Which puzzles a player is given next."""

import heapq
import random
from collections.abc import Mapping
from datetime import date, timedelta

from sqlalchemy import Connection, select

from app.core.db.tables import puzzle_attempts
from app.play.puzzles import daily, ratings
from spider_daily.puzzles import Puzzle, shipped

NEAREST = 40
"""Puzzles are drawn from this many of the most suitable, so that players do not all get the same."""
ONE_SUIT_TRIES = 5
"""Until a player has tried this many, puzzles with fewer suits come first."""
RESERVED_DAYS = 60
"""The daily puzzles of so many days, from today on, are left for their day."""


def next_puzzles(
    connection: Connection,
    player_id: str | None,
    today: date,
    theme: str | None,
    count: int,
    rated: Mapping[str, float],
) -> list[Puzzle]:
    """Up to `count` that the player has not tried. `rated` has every puzzle's rating."""
    tried = set(
        connection.scalars(
            select(puzzle_attempts.c.puzzle_id).where(puzzle_attempts.c.player_id == (player_id or ""))
        )
    )
    left_out = tried | {daily.puzzle_of(today + timedelta(days)).id for days in range(RESERVED_DAYS)}
    wanted = ratings.suitable_rating(ratings.rating_of_player(connection, player_id))
    distances = {
        key: abs(rated[key] - wanted)
        for key, puzzle in shipped().items()
        if key not in left_out and (not theme or theme in puzzle.themes)
    }
    # A theme has few puzzles, and forty of them would reach far from the player's rating.
    most = max(count, min(NEAREST, len(distances) // 10))
    nearest = [shipped()[key] for key in heapq.nsmallest(most, distances, key=distances.__getitem__)]
    # Seeded, so that asking again gives the same until the player has tried one.
    random.Random(f"{len(tried)} {wanted}").shuffle(nearest)
    if len(tried) < ONE_SUIT_TRIES:
        nearest.sort(key=lambda puzzle: puzzle.mode.suits)
    return nearest[:count]
