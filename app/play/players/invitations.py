"""Links into the site. A general one makes new players; a personal one signs one player in."""

import re
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, insert, or_, select, update

from app.core import reasons
from app.core.clock import DAY, Millis
from app.core.db.tables import site_invitations as links
from app.core.errors import NotFound
from app.core.ids import new_id
from app.play.players.tokens import hash_of

# A personal link can be used repeatedly, since school computers often clear their cookies.
PERSONAL_LIFETIME = 30 * DAY


def issue_general(
    connection: Connection, label: str, uses: int, lifetime: Millis, now: Millis
) -> tuple[str, str]:
    """The link's id and its code."""
    return _issue(connection, [{"label": label, "uses_left": uses}], lifetime, now)[0]


def issue_personal(connection: Connection, player_ids: list[str], now: Millis) -> list[str]:
    """A code for each, which replaces any earlier one."""
    end_personal(connection, *player_ids)
    rows = [{"label": "", "player_id": player_id} for player_id in player_ids]
    return [code for _, code in _issue(connection, rows, PERSONAL_LIFETIME, now)]


def end_personal(connection: Connection, *player_ids: str) -> None:
    connection.execute(delete(links).where(links.c.player_id.in_(player_ids)))


def has_personal(connection: Connection, player_id: str, now: Millis) -> bool:
    return bool(connection.scalar(select(exists().where(links.c.player_id == player_id, _works(now)))))


def holder_of(connection: Connection, code: str, now: Millis) -> str | None:
    """Whom a working link signs in; None for a general one."""
    row = connection.execute(
        select(links.c.player_id).where(links.c.hash == _hash_of(code), _works(now))
    ).first()
    if not row:
        raise NotFound(reasons.WELCOME_LINK_SPENT())
    player_id: str | None = row.player_id
    return player_id


def use_general(connection: Connection, code: str, now: Millis) -> None:
    if holder_of(connection, code, now):
        raise NotFound(reasons.LINK_IS_PERSONAL())
    this = (links.c.hash == _hash_of(code)) & (links.c.uses_left > 0)
    if not connection.execute(update(links).where(this).values(uses_left=links.c.uses_left - 1)).rowcount:
        raise NotFound(reasons.WELCOME_LINK_SPENT())


def working_general(connection: Connection, now: Millis) -> list[Row[Any]]:
    query = select(links).where(links.c.player_id.is_(None), _works(now))
    return list(connection.execute(query.order_by(links.c.created_at.desc(), links.c.id)))


def revoke(connection: Connection, link_id: str) -> str:
    """Returns its label."""
    label = connection.scalar(delete(links).where(links.c.id == link_id).returning(links.c.label))
    if label is None:
        raise NotFound(reasons.WELCOME_LINK_SPENT())
    return str(label)


def welcome_link(origin: str, code: str) -> str:
    # After the #, the code reaches no proxy's log.
    return f"{origin}/welcome#{code}"


def _issue(
    connection: Connection, rows: list[dict[str, Any]], lifetime: Millis, now: Millis
) -> list[tuple[str, str]]:
    issued = [(new_id(), "-".join(re.findall("....", new_id()))) for _ in rows]
    times = {"created_at": now, "expires_at": now + lifetime}
    connection.execute(
        insert(links),
        [
            {"id": link_id, "hash": _hash_of(code), **times, **row}
            for (link_id, code), row in zip(issued, rows, strict=True)
        ],
    )
    return issued


def _hash_of(code: str) -> str:
    """A code may be typed from paper, so case, dashes and spaces are ignored, and 0 and 1 are read as o and l."""
    return hash_of(code.lower().translate(str.maketrans("01", "ol", "- ")))


def _works(now: Millis) -> ColumnElement[bool]:
    return (links.c.expires_at > now) & or_(links.c.uses_left.is_(None), links.c.uses_left > 0)
