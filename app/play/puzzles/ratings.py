"""Ratings of players and puzzles. A first try is a match between the two, which OpenSkill rates."""

import math
from statistics import NormalDist
from typing import NamedTuple

from openskill.models import ThurstoneMostellerFull
from sqlalchemy import Connection, Table, select

from app.core.db.statements import upsert
from app.core.db.tables import player_ratings, puzzle_ratings
from spider_daily.puzzles import Puzzle, shipped


class Rating(NamedTuple):
    rating: float
    deviation: float


NEWCOMER = Rating(850, 300)
PUZZLE_DEVIATION = 120
SOLVED_SHARE = 0.75
"""How often a player should solve the puzzles that are chosen for them."""

# `tau` keeps a rating from settling for good, since players improve.
_MODEL = ThurstoneMostellerFull(beta=200.0, tau=12.0)


def after_try(player: Rating, puzzle: Rating, *, solved: bool) -> tuple[Rating, Rating]:
    teams = [[_MODEL.rating(float(each.rating), float(each.deviation))] for each in (player, puzzle)]
    (mine,), (its,) = _MODEL.rate(teams, ranks=[1.0, 2.0] if solved else [2.0, 1.0])
    return Rating(mine.mu, mine.sigma), Rating(its.mu, its.sigma)


def suitable_rating(player: Rating) -> float:
    """That of a puzzle which the player solves with the chance `SOLVED_SHARE`."""
    spread = math.hypot(_MODEL.beta, _MODEL.beta, player.deviation, PUZZLE_DEVIATION)
    return NormalDist(player.rating, spread).inv_cdf(1 - SOLVED_SHARE)


def rating_of_player(connection: Connection, player_id: str | None) -> Rating:
    return _stored(connection, player_ratings, player_id or "") or NEWCOMER


def rating_of_puzzle(connection: Connection, puzzle: Puzzle) -> Rating:
    return _stored(connection, puzzle_ratings, puzzle.id) or Rating(puzzle.first_rating, PUZZLE_DEVIATION)


def all_puzzle_ratings(connection: Connection) -> dict[str, float]:
    """By id. A puzzle that nobody has tried has the rating that it was shipped with."""
    stored = dict(connection.execute(select(puzzle_ratings.c.puzzle_id, puzzle_ratings.c.rating)).all())
    return {key: stored.get(key, puzzle.first_rating) for key, puzzle in shipped().items()}


def store(connection: Connection, table: Table, key: str, rating: Rating) -> None:
    statement = upsert(connection, table).values({table.c[0].name: key, **rating._asdict()})
    connection.execute(statement.on_conflict_do_update(index_elements=[table.c[0]], set_=rating._asdict()))


def _stored(connection: Connection, table: Table, key: str) -> Rating | None:
    row = connection.execute(select(table.c.rating, table.c.deviation).where(table.c[0] == key)).first()
    return Rating(*row) if row else None
