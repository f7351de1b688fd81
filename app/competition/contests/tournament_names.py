"""A banned player's words are shown nowhere. Their tournaments go on for the others, under a number."""

from sqlalchemy import ColumnElement, case, exists, func, literal

from app.core.db.tables import players, tournaments

host_is_banned = (
    exists().where(players.c.id == tournaments.c.host_id, players.c.banned).correlate(tournaments)
)
"""A condition on `tournaments`."""

shown_name: ColumnElement[str] = case(
    (host_is_banned, literal("#").concat(func.upper(func.substr(tournaments.c.id, 1, 4)))),
    else_=tournaments.c.name,
)
