"""The people who were made from lists of names. A slip belongs to one of them, never to a name."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, true, update

from app.core.clock import Millis
from app.core.db.tables import enrolments, players
from app.manage.admin.schemas import RosterPerson
from app.play.players.names import name_key


class Enrolled(NamedTuple):
    player_id: str
    listed_name: str
    given_name: str
    league: str
    enrolled_at: Millis
    list_id: str | None
    signed_in_at: Millis | None
    name: str
    """What the player is called now."""
    gets_slips: bool
    """False for someone who has a password or single sign-on, is banned or is an operator."""

    @property
    def name_keys(self) -> set[str]:
        """Of every name by which a list may mean this person."""
        return {name_key(self.listed_name), name_key(self.given_name), name_key(self.name)}

    @property
    def group(self) -> str | Millis:
        """The same for those in one league or, without a league, from one upload."""
        return name_key(self.league) or self.enrolled_at


class EnrolledList(NamedTuple):
    """Those of one `group`."""

    people: list[Enrolled]

    @property
    def league(self) -> str:
        return self.people[0].league

    @property
    def key(self) -> str:
        """It changes with the people, so that a page left open deletes nobody whom it did not show."""
        ids = " ".join(sorted(person.player_id for person in self.people))
        return hashlib.sha256(ids.encode()).hexdigest()[:32]


def all_lists(connection: Connection) -> list[EnrolledList]:
    """The newest first, and without operators."""
    groups = defaultdict(list)
    for person in _find(connection, ~players.c.operator):
        groups[person.group].append(person)
    return [EnrolledList(people) for people in reversed(groups.values())]


def all_enrolled(connection: Connection) -> list[Enrolled]:
    return _find(connection, true())


def enrolled_among(connection: Connection, player_ids: Sequence[str]) -> dict[str, Enrolled]:
    return {each.player_id: each for each in _find(connection, players.c.id.in_(player_ids))}


def add(connection: Connection, people: dict[str, RosterPerson], league: str | None, now: Millis) -> None:
    """`people` are by their new players' ids."""
    shared = {"league": league or "", "enrolled_at": now}
    rows = [
        {
            "player_id": player_id,
            "listed_name": person.listed or person.name,
            "given_name": person.name,
            "list_id": person.list_id,
            **shared,
        }
        for player_id, person in people.items()
    ]
    if rows:
        connection.execute(insert(enrolments), rows)


def amend(connection: Connection, enrolled: Enrolled, person: RosterPerson, league: str | None) -> None:
    """Store what a later list has corrected. A name that the player chose is not such a correction."""
    changes = {}
    if person.listed and name_key(person.listed) not in enrolled.name_keys:
        changes["listed_name"] = person.listed
    if person.rename:
        changes["given_name"] = person.name
    if person.list_id:
        changes["list_id"] = person.list_id
    if league and league != enrolled.league:
        changes["league"] = league
    if changes:
        connection.execute(
            update(enrolments).where(enrolments.c.player_id == enrolled.player_id).values(changes)
        )


def await_sign_in(connection: Connection, player_ids: Sequence[str]) -> None:
    """For those who have been signed out for a new slip."""
    connection.execute(
        update(enrolments).where(enrolments.c.player_id.in_(player_ids)).values(signed_in_at=None)
    )


def _find(connection: Connection, which: ColumnElement[bool]) -> list[Enrolled]:
    gets_slips = players.c.password_hash.is_(None) & ~players.c.banned & ~players.c.operator
    gets_slips &= players.c.sso_subject.is_(None)
    query = select(enrolments, players.c.name, gets_slips).join(players).where(which)
    ordered = query.order_by(enrolments.c.enrolled_at, players.c.name_key)
    return [Enrolled._make(row) for row in connection.execute(ordered)]
