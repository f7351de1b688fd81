"""Codes to type from a wall. They are short enough to guess, so they are rate-limited and end with the contest."""

import secrets

from sqlalchemy import ColumnElement, Connection, delete, exists, select

from app.competition.tournaments.service import is_unfinished
from app.core import reasons
from app.core.db.statements import upsert
from app.core.db.tables import contests, is_live, short_codes, tournaments
from app.core.errors import NotFound
from app.play.games.visibility import sees_tournament

# No vowels, so no words, and nothing that looks like something else.
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
_LENGTH = 6


def code_of(connection: Connection, target_id: str) -> str | None:
    code: str | None = connection.scalar(
        select(short_codes.c.code).where(short_codes.c.target_id == target_id)
    )
    return code


def make_code(connection: Connection, target_id: str) -> str:
    """For an unfinished challenge or tournament. Only one that has been on a wall gets a code."""
    connection.execute(delete(short_codes).where(~_is_challenge(), ~_is_tournament()))
    while not (code := code_of(connection, target_id)):
        row = {"code": "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH)), "target_id": target_id}
        connection.execute(upsert(connection, short_codes).on_conflict_do_nothing(), row)
    return code


def path_for(connection: Connection, typed: str, viewer_id: str | None) -> str:
    """Case, spaces and hyphens do not matter."""
    code = "".join(each for each in typed.upper() if each.isalnum())
    this = select(short_codes.c.target_id).where(short_codes.c.code == code)
    if challenge_id := connection.scalar(this.where(_is_challenge())):
        return f"/contests/{challenge_id}"
    if tournament_id := connection.scalar(
        this.where(_is_tournament(sees_tournament)), {"viewer_id": viewer_id}
    ):
        return f"/tournaments/{tournament_id}"
    raise NotFound(reasons.BAD_SHORT_CODE())


def _is_challenge() -> ColumnElement[bool]:
    return exists().where(contests.c.id == short_codes.c.target_id, is_live)


def _is_tournament(*only_if: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(tournaments.c.id == short_codes.c.target_id, is_unfinished, *only_if)
