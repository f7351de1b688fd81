"""All that an operator can change. Each operation writes itself into the audit log."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, delete, func, select, update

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
from app.manage.admin.audit import AuditEvent, Operator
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
    """Returns the account's id. Its older results follow in steps."""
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
    """For someone without a password who has lost their link. Whoever has found it is signed out."""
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
    running = select(tournaments.c.id).where(
        tournaments.c.league_id == league.id, is_unfinished(operator.now)
    )
    for tournament_id in operator.connection.scalars(running).all():
        close_tournament(operator, tournament_id)
    operator.connection.execute(delete(leagues).where(leagues.c.id == league.id))
    operator.log(AuditEvent.close_league, league.id, league.name)


def rename_tournament(operator: Operator, tournament_id: str, name: str) -> None:
    tournament = organising.locked_tournament(operator.connection, tournament_id)
    organising.rename(operator.connection, tournament, name)
    operator.log(AuditEvent.rename_tournament, tournament.id, tournament.name, name)


def close_tournament(operator: Operator, tournament_id: str) -> None:
    tournament = organising.locked_tournament(operator.connection, tournament_id)
    organising.close(operator.connection, tournament, operator.now)
    operator.log(AuditEvent.close_tournament, tournament.id, tournament.name)


def invite(operator: Operator, uses: int, days: int) -> str:
    """Returns the code. The reason is its label."""
    link_id, code = invitations.issue_general(
        operator.connection, operator.reason, uses, days * DAY, operator.now
    )
    operator.log(AuditEvent.invite, link_id, detail=str(uses))
    return code


def revoke_invitation(operator: Operator, link_id: str) -> None:
    operator.log(AuditEvent.revoke_invitation, link_id, invitations.revoke(operator.connection, link_id))


def enrol(
    operator: Operator, people: Sequence[RosterPerson], league_name: str | None, *, fixed: bool = False
) -> tuple[list[str], str | None]:
    """All or nobody. Returns each one's sign-in code, and the id of the operator's league that they are put in."""
    accounts = select(players.c.name_key, func.coalesce(players.c.merged_into, players.c.id))
    keys = [name_key(person.name) for person in people]
    known = dict(operator.connection.execute(accounts.where(players.c.name_key.in_(keys))).all())
    listed = set()
    for person, key in zip(people, keys, strict=True):
        if (key in known and not person.renew) or known.get(key, key) in listed:
            raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=person.name))
        listed.add(known.get(key, key))
    _sign_out_for_new_links(operator, list(known.values()))
    names = [person.name for person, key in zip(people, keys, strict=True) if key not in known]
    made = create_invited(operator.connection, names, operator.now, fixed=fixed)
    operator.log_each(AuditEvent.enrol, zip(made, names, strict=True), league_name or "")
    known |= zip(map(name_key, names), made, strict=True)
    ids = [known[key] for key in keys]
    codes = invitations.issue_personal(operator.connection, ids, operator.now)
    if not (league_name and operator.actor_id):
        return codes, None
    theirs = league_service.leagues_of(operator.connection, operator.actor_id)
    league = next((each for each in theirs if name_key(each.name) == name_key(league_name)), None)
    league = league or league_service.create_league(
        operator.connection, operator.actor_id, league_name, operator.now
    )
    league_service.enrol(operator.connection, league.id, ids, operator.now)
    return codes, league.id


def retry_jobs(operator: Operator) -> int:
    count = queue.retry_failed(operator.connection, operator.now)
    operator.log(AuditEvent.retry_jobs, detail=str(count))
    return count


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
    operator.log_each(AuditEvent.sign_in_link, [(account.id, account.name) for account in accounts])


def _not_a_fellow_operator(operator: Operator, account: Row[Any]) -> Row[Any]:
    """Or one operator could act in another's name, or lock the last one out."""
    if account.operator and operator.actor_id:
        raise Forbidden(reasons.OPERATOR_BY_COMMAND())
    return account


def _league(operator: Operator, league_id: str) -> LeagueSummary:
    if not (league := league_service.league_summary(operator.connection, league_id)):
        raise NotFound(reasons.LEAGUE_GONE())
    return league
