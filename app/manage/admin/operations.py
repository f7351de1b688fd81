"""All that an operator can change. Each operation writes itself into the audit log."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, delete, select, update

from app.competition.leagues import service as league_service
from app.competition.leagues.schemas import LeagueSummary
from app.competition.tournaments import organising
from app.competition.tournaments.service import is_unfinished
from app.core import reasons
from app.core.clock import DAY
from app.core.db.tables import leagues, players, results, tournaments
from app.core.errors import Forbidden, NameTaken, NotFound
from app.core.jobs import queue
from app.manage.accounts import credentials, lifecycle
from app.manage.admin import enrolments
from app.manage.admin.audit import AuditEvent, Operator
from app.manage.admin.enrolments import Enrolled
from app.manage.admin.queries import account_by_id, player_by_id
from app.manage.admin.schemas import RosterPerson
from app.manage.suspects import service as suspects
from app.play.players import invitations
from app.play.players.names import name_key
from app.play.players.service import create_invited


def rename_player(operator: Operator, player_id: str, name: str, *, fixed: bool) -> None:
    """A `fixed` name is one that the player cannot change."""
    player = player_by_id(operator.connection, player_id)
    lifecycle.rename(operator.connection, player.id, name, operator.now)
    operator.connection.execute(update(players).where(players.c.id == player.id).values(name_fixed=fixed))
    operator.log(AuditEvent.rename_player, player.id, player.name, name)


def set_banned(operator: Operator, player_id: str, *, banned: bool) -> str:
    """Returns the account's id, with which `result_sync` updates the rest of its results."""
    account = account_by_id(operator.connection, player_id)
    if banned:
        _not_a_fellow_operator(operator, account)
    lifecycle.set_banned(operator.connection, account.id, banned=banned, now=operator.now)
    operator.log(AuditEvent.ban if banned else AuditEvent.unban, account.id, account.name)
    return str(account.id)


def reset_code(operator: Operator, player_id: str) -> str:
    account = _not_a_fellow_operator(operator, account_by_id(operator.connection, player_id))
    operator.log(AuditEvent.reset_link, account.id, account.name)
    return credentials.issue_reset(operator.connection, account.id, operator.now)


def sign_in_code(operator: Operator, player_id: str) -> str:
    """A new link for someone without a password. All their sign-ins end, in case someone else found the old link."""
    account_id = account_by_id(operator.connection, player_id).id
    _sign_out_for_new_links(operator, [account_id])
    return invitations.issue_personal(operator.connection, [account_id], operator.now)[0]


def clear_suspect(operator: Operator, player_id: str) -> None:
    account = account_by_id(operator.connection, player_id)
    suspects.clear(operator.connection, account.id)
    operator.log(AuditEvent.clear, account.id, account.name)


def set_operator(operator: Operator, player_id: str, *, promoted: bool) -> None:
    account = account_by_id(operator.connection, player_id)
    if promoted and not account.password_hash:
        raise Forbidden(reasons.OPERATOR_NEEDS_PASSWORD())
    _store_role(operator, account.id, account.name, promoted=promoted)


def new_operator(operator: Operator, name: str) -> str:
    """Returns a reset code: they have no way in until they have set a password with it."""
    (player_id,) = create_invited(operator.connection, [name], operator.now)
    _store_role(operator, player_id, name, promoted=True)
    return reset_code(operator, player_id)


def set_struck(operator: Operator, game_id: str, *, struck: bool) -> None:
    lifecycle.set_struck(operator.connection, game_id, struck=struck)
    theirs = (
        select(players.c.id, players.c.name).join_from(results, players).where(results.c.game_id == game_id)
    )
    player = operator.connection.execute(theirs).one()
    operator.log(AuditEvent.strike if struck else AuditEvent.restore, player.id, player.name, game_id)


