"""Membership. To an outsider, a league does not exist."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, delete, func, insert, select, update

from app.competition.leagues.schemas import Invitation, League, LeagueSummary
from app.core import reasons
from app.core.clock import Millis
from app.core.db.tables import leagues, memberships, players
from app.core.errors import Forbidden, LimitReached, NotFound
from app.core.ids import new_id, unguessable_id
from app.play.players.schemas import PublicPlayer
from app.play.players.service import get_player, public_players

MAX_MEMBERS = 500
MAX_LEAGUES_A_PLAYER = 50

_others = memberships.alias()
# A banned member is not shown, and while the owner is banned, the longest-standing member stands in.
_MEMBERS = (
    select(_others.c.player_id)
    .select_from(_others.join(players))
    .where(_others.c.league_id == leagues.c.id, ~players.c.banned)
    .correlate(leagues)
)
_OWNER = func.coalesce(
    _MEMBERS.where(_others.c.player_id == leagues.c.owner_id).scalar_subquery(),
    _MEMBERS.order_by(_others.c.joined_at, _others.c.player_id).limit(1).scalar_subquery(),
    leagues.c.owner_id,
)
_LEAGUES: Select[Any] = select(
    leagues.c.id,
    leagues.c.name,
    leagues.c.invitation,
    _OWNER.label("owner_id"),
    _MEMBERS.with_only_columns(func.count()).scalar_subquery().label("size"),
)


def create_league(connection: Connection, owner_id: str, name: str, now: Millis) -> League:
    league_id = new_id()
    _check_room_for_a_league(connection, owner_id)
    connection.execute(
        insert(leagues), {"id": league_id, "name": name, "owner_id": owner_id, "invitation": unguessable_id()}
    )
    _add_members(connection, league_id, [owner_id], now)
    return get_league(connection, owner_id, league_id)


def leagues_of(connection: Connection, player_id: str) -> list[LeagueSummary]:
    return find_leagues(connection, _has_member(player_id))


def league_summary(connection: Connection, league_id: str) -> LeagueSummary | None:
    """It does not check membership, so the caller must."""
    return next(iter(find_leagues(connection, leagues.c.id == league_id)), None)


def find_leagues(
    connection: Connection, which: ColumnElement[bool], limit: int | None = None
) -> list[LeagueSummary]:
    rows = connection.execute(_LEAGUES.where(which).order_by(leagues.c.name, leagues.c.id).limit(limit))
    return [LeagueSummary(id=row.id, name=row.name, owner=row.owner_id, size=row.size) for row in rows]


def get_league(connection: Connection, player_id: str, league_id: str) -> League:
    row = connection.execute(_LEAGUES.where(leagues.c.id == league_id, _has_member(player_id))).first()
    if not row:
        raise NotFound(reasons.NO_SUCH_LEAGUE())
    members = connection.execute(
        select(players.c.id, players.c.name, players.c.kind)
        .join(memberships)
        .where(memberships.c.league_id == league_id, ~players.c.banned)
        .order_by(memberships.c.joined_at, players.c.id)
    )
    return League(
        id=row.id,
        name=row.name,
        owner=row.owner_id,
        size=row.size,
        invitation=row.invitation,
        members=[PublicPlayer(id=member.id, name=member.name, kind=member.kind) for member in members],
    )


def read_invitation(
    connection: Connection, viewer_id: str | None, code: str, sender_id: str | None
) -> Invitation:
    """It is from the owner, unless the link names another member."""
    row = _invited_to(connection, code)
    named = public_players(connection, [row.owner_id, sender_id])
    from_member = sender_id in named and _is_member(connection, row.id, str(sender_id))
    sender = named[sender_id if from_member else row.owner_id]
    is_member = viewer_id and _is_member(connection, row.id, viewer_id)
    return Invitation(name=row.name, size=row.size, sender=sender.name, league=row.id if is_member else None)


def join(connection: Connection, player_id: str, code: str, now: Millis) -> League:
    _lock(connection, leagues.c.invitation == code)
    row = _invited_to(connection, code)
    if not _is_member(connection, row.id, player_id):
        if row.size >= MAX_MEMBERS:
            raise LimitReached(reasons.LEAGUE_FULL(most=MAX_MEMBERS))
        _check_room_for_a_league(connection, player_id)
        _add_members(connection, row.id, [player_id], now)
    return get_league(connection, player_id, row.id)


def enrol(connection: Connection, league_id: str, player_ids: list[str], now: Millis) -> None:
    """For a roster: `join` for many at once."""
    _lock(connection, leagues.c.id == league_id)
    present = set(
        connection.scalars(select(memberships.c.player_id).where(memberships.c.league_id == league_id))
    )
    new = [player_id for player_id in player_ids if player_id not in present]
    if len(present) + len(new) > MAX_MEMBERS:
        raise LimitReached(reasons.LEAGUE_FULL(most=MAX_MEMBERS))
    # A moment later, so that whoever made the league stays its longest-standing member.
    _add_members(connection, league_id, new, now + 1)


def replace_invitation(connection: Connection, player_id: str, league_id: str) -> League:
    if get_league(connection, player_id, league_id).owner != player_id:
        raise Forbidden(reasons.ONLY_OWNER_INVITES())
    connection.execute(update(leagues).where(leagues.c.id == league_id).values(invitation=unguessable_id()))
    return get_league(connection, player_id, league_id)


def remove_member(connection: Connection, player_id: str, league_id: str, member_id: str) -> None:
    """When the owner leaves, the longest-standing member takes over. The last to leave ends the league."""
    _lock(connection, leagues.c.id == league_id)
    league = get_league(connection, player_id, league_id)
    if player_id not in (member_id, league.owner):
        raise Forbidden(reasons.ONLY_OWNER_REMOVES())
    staying = [member.id for member in league.members if member.id != member_id]
    if not _is_member(connection, league_id, member_id):
        raise NotFound(reasons.NO_SUCH_MEMBER())
    connection.execute(delete(memberships).where(_membership(league_id, member_id)))
    if not staying:
        connection.execute(delete(leagues).where(leagues.c.id == league_id))
    else:
        theirs = (leagues.c.id == league_id) & (leagues.c.owner_id == member_id)
        connection.execute(update(leagues).where(theirs).values(owner_id=staying[0]))


def hand_over(connection: Connection, guest_id: str, heir_id: str) -> None:
    """The heir takes the guest's place in every league."""
    heirs_leagues = select(_others.c.league_id).where(_others.c.player_id == heir_id)
    guests = memberships.c.player_id == guest_id
    connection.execute(delete(memberships).where(guests, memberships.c.league_id.in_(heirs_leagues)))
    connection.execute(update(memberships).where(guests).values(player_id=heir_id))
    connection.execute(update(leagues).where(leagues.c.owner_id == guest_id).values(owner_id=heir_id))


