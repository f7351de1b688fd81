"""Whom a token stands for."""

from sqlalchemy import Connection, bindparam, select

from app.core import reasons
from app.core.db.tables import players, tokens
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
        self._found = {token_hash: (player_id, banned) for token_hash, player_id, banned in rows}

    def player_id(self, token_hash: str) -> str:
        if token_hash not in self._found:
            raise Unauthenticated(reasons.BAD_TOKEN())
        player_id, banned = self._found[token_hash]
        if banned:
            raise Banned
        return str(player_id)
