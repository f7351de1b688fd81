"""A league's tournament exists only for the league's members and for operators. So do its rounds, and their games."""

from sqlalchemy import ColumnElement, exists

from app.core.db.tables import contests, memberships, players, tournaments


def sees_tournament(viewer_id: str | None) -> ColumnElement[bool]:
    """A condition on `tournaments`."""
    operators = players.alias()
    return may_play_tournament(viewer_id) | exists().where(
        operators.c.id == (viewer_id or ""), operators.c.operator
    )


def may_play_tournament(viewer_id: str | None) -> ColumnElement[bool]:
    """A condition on `tournaments`."""
    belongs = exists().where(
        memberships.c.league_id == tournaments.c.league_id, memberships.c.player_id == (viewer_id or "")
    )
    return tournaments.c.league_id.is_(None) | belongs.correlate(tournaments)


def sees_contest(viewer_id: str | None) -> ColumnElement[bool]:
    """A condition on `contests`."""
    allowed = exists().where(tournaments.c.id == contests.c.tournament_id, sees_tournament(viewer_id))
    return contests.c.tournament_id.is_(None) | allowed.correlate(contests)
