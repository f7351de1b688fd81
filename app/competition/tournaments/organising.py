"""Making a tournament, and changing it. `moving.py` gives its rounds other times."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from app.competition.contests.model import Contest
from app.competition.contests.service import lock_round
from app.competition.contests.tournament_names import host_is_banned
from app.competition.leagues.service import get_league
from app.competition.tournaments.local_days import after
from app.competition.tournaments.schemas import NewTournament
from app.competition.tournaments.service import (
    StoredTournament,
    get_tournament,
    is_unfinished,
    league_of,
    may_change,
    round_state,
    stored_tournament,
    unplayed_rounds,
)
from app.core import reasons
from app.core.clock import DAY, MINUTE, SECOND, Millis, as_millis
from app.core.db.pubsub import publish
from app.core.db.statements import take_lock
from app.core.db.tables import contests, games, house_games, is_ranked, tournaments
from app.core.errors import Forbidden, InvalidRequest, LimitReached, NotFound
from app.core.ids import unguessable_id
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from app.play.games.expiry import reschedule_expiry
from app.play.games.store import OUTSIDE_ANY_CONTEST
from app.play.players.service import get_player
from spider_daily.rules.errors import in_field
from spider_daily.rules.modes import Mode

MAX_UNFINISHED = 20
_FURTHEST = 366 * DAY
# A form takes a while to fill in, and its clock is not ours.
_STILL_NOW = 10 * MINUTE


def create_tournament(
    connection: Connection, host_id: str, wanted: NewTournament, now: Millis
) -> StoredTournament:
    """Its rounds have no deals yet: `round_jobs.py` gives them theirs."""
    get_player(connection, host_id, lock=True)
    _check_room(connection, host_id)
    tournament_id = unguessable_id()
    connection.execute(
        insert(tournaments).values(
            id=tournament_id,
            name=wanted.name,
            host_id=host_id,
            league_id=get_league(connection, host_id, wanted.league).id if wanted.league else None,
            best_of=wanted.best_of,
            created_at=now,
            time_zone=wanted.time_zone,
        )
    )
    rows = []
    for index, each in enumerate(wanted.rounds):
        opens_at = opening(each.opens_at, now, f"rounds.{index}.opens_at") if each.opens_at else now
        end = after(opens_at, each.duration_s * SECOND, wanted.time_zone)
        row = _round_row(tournament_id, index + 1, each.mode_with(wanted.rules), opens_at, end)
        rows.append(row | {"scheduled_at": opens_at if opens_at > now else None})
    connection.execute(insert(contests), rows)
    queue.enqueue(connection, JobKind.ROUNDS, tournament_id, now)
    return stored_tournament(connection, tournament_id)


def locked_tournament(connection: Connection, tournament_id: str) -> StoredTournament:
    take_lock(connection, f"tournament {tournament_id}")
    return stored_tournament(connection, tournament_id)


def tournament_to_change(connection: Connection, tournament_id: str, player_id: str) -> StoredTournament:
    seen = get_tournament(connection, tournament_id, player_id)
    if not may_change(seen, league_of(connection, seen), player_id):
        raise Forbidden(reasons.ONLY_ORGANISER())
    return locked_tournament(connection, tournament_id)


def rename(connection: Connection, tournament: StoredTournament, name: str) -> None:
    """A banned host stops being its host, since the new name would otherwise stay hidden."""
    this = update(tournaments).where(tournaments.c.id == tournament.id)
    connection.execute(this.where(host_is_banned).values(host_id=None))
    connection.execute(this.values(name=name))
    publish(connection, tournament.id)


def cancel_round(connection: Connection, tournament: StoredTournament, contest_id: str, now: Millis) -> None:
    contest = round_with_id(tournament, contest_id)
    if not (contest in unplayed_rounds(connection, tournament) or is_unopened(connection, contest, now)):
        raise Forbidden(reasons.ROUND_HAS_OPENED())
    _remove(connection, contest)


def replace_round(
    connection: Connection, tournament: StoredTournament, contest: Contest, opens_at: Millis, end: Millis
) -> None:
    """For a round that nobody played. Its cards have been shown, so a new contest takes its place."""
    if tournament.host_id:
        _check_room(connection, tournament.host_id, tournaments.c.id != tournament.id)
    _delete(connection, contest)
    row = _round_row(tournament.id, contest.round_number, contest.mode, opens_at, end)
    connection.execute(insert(contests), row | {"scheduled_at": opens_at})


def close(connection: Connection, tournament: StoredTournament, now: Millis) -> None:
    """Open rounds end now, and their games rank as they stand. Those to come are cancelled."""
    # From the last, since removing a round renumbers those after it.
    for contest in reversed(tournament.rounds):
        if round_state(contest, now) == "final":
            continue
        if is_unopened(connection, contest, now):
            _remove(connection, contest)
        else:
            end = min(contest.final_at, now)
            schedule(connection, contest, min(contest.opens_at, end), end, now)
            connection.execute(update(contests).where(contests.c.id == contest.id).values(is_final=True))


def schedule(connection: Connection, contest: Contest, opens_at: Millis, end: Millis, now: Millis) -> None:
    """Set the times of a round or a challenge, with its games' deadline and the jobs that follow from them."""
    connection.execute(
        update(contests)
        .where(contests.c.id == contest.id)
        .values(opens_at=opens_at, closes_at=end, final_at=end)
    )
    connection.execute(update(games).where(is_ranked, games.c.contest_id == contest.id).values(final_at=end))
    queue.drop(connection, [contest.id])
    if contest.seed:
        queue.enqueue(connection, JobKind.CHALLENGE_HOUSE, contest.id, opens_at)
        reschedule_expiry(connection, now)
    publish(connection, contest.id)


