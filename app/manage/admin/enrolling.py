"""Making the people of a list into players, or giving those who are here already new sign-in links."""

from collections.abc import Sequence

from sqlalchemy import select

from app.competition.leagues import service as league_service
from app.core import reasons
from app.core.db.tables import players
from app.core.errors import NameTaken, NotFound
from app.manage.accounts import lifecycle
from app.manage.admin import enrolments
from app.manage.admin.audit import AuditEvent, Operator
from app.manage.admin.enrolments import Enrolled
from app.manage.admin.operations import sign_out_for_new_links
from app.manage.admin.schemas import RosterPerson
from app.play.players import invitations
from app.play.players.names import name_key
from app.play.players.service import create_invited


def enrol(
    operator: Operator, people: Sequence[RosterPerson], league_name: str | None, *, fixed: bool = False
) -> tuple[list[tuple[Enrolled, str]], str | None]:
    """All or nobody. Returns each person with their sign-in code, and the id of the league that they are put in."""
    connection = operator.connection
    _check_listed_once(people)
    _renew_enrolments(operator, {each.player: each for each in people if each.player}, league_name)
    made = iter(_enrol_new(operator, [each for each in people if not each.player], league_name, fixed=fixed))
    ids = [person.player or next(made) for person in people]
    codes = invitations.issue_personal(connection, ids, operator.now)
    enrolled = enrolments.enrolled_among(connection, ids)
    slips = [(enrolled[player_id], code) for player_id, code in zip(ids, codes, strict=True)]
    if not (league_name and operator.actor_id):
        return slips, None
    theirs = league_service.leagues_of(connection, operator.actor_id)
    league = next((each for each in theirs if name_key(each.name) == name_key(league_name)), None)
    league = league or league_service.create_league(connection, operator.actor_id, league_name, operator.now)
    league_service.enrol(connection, league.id, ids, operator.now)
    return slips, league.id


def _check_listed_once(people: Sequence[RosterPerson]) -> None:
    seen: set[str] = set()
    for person in people:
        if seen & (keys := {name_key(person.name), person.player or name_key(person.name)}):
            raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=person.name))
        seen |= keys


def _renew_enrolments(operator: Operator, people: dict[str, RosterPerson], league_name: str | None) -> None:
    """`people` are by their players' ids."""
    enrolled = enrolments.enrolled_among(operator.connection, list(people))
    if gone := next((person for player_id, person in people.items() if player_id not in enrolled), None):
        raise NotFound(reasons.ROSTER_OUT_OF_DATE(name=gone.name))
    sign_out_for_new_links(operator, list(people))
    for player_id, person in people.items():
        was = enrolled[player_id]
        enrolments.amend(operator.connection, was, person, league_name)
        if person.rename and person.name != was.name:
            try:
                lifecycle.rename(operator.connection, player_id, person.name, operator.now)
            except NameTaken:
                raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=person.name)) from None
            operator.log(AuditEvent.rename_player, player_id, was.name, person.name)


def _enrol_new(
    operator: Operator, people: Sequence[RosterPerson], league_name: str | None, *, fixed: bool
) -> list[str]:
    """Returns their ids."""
    connection, names = operator.connection, [person.name for person in people]
    taken = set(
        connection.scalars(select(players.c.name_key).where(players.c.name_key.in_(map(name_key, names))))
    )
    enrolled = {key for each in enrolments.all_enrolled(connection) for key in each.name_keys}
    for person in people:
        if name_key(person.name) in taken:
            raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=person.name))
        # The preview may be older than another upload of the same list.
        if not person.namesake and name_key(person.listed or person.name) in enrolled:
            raise NameTaken(reasons.ROSTER_OUT_OF_DATE(name=person.name))
    made = create_invited(connection, names, operator.now, fixed=fixed)
    enrolments.add(connection, dict(zip(made, people, strict=True)), league_name, operator.now)
    operator.log_each(AuditEvent.enrol, zip(made, names, strict=True), league_name or "")
    return made
