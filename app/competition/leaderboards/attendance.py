"""Who is expected at a league's event, and who has come."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from app.core.db.tables import enrolments, games, is_ranked, memberships, players
from app.play.players.schemas import PublicPlayer


class Attendee(NamedTuple):
    player: PublicPlayer
    has_signed_in: bool
    """Someone who joined by themselves always has."""
    list_id: str | None


def attendees(connection: Connection, league_id: str) -> list[Attendee]:
    """The members by name, but for operators, who are members only because they made the league."""
    is_enrolled = enrolments.c.player_id.is_not(None)
    query = (
        select(
            players.c.id,
            players.c.name,
            players.c.kind,
            (~is_enrolled | enrolments.c.signed_in_at.is_not(None)).label("has_signed_in"),
            enrolments.c.list_id,
        )
        .select_from(memberships.join(players).outerjoin(enrolments))
        .where(memberships.c.league_id == league_id, ~players.c.banned, is_enrolled | ~players.c.operator)
    )
    return [
        Attendee(PublicPlayer(id=row.id, name=row.name, kind=row.kind), bool(row.has_signed_in), row.list_id)
        for row in connection.execute(query.order_by(players.c.name_key))
    ]


def entrants(connection: Connection, contest_ids: list[str]) -> set[str]:
    """Those who have begun a ranked game in any of these contests."""
    return set(
        connection.scalars(select(games.c.entrant_id).where(is_ranked, games.c.contest_id.in_(contest_ids)))
    )
