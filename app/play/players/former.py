"""Players who were deleted, or merged into an account. Only a hash of the id is kept.

A browser cannot tell a deleted account from a sign-in that has ended, so it asks before it forgets any games.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from app.core.db.statements import upsert
from app.core.db.tables import former_players, players
from app.play.players.tokens import hash_of


def note_merged(connection: Connection, guest_id: str, account_id: str) -> None:
    """When the account is deleted, the foreign key makes the guest count as deleted too."""
    _note(connection, guest_id, account_id)


def note_deleted(connection: Connection, player_id: str) -> None:
    _note(connection, player_id, None)


def deleted_among(connection: Connection, player_ids: Sequence[str]) -> list[str]:
    query = select(former_players.c.id_hash).where(
        former_players.c.id_hash.in_(map(hash_of, player_ids)), former_players.c.account_id.is_(None)
    )
    deleted = set(connection.scalars(query))
    return [each for each in player_ids if hash_of(each) in deleted]


def is_someone_else(connection: Connection, other_id: str, player_id: str) -> bool:
    """False for the player, for a guest who signed in as them, and for an unknown id such as a pruned guest's."""
    query = select(former_players.c.account_id).where(former_players.c.id_hash == hash_of(other_id))
    if former := connection.execute(query).first():
        return bool(former.account_id != player_id)
    return other_id != player_id and bool(
        connection.scalar(select(players.c.id).where(players.c.id == other_id))
    )


def _note(connection: Connection, player_id: str, account_id: str | None) -> None:
    row = {"id_hash": hash_of(player_id), "account_id": account_id}
    connection.execute(upsert(connection, former_players).on_conflict_do_nothing(), row)
