"""Giving rounds other times. Each change names the times that it wants, so sending it again shifts nothing more."""

from sqlalchemy import Connection, select, update

from app.competition.contests.model import Contest
from app.competition.contests.service import lock_round
from app.competition.tournaments import organising
from app.competition.tournaments.local_days import after, span_between
from app.competition.tournaments.schemas import RoundChange
from app.competition.tournaments.service import StoredTournament, round_state, unplayed_rounds
from app.core import reasons
from app.core.clock import SECOND, Millis, as_datetime, as_millis
from app.core.db.pubsub import publish
from app.core.db.tables import contests, is_live
from app.core.errors import Forbidden
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind


def change_round(
    connection: Connection, tournament: StoredTournament, contest_id: str, change: RoundChange, now: Millis
) -> None:
    contest, zone = organising.round_with_id(tournament, contest_id), tournament.time_zone
    length = span_between(contest.opens_at, contest.closes_at, zone)
    length = change.duration_s * SECOND if change.duration_s else length
    opens_at = contest.opens_at
    if change.opens_at and as_millis(change.opens_at) != opens_at:
        opens_at = organising.opening(change.opens_at, now, "opens_at")
    end = after(opens_at, length, zone)

    is_missed = opens_at >= now and contest in unplayed_rounds(connection, tournament)
    if is_missed or organising.is_unopened(connection, contest, now):
        _move(connection, tournament, contest, opens_at, end, now)
    elif opens_at == contest.opens_at and end >= contest.closes_at:
        _lengthen(connection, contest, end, now)
    else:
        raise Forbidden(reasons.ROUND_HAS_OPENED())
    if change.move_later:
        _move_later_rounds(connection, tournament, contest, opens_at, end, now)
    queue.enqueue(connection, JobKind.ROUNDS, tournament.id, now, afresh=True)
    publish(connection, tournament.id)


def start_round(
    connection: Connection, tournament: StoredTournament, contest_id: str, now: Millis, *, move_later: bool
) -> None:
    """One whose time has come is left as it is."""
    if round_state(organising.round_with_id(tournament, contest_id), now) not in ("open", "proving"):
        change = RoundChange.model_construct(opens_at=as_datetime(now), move_later=move_later)
        change_round(connection, tournament, contest_id, change, now)


def _lengthen(connection: Connection, contest: Contest, end: Millis, now: Millis) -> None:
    lock_round(connection, contest.id)
    # The row is locked, or the round could be made final, and show its cards, before this is committed.
    still_open = select(contests.c.id).where(contests.c.id == contest.id, is_live, contests.c.final_at > now)
    if not connection.scalar(still_open.with_for_update(key_share=True)):
        raise Forbidden(reasons.ROUND_HAS_ENDED())
    organising.schedule(connection, contest, contest.opens_at, end, now)


def _move(
    connection: Connection,
    tournament: StoredTournament,
    contest: Contest,
    opens_at: Millis,
    end: Millis,
    now: Millis,
) -> None:
    if contest.is_final:
        organising.replace_round(connection, tournament, contest, opens_at, end)
        return
    if opens_at != contest.opens_at:
        connection.execute(update(contests).where(contests.c.id == contest.id).values(scheduled_at=opens_at))
    organising.schedule(connection, contest, opens_at, end, now)


def _move_later_rounds(
    connection: Connection,
    tournament: StoredTournament,
    moved: Contest,
    opens_at: Millis,
    end: Millis,
    now: Millis,
) -> None:
    """`moved` has its old times. A later round keeps its gap to that end or, if they overlap, to that opening."""
    zone, unplayed = tournament.time_zone, unplayed_rounds(connection, tournament)
    for contest in tournament.rounds:
        is_later = (contest.opens_at, contest.round_number or 0) > (moved.opens_at, moved.round_number or 0)
        old, new = (
            (moved.closes_at, end) if contest.opens_at >= moved.closes_at else (moved.opens_at, opens_at)
        )
        if not is_later or old == new:
            continue
        if contest in unplayed or organising.is_unopened(connection, contest, now):
            wanted = after(new, span_between(old, contest.opens_at, zone), zone)
            its_opening = organising.opening(as_datetime(max(wanted, now)), now, "opens_at")
            its_end = after(its_opening, span_between(contest.opens_at, contest.closes_at, zone), zone)
            _move(connection, tournament, contest, its_opening, its_end, now)