def _invited_to(connection: Connection, code: str) -> Row[Any]:
    row = connection.execute(_LEAGUES.where(leagues.c.invitation == code)).first()
    if not row or not row.size:
        raise NotFound(reasons.BAD_INVITATION())
    return row


def _check_room_for_a_league(connection: Connection, player_id: str) -> None:
    get_player(connection, player_id, lock=True)
    if len(leagues_of(connection, player_id)) >= MAX_LEAGUES_A_PLAYER:
        raise LimitReached(reasons.TOO_MANY_LEAGUES(most=MAX_LEAGUES_A_PLAYER))


def _add_members(connection: Connection, league_id: str, player_ids: list[str], now: Millis) -> None:
    if rows := [{"league_id": league_id, "player_id": each, "joined_at": now} for each in player_ids]:
        connection.execute(insert(memberships), rows)


def _lock(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(select(leagues.c.id).where(which).with_for_update()).all()


def _is_member(connection: Connection, league_id: str, player_id: str) -> bool:
    return (
        connection.execute(select(memberships).where(_membership(league_id, player_id))).first() is not None
    )


def _membership(league_id: str, player_id: str) -> ColumnElement[bool]:
    return (memberships.c.league_id == league_id) & (memberships.c.player_id == player_id)


def _has_member(player_id: str) -> ColumnElement[bool]:
    return leagues.c.id.in_(select(memberships.c.league_id).where(memberships.c.player_id == player_id))
