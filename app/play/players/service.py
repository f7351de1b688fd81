"""Making, finding and renaming players."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import BindParameter, Connection, Row, Select, bindparam, or_, select, update
from sqlalchemy.exc import IntegrityError

from app.core import reasons
from app.core.clock import Millis
from app.core.db.statements import upsert
from app.core.db.tables import players
from app.core.errors import NameTaken, Unauthenticated
from app.core.ids import new_id
from app.play.players.house_names import is_house_name
from app.play.players.names import is_made_up, made_up_name, name_key
from app.play.players.schemas import Player, PlayerKind, PublicPlayer

_DIGITS_IN_MADE_UP_NAMES = (2, 2, 3, 4, 5, 6, 6, 6, 6, 6)
_DIGITS_IN_A_STAND_IN = 6
_PLAYER = select(players).where(players.c.id == bindparam("id"), players.c.merged_into.is_(None))
_LOCKED_PLAYER = _PLAYER.with_for_update(key_share=True)
_NOT_BANNED = select(players).where(players.c.id.in_(bindparam("ids")), ~players.c.banned)


def create_player(connection: Connection, name: str | None, kind: PlayerKind, now: Millis) -> Player:
    if name and is_house_name(name):
        raise NameTaken
    insert = upsert(connection, players).on_conflict_do_nothing().returning(players)
    for candidate in [name] if name else map(made_up_name, _DIGITS_IN_MADE_UP_NAMES):
        values = {"id": new_id(), "name": candidate, "name_key": name_key(candidate), "kind": kind}
        if row := connection.execute(insert, {**values, "created_at": now}).first():
            return as_player(row)
    raise NameTaken


def create_invited(
    connection: Connection, names: Sequence[str], now: Millis, *, fixed: bool = False
) -> list[str]:
    """A roster's people, in one statement. Returns their ids."""
    if reserved := next(filter(is_house_name, names), None):
        raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=reserved))
    shared = {"kind": "human", "created_at": now, "invited": True, "name_fixed": fixed}
    rows = [{"id": new_id(), "name": name, "name_key": name_key(name), **shared} for name in names]
    try:
        if rows:
            connection.execute(players.insert(), rows)
    except IntegrityError:
        raise NameTaken from None
    return [str(row["id"]) for row in rows]


def get_player(connection: Connection, player_id: str, *, lock: bool = False) -> Player:
    """`lock` locks the player's row, so that two concurrent requests cannot both pass the same check."""
    row = connection.execute(_LOCKED_PLAYER if lock else _PLAYER, {"id": player_id}).first()
    if not row:
        raise Unauthenticated(reasons.PLAYER_GONE())
    return as_player(row)


def lock_player(connection: Connection, player_id: str) -> bool:
    """For a job, whose player may be gone. Returns whether they are still there."""
    this = select(players.c.id).where(players.c.id == player_id)
    return bool(connection.scalar(this.with_for_update(key_share=True)))


def rename_player(connection: Connection, player_id: str, name: str) -> None:
    """A player may take the name of a guest who was merged into them. That guest gets a made-up name."""
    if is_house_name(name):
        raise NameTaken
    former = (players.c.merged_into == player_id) & (players.c.name_key == name_key(name))
    stand_in = made_up_name(_DIGITS_IN_A_STAND_IN)
    try:
        connection.execute(update(players).where(former).values(name=stand_in, name_key=name_key(stand_in)))
        connection.execute(
            update(players).where(players.c.id == player_id).values(name=name, name_key=name_key(name))
        )
    except IntegrityError:
        raise NameTaken from None


def has_fixed_name(connection: Connection, player_id: str) -> bool:
    query = select(players.c.name_fixed).where(players.c.id == player_id)
    return bool(connection.scalar(query.with_for_update(key_share=True)))


def identities(player_id: str | BindParameter[str]) -> Select[Any]:
    """The player's id, and those of the guests who signed in as them."""
    return select(players.c.id).where(or_(players.c.id == player_id, players.c.merged_into == player_id))


_IDENTITIES = identities(bindparam("id"))


def identities_of(connection: Connection, player_id: str) -> Sequence[str]:
    """As a list, for a query on games: given a subquery, SQLite walks all of a contest's."""
    return connection.scalars(_IDENTITIES, {"id": player_id}).all()


def public_players(connection: Connection, ids: Iterable[str | None]) -> dict[str | None, PublicPlayer]:
    """A banned player's name is shown nowhere, so they are left out."""
    wanted = [each for each in ids if each]
    rows = connection.execute(_NOT_BANNED, {"ids": wanted}).all() if wanted else []
    return {row.id: PublicPlayer(id=row.id, name=row.name, kind=row.kind) for row in rows}


def as_player(row: Row[Any]) -> Player:
    return Player(
        id=row.id,
        name=row.name,
        kind=row.kind,
        has_password=row.password_hash is not None,
        sso=row.sso_subject is not None,
        invited=row.invited,
        operator=row.operator,
    )


def needs_name(player: Player | None) -> bool:
    """A visitor, or a guest whose name is made up. One with a password signs in by that name, so is left alone."""
    return not player or (is_made_up(player.name) and not player.has_password)
