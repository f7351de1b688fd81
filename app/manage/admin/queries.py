"""What an operator looks at. Nothing here reads a card."""

from datetime import date, timedelta
from typing import Any, Literal

from sqlalchemy import Connection, Row, select

from app.competition.contests.daily_jobs import missing_dailies
from app.competition.leaderboards.contests import RESULTS
from app.competition.leagues.schemas import LeagueSummary
from app.competition.leagues.service import find_leagues, league_summary
from app.competition.tournaments.service import StoredTournament, find_tournaments, is_unfinished
from app.core import reasons
from app.core.clock import Millis
from app.core.db.tables import (
    audit_log,
    contests,
    enrolments,
    jobs,
    leaderboard_order,
    leagues,
    players,
    results,
    tournaments,
)
from app.core.errors import NotFound
from app.core.jobs.queue import has_failed
from app.manage.admin.search import ids_matching
from app.play.players.service import identities
from spider_daily.rules.modes import DAILY_MODES

Standing = Literal["banned", "merged", "operator", "account", "sso", "invited", "guest"]

_FAILURES_SHOWN = 50
_IN_TOURNAMENT = tournaments.c.id == contests.c.tournament_id
# What tells one contest from another of its mode.
_CONTEST_NAMING = (
    contests.c.kind.label("contest_kind"),
    contests.c.opens_at,
    contests.c.round_number,
    tournaments.c.name.label("tournament_name"),
)
_RESULTS = (
    RESULTS.add_columns(contests.c.is_final, *_CONTEST_NAMING)
    .join_from(results, contests)
    .outerjoin(tournaments, _IN_TOURNAMENT)
)


def find_players(connection: Connection, search: str, limit: int) -> list[Row[Any]]:
    """The newest of those whose name holds `search`, or did on a list or in the audit log, or whose id it is."""
    newest = (players.c.created_at.desc(), players.c.name_key)
    query = select(players).order_by(*newest).limit(limit)
    if search:
        names = (
            select(players.c.id, players.c.name),
            select(players.c.id, enrolments.c.listed_name).join(enrolments),
            select(players.c.id, audit_log.c.subject_name).join(
                audit_log, audit_log.c.subject_id == players.c.id
            ),
        )
        ids = [
            each
            for named in names
            for each in ids_matching(connection, search, named.order_by(*newest), limit)
        ]
        query = query.where(players.c.id.in_([search, *ids]))
    return list(connection.execute(query))


def standing_of(player: Row[Any]) -> Standing:
    if player.banned or player.merged_into:
        return "banned" if player.banned else "merged"
    if player.operator or player.password_hash:
        return "operator" if player.operator else "account"
    if player.sso_subject:
        return "sso"
    return "invited" if player.invited else "guest"


def player_by_id(connection: Connection, player_id: str) -> Row[Any]:
    if not (row := connection.execute(select(players).where(players.c.id == player_id)).first()):
        raise NotFound(reasons.NO_SUCH_PLAYER())
    return row


def account_by_id(connection: Connection, player_id: str) -> Row[Any]:
    """The player, or the account that they signed in as."""
    player = player_by_id(connection, player_id)
    return player_by_id(connection, player.merged_into) if player.merged_into else player


def league_by_id(connection: Connection, league_id: str) -> LeagueSummary:
    if not (league := league_summary(connection, league_id)):
        raise NotFound(reasons.LEAGUE_GONE())
    return league


def results_of_player(connection: Connection, player_id: str, limit: int) -> list[Row[Any]]:
    theirs = _RESULTS.where(results.c.player_id.in_(identities(player_id)))
    return list(
        connection.execute(theirs.order_by(results.c.finished_at.desc(), contests.c.kind).limit(limit))
    )


def results_of_contest(connection: Connection, contest_id: str, limit: int, now: Millis) -> list[Row[Any]]:
    """The best first, struck and banned ones too."""
    if not connection.scalar(
        select(contests.c.id).where(contests.c.id == contest_id, contests.c.opens_at <= now)
    ):
        raise NotFound(reasons.NO_SUCH_CONTEST())
    query = _RESULTS.where(results.c.contest_id == contest_id).order_by(*leaderboard_order)
    return list(connection.execute(query.limit(limit)))


def final_contests(connection: Connection, ids: list[str]) -> set[str]:
    return set(connection.scalars(select(contests.c.id).where(contests.c.id.in_(ids), contests.c.is_final)))


def contest_named(connection: Connection, contest_id: str) -> Row[*tuple[Any, ...]] | None:
    query = select(contests.c.id.label("contest_id"), contests.c.mode, *_CONTEST_NAMING).select_from(
        contests.outerjoin(tournaments, _IN_TOURNAMENT)
    )
    return connection.execute(query.where(contests.c.id == contest_id)).first()


def leagues_named(connection: Connection, search: str, limit: int) -> list[LeagueSummary]:
    named = select(leagues.c.id, leagues.c.name).order_by(leagues.c.name)
    return find_leagues(connection, leagues.c.id.in_(ids_matching(connection, search, named, limit)))


def tournaments_named(connection: Connection, search: str, limit: int) -> list[StoredTournament]:
    order = (is_unfinished.desc(), tournaments.c.created_at.desc())
    ids = ids_matching(
        connection, search, select(tournaments.c.id, tournaments.c.name).order_by(*order), limit
    )
    return find_tournaments(connection, select(tournaments).where(tournaments.c.id.in_(ids)).order_by(*order))


def failed_jobs(connection: Connection) -> list[Row[Any]]:
    return list(connection.execute(select(jobs).where(has_failed).limit(_FAILURES_SHOWN)))


def dailies_ready(connection: Connection, today: date, days_ahead: int) -> dict[date, int]:
    """How many of each day's dailies are proved."""
    days = [today + timedelta(days=ahead) for ahead in range(days_ahead + 1)]
    return {day: len(DAILY_MODES) - len(missing_dailies(connection, day)) for day in days}