def opening(wanted: datetime, now: Millis, field: str) -> Millis:
    moment = as_millis(wanted)
    if moment < now - _STILL_NOW:
        raise InvalidRequest(in_field(field, reasons.TIME_HAS_PASSED()))
    if moment > now + _FURTHEST:
        raise InvalidRequest(in_field(field, reasons.TIME_TOO_FAR()))
    return max(moment, now)


def round_with_id(tournament: StoredTournament, contest_id: str) -> Contest:
    if not (contest := next((each for each in tournament.rounds if each.id == contest_id), None)):
        raise NotFound(reasons.NO_SUCH_ROUND())
    return contest


def is_unopened(connection: Connection, contest: Contest, now: Millis) -> bool:
    """A server whose clock is a little ahead may already have let someone in."""
    lock_round(connection, contest.id)
    entered = select(games.c.id).where(is_ranked, games.c.contest_id == contest.id).limit(1)
    return round_state(contest, now) in ("waiting", "proving") and not connection.scalar(entered)


def _check_room(connection: Connection, host_id: str, *only_if: ColumnElement[bool]) -> None:
    running = select(func.count()).where(tournaments.c.host_id == host_id, is_unfinished, *only_if)
    if connection.execute(running).scalar_one() >= MAX_UNFINISHED:
        raise LimitReached(reasons.TOO_MANY_TOURNAMENTS(most=MAX_UNFINISHED))


def _round_row(
    tournament_id: str, number: int | None, mode: Mode, opens_at: Millis, end: Millis
) -> dict[str, Any]:
    contest = Contest(unguessable_id(), "round", mode, None, "", "", opens_at, end, end)
    return contest._asdict() | {"mode": mode.slug, "tournament_id": tournament_id, "round_number": number}


def _delete(connection: Connection, contest: Contest) -> None:
    """Practice games on its cards stay, as free games."""
    queue.drop(connection, [contest.id])
    if contest.is_final:
        connection.execute(update(games).where(games.c.contest_id == contest.id).values(OUTSIDE_ANY_CONTEST))
    connection.execute(delete(house_games).where(house_games.c.contest_id == contest.id))
    connection.execute(delete(contests).where(contests.c.id == contest.id))


def _remove(connection: Connection, contest: Contest) -> None:
    _delete(connection, contest)
    later = (contests.c.tournament_id == contest.tournament_id) & (
        contests.c.round_number > contest.round_number
    )
    connection.execute(update(contests).where(later).values(round_number=contests.c.round_number - 1))
    publish(connection, contest.id)
