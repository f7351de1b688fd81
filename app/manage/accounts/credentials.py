"""Stored passwords, API tokens and reset links."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.core import reasons
from app.core.clock import DAY, Millis, as_datetime
from app.core.db.tables import device_codes, password_resets, players, tokens
from app.core.errors import LimitReached, NotFound, Unauthenticated
from app.manage.accounts.schemas import Token, TokenWithSecret
from app.play.players.authentication import ban_of
from app.play.players.invitations import end_personal
from app.play.players.names import is_printable, name_key
from app.play.players.service import get_player
from app.play.players.tokens import hash_of, issue_token, new_secret

MAX_API_TOKENS = 20
RESET_LIFETIME = DAY


class Login(NamedTuple):
    player_id: str
    password_hash: str | None
    banned: bool


def login_by_name(connection: Connection, name: str) -> Login | None:
    key = name_key(name)
    return _login(connection, players.c.name_key == key) if is_printable(key) else None


def login_of(connection: Connection, player_id: str) -> Login:
    if not (login := _login(connection, players.c.id == player_id)):
        raise Unauthenticated(reasons.PLAYER_GONE())
    return login


def confirm_unchanged(connection: Connection, checked: Login) -> None:
    """A password is checked outside any transaction. This locks the player and makes sure that it still holds."""
    get_player(connection, checked.player_id, lock=True)
    current = login_of(connection, checked.player_id)
    if current.password_hash != checked.password_hash:
        raise Unauthenticated(reasons.PASSWORD_JUST_CHANGED())
    if current.banned:
        raise ban_of(connection, checked.player_id)


def store_password(connection: Connection, player_id: str, password_hash: str) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(password_hash=password_hash))
    connection.execute(delete(password_resets).where(password_resets.c.player_id == player_id))
    end_personal(connection, player_id)


def end_other_sign_ins(connection: Connection, player_id: str, kept_hash: str) -> None:
    others = (tokens.c.player_id == player_id) & (tokens.c.kind == "sign_in") & (tokens.c.hash != kept_hash)
    connection.execute(delete(tokens).where(others))
    end_device_codes(connection, player_id)


def end_sign_in(connection: Connection, token_hash: str) -> None:
    """An API token is left alone: it ends by being revoked."""
    connection.execute(delete(tokens).where(tokens.c.hash == token_hash, tokens.c.kind == "sign_in"))


def end_all_tokens(connection: Connection, *player_ids: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player_id.in_(player_ids)))
    end_device_codes(connection, *player_ids)


def end_token(connection: Connection, player_id: str, token_id: str) -> bool:
    """Whether it still stood."""
    return bool(
        connection.execute(
            delete(tokens).where(tokens.c.player_id == player_id, tokens.c.id == token_id)
        ).rowcount
    )


def end_device_codes(connection: Connection, *player_ids: str) -> None:
    """One that a device has shown would let it back in after it was signed out."""
    connection.execute(delete(device_codes).where(device_codes.c.player_id.in_(player_ids)))


def api_tokens(connection: Connection, player_id: str) -> list[Token]:
    rows = connection.execute(select(tokens).where(_api_tokens_of(player_id)).order_by(tokens.c.created_at))
    return [Token(id=row.id, name=row.name, created_at=as_datetime(row.created_at)) for row in rows]


def create_api_token(connection: Connection, player_id: str, name: str, now: Millis) -> TokenWithSecret:
    get_player(connection, player_id, lock=True)
    if len(api_tokens(connection, player_id)) >= MAX_API_TOKENS:
        raise LimitReached(reasons.TOO_MANY_TOKENS(most=MAX_API_TOKENS))
    token_id, secret = issue_token(connection, player_id, "api", name, now)
    return TokenWithSecret(id=token_id, name=name, created_at=as_datetime(now), token=secret)


def revoke_api_token(connection: Connection, player_id: str, token_id: str) -> None:
    if not connection.execute(
        delete(tokens).where(_api_tokens_of(player_id), tokens.c.id == token_id)
    ).rowcount:
        raise NotFound(reasons.NO_SUCH_TOKEN())


def issue_reset(connection: Connection, player_id: str, now: Millis) -> str:
    """A code that sets the password once. It replaces any earlier one."""
    code = new_secret()
    connection.execute(delete(password_resets).where(password_resets.c.player_id == player_id))
    connection.execute(
        insert(password_resets),
        {"player_id": player_id, "hash": hash_of(code), "expires_at": now + RESET_LIFETIME},
    )
    return code


def reset_link(origin: str, code: str) -> str:
    # After the #, the code reaches no proxy's log.
    return f"{origin}/reset#{code}"


def reset_holder(connection: Connection, code: str, now: Millis, *, redeem: bool) -> str:
    """The id of the player whom the code is for."""
    valid = (password_resets.c.hash == hash_of(code)) & (password_resets.c.expires_at > now)
    holder = password_resets.c.player_id
    player_id = connection.scalar(
        delete(password_resets).where(valid).returning(holder) if redeem else select(holder).where(valid)
    )
    if not player_id:
        raise NotFound(reasons.RESET_LINK_SPENT())
    if login_of(connection, player_id).banned:
        raise ban_of(connection, player_id)
    return str(player_id)


def _login(connection: Connection, which: ColumnElement[bool]) -> Login | None:
    query = select(players.c.id, players.c.password_hash, players.c.banned).where(which)
    row = connection.execute(query).first()
    return Login._make(row) if row else None


def _api_tokens_of(player_id: str) -> ColumnElement[bool]:
    return (tokens.c.player_id == player_id) & (tokens.c.kind == "api")
