"""Tokens are shown once and stored hashed. They are random, so a fast hash is enough."""

import hashlib
import secrets
from typing import Literal

from sqlalchemy import Connection, delete, insert, select, update

from app.core.clock import Millis
from app.core.db.tables import enrolments, tokens
from app.core.ids import new_id

TokenKind = Literal["api", "sign_in"]
MAX_SIGN_INS = 50


def new_secret() -> str:
    return f"sd_{secrets.token_urlsafe(32)}"


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(
    connection: Connection, player_id: str, kind: TokenKind, name: str, now: Millis
) -> tuple[str, str]:
    """The new token's id and its secret."""
    token_id, secret = new_id(), new_secret()
    connection.execute(
        insert(tokens),
        {
            "hash": hash_of(secret),
            "id": token_id,
            "player_id": player_id,
            "kind": kind,
            "name": name,
            "created_at": now,
        },
    )
    return token_id, secret


def start_sign_in(connection: Connection, player_id: str, now: Millis, user_agent: str = "") -> str:
    """The secret of a new sign-in. Past `MAX_SIGN_INS`, the oldest ends."""
    surplus = (
        select(tokens.c.hash)
        .where(tokens.c.player_id == player_id, tokens.c.kind == "sign_in")
        .order_by(tokens.c.created_at.desc())
        .offset(MAX_SIGN_INS - 1)
    )
    connection.execute(delete(tokens).where(tokens.c.hash.in_(surplus)))
    # Kept apart from the token, since people sign out of shared computers.
    is_first = (enrolments.c.player_id == player_id) & enrolments.c.signed_in_at.is_(None)
    connection.execute(update(enrolments).where(is_first).values(signed_in_at=now))
    return issue_token(connection, player_id, "sign_in", user_agent, now)[1]
