"""Deleting an account and signing on anew must not give a person a second attempt at cards that they have seen."""

from sqlalchemy import Connection, delete, func, select, update

from app.core.clock import Millis
from app.core.db.statements import upsert
from app.core.db.tables import games, players, sso_waits
from app.play.players.tokens import hash_of


def release_identity(connection: Connection, player_id: str, now: Millis) -> None:
    """Part a player who is being deleted from their person at the provider, and note when their contests end."""
    this = players.c.id == player_id
    theirs = select(players.c.sso_issuer, players.c.sso_subject).where(this).with_for_update(key_share=True)
    found = connection.execute(theirs).first()
    if not found or not found.sso_subject:
        return
    connection.execute(update(players).where(this).values(sso_issuer=None, sso_subject=None))
    live = (games.c.player_id == player_id) & (games.c.final_at > now)
    if until := connection.scalar(select(func.max(games.c.final_at)).where(live)):
        connection.execute(
            upsert(connection, sso_waits)
            .values(hash=_hash(found.sso_issuer, found.sso_subject), until=until)
            .on_conflict_do_update(index_elements=sso_waits.primary_key, set_={"until": until})
        )


def time_to_wait(connection: Connection, issuer: str, subject: str, now: Millis) -> Millis:
    """Zero for someone who may have a new player now."""
    connection.execute(delete(sso_waits).where(sso_waits.c.until <= now))
    until = connection.scalar(select(sso_waits.c.until).where(sso_waits.c.hash == _hash(issuer, subject)))
    return int(until - now) if until else 0


def _hash(issuer: str, subject: str) -> str:
    return hash_of(f"{issuer} {subject}")
