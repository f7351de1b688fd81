"""Whom a token stands for."""

from sqlalchemy import Connection, bindparam, select

from app.core import reasons
from app.core.db.tables import audit_log, players, tokens
from app.core.errors import Banned, Unauthenticated

_HOLDERS = (
    select(tokens.c.hash, tokens.c.player_id, players.c.banned)
    .join(players)
    .where(tokens.c.hash.in_(bindparam("hashes")))
)


class TokenHolders:
    """The players behind some tokens, read in one statement."""

    def __init__(self, connection: Connection, token_hashes: list[str]) -> None:
        rows = connection.execute(_HOLDERS, {"hashes": token_hashes}).all()
        self._connection = connection
        self._found = {token_hash: (player_id, banned) for token_hash, player_id, banned in rows}

    def player_id(self, token_hash: str) -> str:
        if token_hash not in self._found:
            raise Unauthenticated(reasons.BAD_TOKEN())
        player_id, banned = self._found[token_hash]
        if banned:
            raise ban_of(self._connection, player_id)
        return str(player_id)


def ban_of(connection: Connection, player_id: str) -> Banned:
    """The refusal of a banned player. It names whom to ask: the operator who banned them, or else the first one."""
    banners = select(audit_log.c.actor_id).where(
        audit_log.c.subject_id == player_id, audit_log.c.act == "ban", audit_log.c.actor_id.is_not(None)
    )
    operators = select(players.c.name).where(players.c.operator, ~players.c.banned)
    name = connection.scalar(
        operators.order_by(players.c.id.in_(banners).desc(), players.c.created_at).limit(1)
    )
    return Banned(reasons.BANNED_ASK(name=name) if name else None)
