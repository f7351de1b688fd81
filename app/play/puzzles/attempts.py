"""Storing tries at puzzles. Only a player's first is rated, so one that is sent again changes nothing."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, literal, select, update

from app.core.clock import Millis
from app.core.db.statements import take_lock, upsert
from app.core.db.tables import player_ratings, puzzle_attempts, puzzle_days, puzzle_ratings
from app.play.players.service import get_player
from app.play.puzzles import ratings
from spider_daily.puzzles import Puzzle, shipped


class Try(NamedTuple):
    puzzle: Puzzle
    solved: bool
    nudged: bool
    day: date | None
    """The day whose puzzle it was, if it was tried as that."""


class FirstTry(NamedTuple):
    solved: bool
    rating_change: int


def note_try(connection: Connection, player_id: str, tried: Try, now: Millis) -> FirstTry:
    player, puzzle = get_player(connection, player_id, lock=True), tried.puzzle
    if tried.solved and tried.day:
        day = {"player_id": player_id, "day": str(tried.day)}
        connection.execute(upsert(connection, puzzle_days).on_conflict_do_nothing(), day)
    this = (puzzle_attempts.c.player_id == player_id) & (puzzle_attempts.c.puzzle_id == puzzle.id)
    first = select(puzzle_attempts.c.first_try_solved, puzzle_attempts.c.rating_change).where(this)
    if earlier := connection.execute(first).first():
        if tried.solved:
            connection.execute(update(puzzle_attempts).where(this).values(solved=True))
        return FirstTry(*earlier)

    take_lock(connection, f"puzzle {puzzle.id}")
    before, unaided = ratings.rating_of_player(connection, player_id), tried.solved and not tried.nudged
    mine, its = ratings.after_try(before, ratings.rating_of_puzzle(connection, puzzle), solved=unaided)
    ratings.store(connection, player_ratings, player_id, mine)
    # The answers are public, and a puzzle's rating is for people.
    if player.kind == "human":
        ratings.store(connection, puzzle_ratings, puzzle.id, its)
    change = round(mine.rating) - round(before.rating)
    connection.execute(
        insert(puzzle_attempts).values(
            player_id=player_id,
            puzzle_id=puzzle.id,
            tried_at=now,
            first_try_solved=unaided,
            solved=tried.solved,
            rating_change=change,
        )
    )
    return FirstTry(unaided, change)


def solved_by_theme(connection: Connection, player_id: str | None) -> tuple[int, Counter[str]]:
    """How many puzzles the player has solved, in all and of each theme."""
    solved = connection.scalars(
        select(puzzle_attempts.c.puzzle_id).where(
            puzzle_attempts.c.player_id == (player_id or ""), puzzle_attempts.c.solved
        )
    ).all()
    return len(solved), Counter(theme for key in solved for theme in shipped()[key].themes)


def hand_over_attempts(connection: Connection, guest_id: str, account_id: str) -> None:
    """Both must be locked. A puzzle that both tried keeps the account's first try, and either's solving."""
    attempts = puzzle_attempts.c
    accounts = set(connection.scalars(select(attempts.puzzle_id).where(attempts.player_id == account_id)))
    guests = connection.execute(
        select(puzzle_attempts).where(attempts.player_id == guest_id).order_by(attempts.tried_at)
    ).all()
    if not guests:
        return
    # An account with a rating of its own gets the guest's tries as if it had made them.
    rating = ratings.rating_of_player(connection, account_id if accounts else guest_id)
    of_puzzles = ratings.all_puzzle_ratings(connection)
    for row in guests:
        if accounts and row.puzzle_id not in accounts:
            opponent = ratings.Rating(of_puzzles[row.puzzle_id], ratings.PUZZLE_DEVIATION)
            rating, _ = ratings.after_try(rating, opponent, solved=row.first_try_solved)
    ratings.store(connection, player_ratings, account_id, rating)

    solved = [row.puzzle_id for row in guests if row.solved and row.puzzle_id in accounts]
    connection.execute(
        update(puzzle_attempts)
        .where(attempts.player_id == account_id, attempts.puzzle_id.in_(solved))
        .values(solved=True)
    )
    for table in (puzzle_attempts, puzzle_days):
        copies = select(literal(account_id), *list(table.c)[1:]).where(table.c.player_id == guest_id)
        connection.execute(
            upsert(connection, table).from_select(table.c.keys(), copies).on_conflict_do_nothing()
        )
    for table in (puzzle_attempts, puzzle_days, player_ratings):
        connection.execute(delete(table).where(table.c.player_id == guest_id))
