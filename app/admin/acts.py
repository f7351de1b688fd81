"""All that an operator can change. Each act writes itself into the audit log."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, delete, func, select, update

from app import reasons
from app.accounts import credentials, lifecycle
from app.admin.audit import Act, Acting
from app.admin.finding import account_by_id, player_by_id
from app.admin.schemas import RosterPerson
from app.clock import DAY
from app.db.tables import leagues, players, results, tournaments
from app.errors import Forbidden, NameTaken, NotFound
from app.jobs import queue
from app.leagues import service as league_service
from app.leagues.schemas import LeagueSummary
from app.players import invitations
from app.players.names import name_key
from app.players.service import create_invited
from app.suspects import service as suspects
from app.tournaments import organising
from app.tournaments.service import is_unfinished


def rename_player(acting: Acting, player_id: str, name: str, *, fixed: bool) -> None:
    """A `fixed` name is one that the player cannot change."""
    player = player_by_id(acting.connection, player_id)
    lifecycle.rename(acting.connection, player.id, name, acting.now)
    acting.connection.execute(update(players).where(players.c.id == player.id).values(name_fixed=fixed))
    acting.log(Act.rename_player, player.id, player.name, name)


def set_banned(acting: Acting, player_id: str, *, banned: bool) -> str:
    """Returns the account's id. Its older results follow in steps."""
    account = account_by_id(acting.connection, player_id)
    if banned:
        _not_a_fellow_operator(acting, account)
    lifecycle.set_banned(acting.connection, account.id, banned=banned, now=acting.now)
    acting.log(Act.ban if banned else Act.unban, account.id, account.name)
    return str(account.id)


def reset_code(acting: Acting, player_id: str) -> str:
    account = _not_a_fellow_operator(acting, account_by_id(acting.connection, player_id))
    acting.log(Act.reset_link, account.id, account.name)
    return credentials.issue_reset(acting.connection, account.id, acting.now)


def sign_in_code(acting: Acting, player_id: str) -> str:
    """For someone without a password who has lost their link. Whoever has found it is signed out."""
    account_id = account_by_id(acting.connection, player_id).id
    _sign_out_for_new_links(acting, [account_id])
    return invitations.issue_personal(acting.connection, [account_id], acting.now)[0]


def clear_suspect(acting: Acting, player_id: str) -> None:
    account = account_by_id(acting.connection, player_id)
    suspects.clear(acting.connection, account.id)
    acting.log(Act.clear, account.id, account.name)


def set_operator(acting: Acting, player_id: str, *, operator: bool) -> None:
    account = account_by_id(acting.connection, player_id)
    if operator and not account.password_hash:
        raise Forbidden(reasons.OPERATOR_NEEDS_PASSWORD())
    _store_role(acting, account.id, account.name, operator=operator)


def new_operator(acting: Acting, name: str) -> str:
    """Returns a reset code: they have no way in until they have set a password with it."""
    (player_id,) = create_invited(acting.connection, [name], acting.now)
    _store_role(acting, player_id, name, operator=True)
    return reset_code(acting, player_id)


def set_struck(acting: Acting, game_id: str, *, struck: bool) -> None:
    lifecycle.set_struck(acting.connection, game_id, struck=struck)
    theirs = (
        select(players.c.id, players.c.name).join_from(results, players).where(results.c.game_id == game_id)
    )
    player = acting.connection.execute(theirs).one()
    acting.log(Act.strike if struck else Act.restore, player.id, player.name, game_id)


def rename_league(acting: Acting, league_id: str, name: str) -> None:
    league = _league(acting, league_id)
    acting.connection.execute(update(leagues).where(leagues.c.id == league.id).values(name=name))
    acting.log(Act.rename_league, league.id, league.name, name)


def close_league(acting: Acting, league_id: str) -> None:
    """It ends as if its last member had left. Players keep their games and results."""
    league = _league(acting, league_id)
    running = select(tournaments.c.id).where(tournaments.c.league_id == league.id, is_unfinished(acting.now))
    for tournament_id in acting.connection.scalars(running).all():
        close_tournament(acting, tournament_id)
    acting.connection.execute(delete(leagues).where(leagues.c.id == league.id))
    acting.log(Act.close_league, league.id, league.name)


