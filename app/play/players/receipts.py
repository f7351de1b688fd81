"""Making a request safe to repeat. With an `Idempotency-Key`, what it makes is noted in the same transaction."""

import re
from collections.abc import Callable

from sqlalchemy import Connection, delete, insert, select

from app.core import reasons
from app.core.clock import DAY, MINUTE, Millis
from app.core.db.statements import take_lock
from app.core.db.tables import receipts
from app.core.errors import InvalidRequest
from app.play.players.caller import Caller
from app.play.players.tokens import hash_of
from spider_daily.rules.errors import in_field

HEADER = "Idempotency-Key"
LIFETIME = DAY
SIGN_IN_LIFETIME = 15 * MINUTE
"""For a request that signs in. Whoever has its key can sign in again for so long."""
_KEY = re.compile(r"[0-9A-Za-z_-]{16,64}")


def once(connection: Connection, caller: Caller, player_id: str, make: Callable[[], str]) -> str:
    """The id of what this request made before, or else of what `make` makes now."""
    if not (made := made_before(connection, caller)):
        note_made(connection, caller, player_id, made := make())
    return made


def player_once(connection: Connection, caller: Caller, find: Callable[[], str]) -> str:
    """The same for the player whom a request signs in: who may be new, and whose link may be spent by then."""
    if not (player_id := made_before(connection, caller)):
        player_id = find()
        note_made(connection, caller, player_id, player_id, SIGN_IN_LIFETIME)
    return player_id


def made_before(connection: Connection, caller: Caller) -> str | None:
    """It waits for the first request, if that is still under way."""
    if not (hashed := _hash_of_key(caller)):
        return None
    take_lock(connection, f"receipt {hashed}")
    found = select(receipts).where(receipts.c.hash == hashed, receipts.c.expires_at > caller.services.clock())
    if not (row := connection.execute(found).first()):
        return None
    if row.route != _route_of(caller):
        raise InvalidRequest(in_field(HEADER, reasons.KEY_USED_ELSEWHERE()))
    return str(row.made)


def note_made(
    connection: Connection, caller: Caller, player_id: str, made: str, lifetime: Millis = LIFETIME
) -> None:
    """It takes the place of an earlier note for the same request."""
    if not (hashed := _hash_of_key(caller)):
        return
    now = caller.services.clock()
    # Rows that another transaction is removing are left to it, so that none waits for another.
    expired = (
        select(receipts.c.hash)
        .where(receipts.c.expires_at <= now)
        .limit(100)
        .with_for_update(skip_locked=True)
    )
    connection.execute(delete(receipts).where(receipts.c.hash.in_([hashed, *connection.scalars(expired)])))
    connection.execute(
        insert(receipts).values(
            hash=hashed, player_id=player_id, route=_route_of(caller), made=made, expires_at=now + lifetime
        )
    )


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


def _route_of(caller: Caller) -> str:
    """Hashed, since the address may hold a challenge's id."""
    return hash_of(caller.request.url.path)[:16]
