"""What an operator can change, but for `enrolling.py` and `removals.py`. Each act writes itself into the audit log."""

from typing import Any

from sqlalchemy import Row, delete, select, update

from app.competition.tournaments import organising
from app.competition.tournaments.service import is_unfinished
from app.core import reasons
from app.core.clock import DAY
from app.core.db.tables import leagues, players, results, tournaments
from app.core.errors import Forbidden
from app.core.jobs import queue
from app.manage.accounts import credentials, lifecycle
from app.manage.admin import enrolments
from app.manage.admin.audit import AuditEvent, Operator
from app.manage.admin.queries import account_by_id, league_by_id, player_by_id
from app.manage.suspects import service as suspects
from app.play.players import invitations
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
    sign_out_for_new_links(operator, [account_id])
    return invitations.issue_personal(operator.connection, [account_id], operator.now)[0]


def sign_out_for_new_links(operator: Operator, account_ids: list[str]) -> None:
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
    league = league_by_id(operator.connection, league_id)
    operator.connection.execute(update(leagues).where(leagues.c.id == league.id).values(name=name))
    operator.log(AuditEvent.rename_league, league.id, league.name, name)


def close_league(operator: Operator, league_id: str) -> None:
    """It ends as if its last member had left. Players keep their games and results."""
    league = league_by_id(operator.connection, league_id)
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


def retry_jobs(operator: Operator) -> int:
    count = queue.retry_failed(operator.connection, operator.now)
    operator.log(AuditEvent.retry_jobs, detail=str(count))
    return count


def _store_role(operator: Operator, player_id: str, name: str, *, promoted: bool) -> None:
    operator.connection.execute(update(players).where(players.c.id == player_id).values(operator=promoted))
    operator.log(AuditEvent.promote if promoted else AuditEvent.demote, player_id, name)


def _not_a_fellow_operator(operator: Operator, account: Row[Any]) -> Row[Any]:
    """Refuse a console act on an operator, which could take over their account or lock the last one out."""
    if account.operator and operator.actor_id:
        raise Forbidden(reasons.OPERATOR_BY_COMMAND())
    return account
