"""Deleting people who were made from a list. They are shut out at once, and a job deletes each one's data."""

from sqlalchemy import delete, update

from app.competition.contests.tournament_names import shown_name
from app.core import reasons
from app.core.db.tables import enrolments, tournaments
from app.core.errors import Forbidden, NotFound
from app.manage.accounts import deletion
from app.manage.admin.audit import AuditEvent, Operator
from app.manage.admin.enrolments import all_lists, enrolled_among
from app.manage.admin.queries import player_by_id


def delete_person(operator: Operator, player_id: str) -> list[str]:
    """Returns their id, as `delete_list` does."""
    player = player_by_id(operator.connection, player_id)
    if player.operator:
        raise Forbidden(reasons.OPERATOR_BY_COMMAND())
    if not enrolled_among(operator.connection, [player.id]):
        raise Forbidden(reasons.ONLY_ENROLLED_DELETED())
    operator.log(AuditEvent.delete_player, player.id, player.name)
    return _delete(operator, [player.id])


def delete_list(operator: Operator, list_key: str) -> list[str]:
    """Returns the ids of its people. Operators among them stay."""
    found = next((each for each in all_lists(operator.connection) if each.key == list_key), None)
    if not found:
        raise NotFound(reasons.LIST_HAS_CHANGED())
    operator.log(AuditEvent.delete_list, subject_name=found.league, detail=str(len(found.people)))
    return _delete(operator, [person.player_id for person in found.people])


def _delete(operator: Operator, player_ids: list[str]) -> list[str]:
    connection = operator.connection
    # A name that a ban has hidden would come back once its tournament has no host.
    connection.execute(
        update(tournaments).where(tournaments.c.host_id.in_(player_ids)).values(name=shown_name)
    )
    connection.execute(delete(enrolments).where(enrolments.c.player_id.in_(player_ids)))
    for player_id in player_ids:
        deletion.leave_to_job(connection, player_id, operator.now)
    return player_ids
