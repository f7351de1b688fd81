"""A player's signed-in devices, and the code that signs one more in.

The code is `shown`. A device that gives it has `asked`, and from then on only that device can use it. Once the
player has `allowed` that device, its next request signs it in, and the code is `used`.
"""

import secrets
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from app.core import reasons
from app.core.clock import MINUTE, Millis, as_datetime
from app.core.db.tables import device_codes, tokens
from app.core.errors import Forbidden, NotFound
from app.manage.accounts import credentials, signing_in
from app.manage.accounts.schemas import DeviceRequest, DeviceSignIn, SignedIn
from app.play.players.caller import Caller
from app.play.players.service import get_player
from app.play.players.tokens import hash_of

LIFETIME = 5 * MINUTE
# With no letter or digit that looks like another.
_SYMBOLS, _LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8


def issue_code(connection: Connection, player_id: str, now: Millis) -> str:
    """It replaces any earlier one."""
    get_player(connection, player_id, lock=True)
    code = "".join(secrets.choice(_SYMBOLS) for _ in range(_LENGTH))
    credentials.end_device_codes(connection, player_id)
    row = {"player_id": player_id, "hash": _hash_of(code), "expires_at": now + LIFETIME, "state": "shown"}
    connection.execute(insert(device_codes), row)
    return f"{code[:4]}-{code[4:]}"


def own_code(connection: Connection, player_id: str, now: Millis) -> Row[Any] | None:
    return connection.execute(
        select(device_codes).where(device_codes.c.player_id == player_id, device_codes.c.expires_at > now)
    ).first()


def find_code(connection: Connection, code: str, secret: str, now: Millis, *, lock: bool = False) -> Row[Any]:
    """For the device that has `secret`. One that another device has asked with is not found."""
    query = select(device_codes).where(device_codes.c.hash == _hash_of(code), device_codes.c.expires_at > now)
    row = connection.execute(query.with_for_update() if lock else query).first()
    if not row or row.asker_hash not in (None, hash_of(secret)):
        raise NotFound(reasons.DEVICE_CODE_SPENT())
    return row


def check_number(asker_hash: str) -> str:
    """Both devices show it, so that the player allows the one in their hand."""
    return f"{int(asker_hash, 16) % 1000:03}"


def allow(connection: Connection, player_id: str, number: str, now: Millis) -> None:
    get_player(connection, player_id, lock=True)
    row = own_code(connection, player_id, now)
    if not row or not row.asker_hash or check_number(row.asker_hash) != number:
        raise NotFound(reasons.NO_DEVICE_ASKS())
    if row.state == "asked":
        # One that is allowed in the last moment still has time to come in.
        _amend(connection, player_id, state="allowed", expires_at=max(row.expires_at, now + MINUTE))


def ask(connection: Connection, caller: Caller, asked: DeviceRequest) -> SignedIn | None:
    """None while the player has not allowed it."""
    now = caller.services.clock()
    get_player(connection, find_code(connection, asked.code, asked.secret, now).player_id, lock=True)
    row = find_code(connection, asked.code, asked.secret, now, lock=True)
    if row.state == "shown":
        _amend(
            connection,
            row.player_id,
            state="asked",
            asker_hash=hash_of(asked.secret),
            asker=caller.user_agent,
        )
    if row.state in ("shown", "asked"):
        return None
    # The device asks again if the answer is lost. Its first sign-in then ends, and one that has ended stays so.
    if row.sign_in_id and not credentials.end_token(connection, row.player_id, row.sign_in_id):
        raise NotFound(reasons.DEVICE_CODE_SPENT())
    signed_in = signing_in.sign_in_by_link(connection, caller, row.player_id, asked.give_up)
    its_id = select(tokens.c.id).where(tokens.c.hash == hash_of(signed_in.token)).scalar_subquery()
    _amend(connection, row.player_id, state="used", sign_in_id=its_id)
    return signed_in


def refuse_api_tokens(connection: Connection, caller: Caller) -> None:
    """A program could otherwise make itself a sign-in, which would outlast its token."""
    if connection.scalar(select(tokens.c.kind).where(tokens.c.hash == caller.token_hash)) != "sign_in":
        raise Forbidden(reasons.NEEDS_A_SIGN_IN())


def sign_ins(connection: Connection, caller: Caller, player_id: str) -> list[DeviceSignIn]:
    """Newest first. Each `device` is still a User-Agent."""
    query = select(tokens).where(tokens.c.player_id == player_id, tokens.c.kind == "sign_in")
    return [
        DeviceSignIn(
            id=row.id,
            device=row.name,
            created_at=as_datetime(row.created_at),
            current=row.hash == caller.token_hash,
        )
        for row in connection.execute(query.order_by(tokens.c.created_at.desc(), tokens.c.id))
    ]


def sign_out(connection: Connection, caller: Caller, player_id: str, sign_in_id: str) -> None:
    """Of another device. The caller's own ends by `DELETE /session`, which keeps a guest's last key."""
    get_player(connection, player_id, lock=True)
    # Again under the lock, or two devices could sign each other out.
    caller.player_id(connection)
    other = (tokens.c.id == sign_in_id) & (tokens.c.kind == "sign_in") & (tokens.c.hash != caller.token_hash)
    if not connection.execute(delete(tokens).where(tokens.c.player_id == player_id, other)).rowcount:
        raise NotFound(reasons.NO_SUCH_SIGN_IN())
    credentials.end_device_codes(connection, player_id)


def device_name(user_agent: str | None) -> str:
    """As in "Firefox · Android". Empty if it is not known."""
    # Imported late, since its patterns take half a second to load and most workers never need them.
    import ua_parser

    parts = ua_parser.parse_user_agent(user_agent or ""), ua_parser.parse_os(user_agent or "")
    return " · ".join(part.family for part in parts if part)


def _amend(connection: Connection, player_id: str, **changes: object) -> None:
    connection.execute(update(device_codes).where(device_codes.c.player_id == player_id).values(changes))


def _hash_of(code: str) -> str:
    """It may be typed, so case, dashes and spaces are ignored."""
    return hash_of("".join(filter(str.isalnum, code.upper())))
