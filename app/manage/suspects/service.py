"""A player's evidence in the database. Nothing here strikes a result or bans a player."""

from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select, update

from app.core.clock import SECOND
from app.core.db.pubsub import publish
from app.core.db.tables import games, is_ranked, players, results
from app.play.players.service import identities
from app.play.results import ledger
from spider_engine.luck.evidence import MARKED_FROM, SUSPECT_FROM, peak_evidence

# Actions a second that no hand keeps up through a game of at least so many actions.
_INHUMAN_PACE = 3
_LONG_ENOUGH = 50


class Attempt(NamedTuple):
    """A ranked game, as evidence."""

    game_id: str
    contest_id: str
    luck: float
    agreement: float | None
    moves: int
    elapsed_ms: int

    @property
    def pace(self) -> float:
        """Actions a second."""
        return self.moves * SECOND / max(self.elapsed_ms, SECOND)

    @property
    def too_fast(self) -> bool:
        return self.moves >= _LONG_ENOUGH and self.pace >= _INHUMAN_PACE


def account_of(connection: Connection, player_id: str) -> str | None:
    """The player, or the account that they signed in as; None if they have been deleted."""
    account_id: str | None = connection.scalar(
        select(func.coalesce(players.c.merged_into, players.c.id)).where(players.c.id == player_id)
    )
    return account_id


def attempts_of(connection: Connection, account_id: str) -> list[Attempt]:
    """In the order begun, as far as the first whose luck is still open. Struck ones count too.

    In the order finished, an honest player who put bad games off would seem to have a run of luck.
    """
    rows = connection.execute(
        select(*(results.c[name] for name in Attempt._fields))
        .select_from(games.outerjoin(results, results.c.game_id == games.c.id))
        .where(games.c.player_id == account_id, is_ranked, games.c.moves > 0, results.c.cleared.is_not(True))
        .order_by(games.c.started_at, games.c.serial)
    )
    return list(takewhile(lambda attempt: attempt.luck is not None, map(Attempt._make, rows.all())))


def update_evidence(connection: Connection, account_id: str) -> float:
    """Worked out anew each time, so that no game counts twice. It never falls, or signing in could lower it."""
    theirs = players.c.id.in_(identities(account_id))
    before = connection.scalars(
        select(players.c.evidence).where(theirs).with_for_update(key_share=True)
    ).all()
    evidence: float = max(
        [*before, peak_evidence(attempt.luck for attempt in attempts_of(connection, account_id))]
    )
    connection.execute(update(players).where(theirs).values(evidence=evidence))
    if min(before, default=0) < MARKED_FROM <= evidence:
        publish(connection, None)
    return evidence


def clear(connection: Connection, account_id: str) -> None:
    """Take the mark away. Only later games count."""
    connection.execute(update(players).where(players.c.id.in_(identities(account_id))).values(evidence=0))
    ledger.annotate(connection, results.c.player_id.in_(identities(account_id)), cleared=True)
    publish(connection, None)


def suspects(connection: Connection, limit: int) -> list[Row[Any]]:
    query = select(players).where(players.c.evidence >= SUSPECT_FROM, players.c.merged_into.is_(None))
    return list(connection.execute(query.order_by(players.c.evidence.desc()).limit(limit)))


def luckiest(attempts: list[Attempt], count: int) -> list[Attempt]:
    return sorted(attempts, key=lambda attempt: -attempt.luck)[:count]
