"""A league's tournament exists only for the league's members and for operators. So do its rounds, and their games."""

from sqlalchemy import Text, bindparam, exists

from app.core.db.tables import contests, memberships, players, tournaments

# A query with one of these conditions is run with a `viewer_id`, which is None for a stranger.
_VIEWER = bindparam("viewer_id", type_=Text)
_operators = players.alias()
_belongs = exists().where(
    memberships.c.league_id == tournaments.c.league_id, memberships.c.player_id == _VIEWER
)

may_play_tournament = tournaments.c.league_id.is_(None) | _belongs.correlate(tournaments)
"""A condition on `tournaments`."""
sees_tournament = may_play_tournament | exists().where(_operators.c.id == _VIEWER, _operators.c.operator)
"""A condition on `tournaments`."""
_sees_its_tournament = exists().where(tournaments.c.id == contests.c.tournament_id, sees_tournament)
sees_contest = contests.c.tournament_id.is_(None) | _sees_its_tournament.correlate(contests)
"""A condition on `contests`."""
