"""A player's evidence in the database. Nothing here strikes a result or bans a player."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select, update

from app.clock import SECOND
from app.db.announcements import announce
from app.db.tables import games, players, results
from app.luck.evidence import MARKED_FROM, SUSPECT_FROM, peak_evidence
from app.players.service import identities

# Actions a second that no hand keeps up through a game of at least so many actions.
_INHUMAN_PACE = 3
_LONG_ENOUGH = 50


class Attempt(NamedTuple):
    """A ranked game, as evidence."""

    game_id: str
    contest_id: str
    luck: float | None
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
    """In the order finished, since the operator last cleared the player. Struck results count too."""
    cleared_at = connection.scalar(select(players.c.cleared_at).where(players.c.id == account_id)) or 0
    rows = connection.execute(
        select(*(results.c[name] for name in Attempt._fields), results.c.finished_at)
        .join(games, games.c.id == results.c.game_id)
        .where(results.c.player_id.in_(identities(account_id)))
        .order_by(games.c.started_at, games.c.serial)
    )
    # A guest may have brought a second game on the same cards, which was played with foreknowledge.
    first: dict[str, Any] = {}
    for row in rows:
        first.setdefault(row.contest_id, row)
    counted = sorted(
        (row for row in first.values() if row.finished_at > cleared_at), key=lambda row: row.finished_at
    )
    return [Attempt._make(row[: len(Attempt._fields)]) for row in counted]


def update_evidence(connection: Connection, account_id: str) -> float:
    """Worked out anew each time, so that neither a second run nor a merge can count a game twice."""
    this = players.c.id == account_id
    before = connection.scalar(select(players.c.evidence).where(this).with_for_update(key_share=True)) or 0
    lucks = [attempt.luck for attempt in attempts_of(connection, account_id) if attempt.luck is not None]
    evidence = peak_evidence(lucks)
    connection.execute(
        update(players).where(players.c.id.in_(identities(account_id))).values(evidence=evidence)
    )
    if (before >= MARKED_FROM) != (evidence >= MARKED_FROM):
        announce(connection, None)
    return evidence


def clear(connection: Connection, account_id: str) -> None:
    """Take the mark away. Only later games count."""
    latest = select(func.max(results.c.finished_at)).where(results.c.player_id.in_(identities(account_id)))
    connection.execute(
        update(players).where(players.c.id == account_id).values(cleared_at=connection.scalar(latest))
    )
    update_evidence(connection, account_id)


def suspects(connection: Connection, limit: int) -> list[Row[Any]]:
    query = select(players).where(players.c.evidence >= SUSPECT_FROM, players.c.merged_into.is_(None))
    return list(connection.execute(query.order_by(players.c.evidence.desc()).limit(limit)))


def luckiest(attempts: list[Attempt], count: int) -> list[Attempt]:
    return sorted((each for each in attempts if each.luck is not None), key=lambda each: -(each.luck or 0))[
        :count
    ]