def rename_league(operator: Operator, league_id: str, name: str) -> None:
    league = _league(operator, league_id)
    operator.connection.execute(update(leagues).where(leagues.c.id == league.id).values(name=name))
    operator.log(AuditEvent.rename_league, league.id, league.name, name)


def close_league(operator: Operator, league_id: str) -> None:
    """It ends as if its last member had left. Players keep their games and results."""
    league = _league(operator, league_id)
    running = select(tournaments.c.id).where(tournaments.c.league_id == league.id, is_unfinished)
    for tournament_id in operator.connection.scalars(running).all():
        close_tournament(operator, tournament_id)
    operator.connection.execute(delete(leagues).where(leagues.c.id == league.id))
    operator.log(AuditEvent.close_league, league.id, league.name)


def rename_tournament(operator: Operator, tournament_id: str, name: str) -> None:
    tournament = organising.locked_tournament(operator.connection, tournament_id)
    organising.rename(operator.connection, tournament, name)
    operator.log(AuditEvent.rename_tournament, tournament.id, tournament.given_name, name)


def close_tournament(operator: Operator, tournament_id: str) -> None:
    tournament = organising.locked_tournament(operator.connection, tournament_id)
    organising.close(operator.connection, tournament, operator.now)
    operator.log(AuditEvent.close_tournament, tournament.id, tournament.given_name)


def invite(operator: Operator, uses: int, days: int) -> tuple[str, str]:
    """Returns the link's id and its code. The reason is its label."""
    link_id, code = invitations.issue_general(
        operator.connection, operator.reason, uses, days * DAY, operator.now
    )
    operator.log(AuditEvent.invite, link_id, detail=str(uses))
    return link_id, code


def revoke_invitation(operator: Operator, link_id: str) -> None:
    operator.log(AuditEvent.revoke_invitation, link_id, invitations.revoke(operator.connection, link_id))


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
    theirs = league_service.leagues_of(operator.connection, operator.actor_id)
    league = next((each for each in theirs if name_key(each.name) == name_key(league_name)), None)
    league = league or league_service.create_league(
        operator.connection, operator.actor_id, league_name, operator.now
    )
    league_service.enrol(operator.connection, league.id, ids, operator.now)
    return slips, league.id


def retry_jobs(operator: Operator) -> int:
    count = queue.retry_failed(operator.connection, operator.now)
    operator.log(AuditEvent.retry_jobs, detail=str(count))
    return count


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
    _sign_out_for_new_links(operator, list(people))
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


def _store_role(operator: Operator, player_id: str, name: str, *, promoted: bool) -> None:
    operator.connection.execute(update(players).where(players.c.id == player_id).values(operator=promoted))
    operator.log(AuditEvent.promote if promoted else AuditEvent.demote, player_id, name)


def _sign_out_for_new_links(operator: Operator, account_ids: list[str]) -> None:
    theirs = players.c.id.in_(account_ids)
    # Locked, as they may be setting a password.
    accounts = operator.connection.execute(
        select(players).where(theirs).with_for_update(key_share=True)
    ).all()
    for account in accounts:
        if _not_a_fellow_operator(operator, account).password_hash or account.banned:
            raise Forbidden(reasons.LINK_FOR_ACCOUNT(name=account.name))
    operator.connection.execute(update(players).where(theirs).values(invited=True))
    credentials.end_all_tokens(operator.connection, *account_ids)
    enrolments.await_sign_in(operator.connection, account_ids)
    operator.log_each(AuditEvent.sign_in_link, [(account.id, account.name) for account in accounts])


def _not_a_fellow_operator(operator: Operator, account: Row[Any]) -> Row[Any]:
    """Refuse a console act on an operator, which could take over their account or lock the last one out."""
    if account.operator and operator.actor_id:
        raise Forbidden(reasons.OPERATOR_BY_COMMAND())
    return account


def _league(operator: Operator, league_id: str) -> LeagueSummary:
    if not (league := league_service.league_summary(operator.connection, league_id)):
        raise NotFound(reasons.LEAGUE_GONE())
    return league
