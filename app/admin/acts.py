"""All that an operator can change. Each act writes itself into the audit log."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, delete, select, update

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
from app.players.service import create_player, get_player
from app.suspects import service as suspects
from app.tournaments import organising
from app.tournaments.service import is_unfinished


def rename_player(acting: Acting, player_id: str, name: str, *, fixed: bool) -> None:
    """A `fixed` name is one that the player cannot change."""
    player = player_by_id(acting.connection, player_id)
    lifecycle.rename(acting.connection, player.id, name, acting.now)
    acting.connection.execute(update(players).where(players.c.id == player.id).values(name_fixed=fixed))
    acting.log(Act.rename_player, player.id, player.name, name)


def set_banned(acting: Acting, player_id: str, *, banned: bool) -> None:
    account = (
        _not_a_fellow_operator(acting, player_id) if banned else account_by_id(acting.connection, player_id)
    )
    lifecycle.set_banned(acting.connection, account.id, banned=banned, now=acting.now)
    acting.log(Act.ban if banned else Act.unban, account.id, account.name)


def reset_code(acting: Acting, player_id: str) -> str:
    account = _not_a_fellow_operator(acting, player_id)
    acting.log(Act.reset_link, account.id, account.name)
    return credentials.issue_reset(acting.connection, account.id, acting.now)


def sign_in_code(acting: Acting, player_id: str) -> str:
    """For someone without a password who has lost their link. Whoever has found it is signed out."""
    get_player(acting.connection, account_by_id(acting.connection, player_id).id, lock=True)
    # Read under the lock, as they may be setting a password.
    account = _not_a_fellow_operator(acting, player_id)
    if account.password_hash or account.banned:
        raise Forbidden(reasons.LINK_FOR_ACCOUNT(name=account.name))
    acting.connection.execute(update(players).where(players.c.id == account.id).values(invited=True))
    credentials.end_all_tokens(acting.connection, account.id)
    acting.log(Act.sign_in_link, account.id, account.name)
    return invitations.issue_personal(acting.connection, account.id, acting.now)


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
    player = create_player(acting.connection, name, "human", acting.now, invited=True)
    _store_role(acting, player.id, player.name, operator=True)
    return reset_code(acting, player.id)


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
    acting: Acting, people: Sequence[RosterPerson], league_name: str | None
) -> tuple[list[str], str | None]:
    """All or nobody. Returns each one's sign-in code, and the id of the operator's league that they are put in."""
    ids: list[str] = []
    codes = []
    for person in people:
        known = acting.connection.scalar(
            select(players.c.id).where(players.c.name_key == name_key(person.name))
        )
        if known and (not person.renew or known in ids):
            raise NameTaken(reasons.ROSTER_NAME_TAKEN(name=person.name))
        if known:
            ids.append(account_by_id(acting.connection, known).id)
            codes.append(sign_in_code(acting, known))
        else:
            ids.append(create_player(acting.connection, person.name, "human", acting.now, invited=True).id)
            codes.append(invitations.issue_personal(acting.connection, ids[-1], acting.now))
            acting.log(Act.enrol, ids[-1], person.name, league_name or "")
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


def _not_a_fellow_operator(acting: Acting, player_id: str) -> Row[Any]:
    """Or one operator could act in another's name, or lock the last one out."""
    account = account_by_id(acting.connection, player_id)
    if account.operator and acting.actor_id:
        raise Forbidden(reasons.OPERATOR_BY_COMMAND())
    return account


def _league(acting: Acting, league_id: str) -> LeagueSummary:
    if not (league := league_service.league_summary(acting.connection, league_id)):
        raise NotFound(reasons.LEAGUE_GONE())
    return league
