"""Making a request safe to repeat. With an `Idempotency-Key`, what it makes is noted in the same transaction."""

import re
from collections.abc import Callable
from typing import Protocol, TypeVar

from sqlalchemy import Connection, delete, select

from app.core import reasons
from app.core.clock import DAY, MINUTE, Millis
from app.core.db.statements import take_lock, upsert
from app.core.db.tables import receipts, tokens
from app.core.errors import InvalidRequest
from app.play.players.caller import Caller
from app.play.players.service import lock_player
from app.play.players.tokens import hash_of
from spider_daily.rules.errors import in_field

HEADER = "Idempotency-Key"
LIFETIME = DAY
SIGN_IN_LIFETIME = 15 * MINUTE
"""For a request that signs in. Whoever has its key, and its code or name, can repeat it for so long."""
_KEY = re.compile(r"[0-9A-Za-z_-]{32,64}")


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Made = TypeVar("Made", bound=_HasId)


def once(
    connection: Connection,
    caller: Caller,
    player_id: str,
    make: Callable[[], Made],
    find: Callable[[str], Made],
) -> Made:
    """What `make` makes now. If this request is a repeat, `find` is given the id of what it made before."""
    if earlier := made_before(connection, caller):
        return find(earlier)
    made = make()
    note_made(connection, caller, player_id, made.id)
    return made


def signed_in_before(connection: Connection, caller: Caller, given: str) -> str | None:
    """Whom this request has signed in already, if that token still stands. It ends now, as nobody has received it.

    `given` is the code or the name in the request, so that the key alone opens nothing.
    """
    if not (made := made_before(connection, caller, given)):
        return None
    player_id, token_hash = made.split()
    # A sign-out or a new password at this moment must come wholly before or after.
    lock_player(connection, player_id)
    return (
        player_id if connection.execute(delete(tokens).where(tokens.c.hash == token_hash)).rowcount else None
    )


def note_sign_in(connection: Connection, caller: Caller, given: str, player_id: str, token: str) -> None:
    _note(connection, caller, player_id, f"{player_id} {hash_of(token)}", given, SIGN_IN_LIFETIME)


def made_before(connection: Connection, caller: Caller, given: str = "") -> str | None:
    """It waits for the first request, if that is still under way."""
    if not (hashed := _hash_of_key(caller)):
        return None
    take_lock(connection, f"receipt {hashed}")
    found = select(receipts).where(receipts.c.hash == hashed, receipts.c.expires_at > caller.services.clock())
    if not (row := connection.execute(found).first()):
        return None
    if row.request != _request_of(caller, given):
        raise InvalidRequest(in_field(HEADER, reasons.KEY_USED_ELSEWHERE()))
    return str(row.made)


def note_made(connection: Connection, caller: Caller, player_id: str, made: str) -> None:
    _note(connection, caller, player_id, made, "", LIFETIME)


def _note(
    connection: Connection, caller: Caller, player_id: str, made: str, given: str, lifetime: Millis
) -> None:
    """A repeat changes what is noted, but never when that runs out."""
    if not (hashed := _hash_of_key(caller)):
        return
    now = caller.services.clock()
    has_run_out = receipts.c.expires_at <= now
    # Rows that another transaction is removing are left to it, so that none waits for another.
    others = connection.scalars(
        select(receipts.c.hash).where(has_run_out).limit(100).with_for_update(skip_locked=True)
    )
    connection.execute(delete(receipts).where(receipts.c.hash.in_([hashed, *others]), has_run_out))
    noted = {"player_id": player_id, "made": made}
    row = upsert(connection, receipts).values(
        hash=hashed, request=_request_of(caller, given), expires_at=now + lifetime, **noted
    )
    connection.execute(row.on_conflict_do_update(index_elements=[receipts.c.hash], set_=noted))


def made_with(connection: Connection, caller: Caller, key: str) -> str | None:
    """What another of this caller's requests made."""
    made: str | None = connection.scalar(select(receipts.c.made).where(receipts.c.hash == _hash(caller, key)))
    return made


def _hash_of_key(caller: Caller) -> str | None:
    if (key := caller.request.headers.get(HEADER)) is None:
        return None
    if not _KEY.fullmatch(key):
        raise InvalidRequest(in_field(HEADER, reasons.NOT_A_KEY()))
    return _hash(caller, key)


def _hash(caller: Caller, key: str) -> str:
    """With the token, so that one caller's key means nothing to another."""
    return hash_of(f"{caller.token_hash} {key}")


def _request_of(caller: Caller, given: str) -> str:
    """Hashed, since it may hold a code or a challenge's id."""
    return hash_of(f"{caller.request.url.path} {given}")
