"""A sign-on that waits for an answer from the browser's present player. It belongs to that one sign-in."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from app.core.clock import MINUTE
from app.core.db.tables import sso_questions
from app.core.errors import NotFound
from app.manage.sso import faults
from app.manage.sso.identities import Identity
from app.play.players.caller import Caller
from spider_daily.messages import Message

LIFETIME = 10 * MINUTE


class Question(NamedTuple):
    identity: Identity
    losses: Message | None
    """For a guest: the results that would stop counting, with their `games`."""


def ask(connection: Connection, caller: Caller, question: Question) -> None:
    now = caller.services.clock()
    connection.execute(delete(sso_questions).where(sso_questions.c.expires_at <= now))
    withdraw(connection, caller)
    connection.execute(
        insert(sso_questions).values(
            token_hash=caller.required_token(),
            **question.identity._asdict(),
            losses=json.dumps(question.losses.to_json()) if question.losses else None,
            expires_at=now + LIFETIME,
        )
    )


def asked_of(connection: Connection, caller: Caller) -> Question:
    theirs = sso_questions.c.token_hash == caller.token_hash
    query = select(sso_questions).where(theirs, sso_questions.c.expires_at > caller.services.clock())
    if not (row := connection.execute(query).first()):
        raise NotFound(faults.EXPIRED())
    losses = Message.from_json(json.loads(row.losses)) if row.losses else None
    return Question(Identity(row.issuer, row.subject, row.name), losses)


def withdraw(connection: Connection, caller: Caller) -> None:
    connection.execute(delete(sso_questions).where(sso_questions.c.token_hash == caller.token_hash))