def rename_tournament(acting: Acting, tournament_id: str, name: str) -> None:
    tournament = organising.locked_tournament(acting.connection, tournament_id)
    organising.rename(acting.connection, tournament, name)
    acting.log(Act.rename_tournament, tournament.id, tournament.name, name)


def close_tournament(acting: Acting, tournament_id: str) -> None:
    tournament = organising.locked_tournament(acting.connection, tournament_id)
    organising.close(acting.connection, tournament, acting.now)
    acting.log(Act.close_tournament, tournament.id, tournament.name)


def invite(acting: Acting, uses: int, days: int) -> str:
    """Returns the code. The reason is its label."""
    link_id, code = invitations.issue_general(acting.connection, acting.reason, uses, days * DAY, acting.now)
    acting.log(Act.invite, link_id, detail=str(uses))
    return code


def revoke_invitation(acting: Acting, link_id: str) -> None:
    acting.log(Act.revoke_invitation, link_id, invitations.revoke(acting.connection, link_id))


def enrol(
    acting: Acting, people: Sequence[RosterPerson], league_name: str | None, *, fixed: bool = False
) -> tuple[list[str], str | None]:
    """All or nobody. Returns each one's sign-in code, and the id of the operator's league that they are put in."""
    accounts = select(players.c.name_key, func.coalesce(players.c.merged_into, players.c.id))
    keys = [name_key(person.name) for person in people]
    known = dict(acting.connection.execute(accounts.where(players.c.name_key.in_(keys))).all())
    listed = set()
    for person, key in zip(people, keys, strict=True):
        if (key in known and not person.renew) or known.get(key, key) in listed:
            raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=person.name))
        listed.add(known.get(key, key))
    _sign_out_for_new_links(acting, list(known.values()))
    names = [person.name for person, key in zip(people, keys, strict=True) if key not in known]
    made = create_invited(acting.connection, names, acting.now, fixed=fixed)
    acting.log_each(Act.enrol, zip(made, names, strict=True), league_name or "")
    known |= zip(map(name_key, names), made, strict=True)
    ids = [known[key] for key in keys]
    codes = invitations.issue_personal(acting.connection, ids, acting.now)
    if not (league_name and acting.actor_id):
        return codes, None
    theirs = league_service.leagues_of(acting.connection, acting.actor_id)
    league = next((each for each in theirs if name_key(each.name) == name_key(league_name)), None)
    league = league or league_service.create_league(
        acting.connection, acting.actor_id, league_name, acting.now
    )
    league_service.enrol(acting.connection, league.id, ids, acting.now)
    return codes, league.id


def retry_jobs(acting: Acting) -> int:
    count = queue.retry_failed(acting.connection, acting.now)
    acting.log(Act.retry_jobs, detail=str(count))
    return count


def _store_role(acting: Acting, player_id: str, name: str, *, operator: bool) -> None:
    acting.connection.execute(update(players).where(players.c.id == player_id).values(operator=operator))
    acting.log(Act.promote if operator else Act.demote, player_id, name)


def _sign_out_for_new_links(acting: Acting, account_ids: list[str]) -> None:
    theirs = players.c.id.in_(account_ids)
    # Locked, as they may be setting a password.
    accounts = acting.connection.execute(select(players).where(theirs).with_for_update(key_share=True)).all()
    for account in accounts:
        if _not_a_fellow_operator(acting, account).password_hash or account.banned:
            raise Forbidden(reasons.LINK_FOR_ACCOUNT(name=account.name))
    acting.connection.execute(update(players).where(theirs).values(invited=True))
    credentials.end_all_tokens(acting.connection, *account_ids)
    acting.log_each(Act.sign_in_link, [(account.id, account.name) for account in accounts])


def _not_a_fellow_operator(acting: Acting, account: Row[Any]) -> Row[Any]:
    """Or one operator could act in another's name, or lock the last one out."""
    if account.operator and acting.actor_id:
        raise Forbidden(reasons.OPERATOR_BY_COMMAND())
    return account


def _league(acting: Acting, league_id: str) -> LeagueSummary:
    if not (league := league_service.league_summary(acting.connection, league_id)):
        raise NotFound(reasons.LEAGUE_GONE())
    return league
