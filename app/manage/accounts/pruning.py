"""Removing abandoned games and idle guests. Ranked games, and the players who have any, always stay."""

from typing import Any

from sqlalchemy import Connection, Select, delete, exists, select

from app.core.clock import Millis
from app.core.db.tables import (
    contests,
    games,
    is_live,
    is_ranked,
    memberships,
    players,
    puzzle_attempts,
    tokens,
    tournaments,
)


def abandoned_games(before: Millis) -> Select[Any]:
    """Unranked, unfinished, and untouched since `before`."""
    return select(games.c.serial).where(~is_ranked, games.c.outcome.is_(None), games.c.acted_at < before)


def abandoned_guests(before: Millis) -> Select[Any]:
    """On no roster, with no password, sign-on, ranked game or league, and idle since `before`. A ban is kept."""
    return select(players.c.id).where(
        players.c.password_hash.is_(None),
        players.c.sso_subject.is_(None),
        players.c.merged_into.is_(None),
        ~players.c.banned,
        ~players.c.invited,
        players.c.created_at < before,
        ~exists().where(games.c.player_id == players.c.id, is_ranked | (games.c.acted_at >= before)),
        ~exists().where(memberships.c.player_id == players.c.id),
        ~exists().where(contests.c.host_id == players.c.id, contests.c.opens_at >= before),
        ~exists().where(
            tournaments.c.host_id == players.c.id,
            contests.c.tournament_id == tournaments.c.id,
            is_live | (contests.c.final_at > before),
        ),
        ~exists().where(puzzle_attempts.c.player_id == players.c.id, puzzle_attempts.c.tried_at >= before),
        ~exists().where(tokens.c.player_id == players.c.id, tokens.c.created_at >= before),
    )


def remove_games(connection: Connection, serials: list[int], before: Millis) -> int:
    """Those of `serials` that are still abandoned; a player may have come back since they were listed."""
    still = abandoned_games(before).where(games.c.serial.in_(serials)).with_for_update()
    return connection.execute(
        delete(games).where(games.c.serial.in_(connection.scalars(still).all()))
    ).rowcount


def remove_guests(connection: Connection, ids: list[str], before: Millis) -> int:
    connection.execute(select(players.c.id).where(players.c.id.in_(ids)).with_for_update()).all()
    still = connection.scalars(abandoned_guests(before).where(players.c.id.in_(ids))).all()
    connection.execute(delete(games).where(games.c.player_id.in_(still)))
    return connection.execute(delete(players).where(players.c.id.in_(still))).rowcount
