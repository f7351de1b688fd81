"""The table of jobs. A job is a kind and a key, and is there once however often it is asked for.

A worker leases a job by putting off its `due_at`, so one whose worker has died simply falls due again.
No library does this on both databases, without a broker, in the transaction that makes the work.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select, update

from app.core.clock import SECOND, Millis
from app.core.db.statements import upsert
from app.core.db.tables import jobs
from app.core.ids import new_id
from app.core.jobs.kinds import RECURRING, JobKind

LEASE = 15 * SECOND
MAX_ATTEMPTS = 5
_FIRST_RETRY = 2 * SECOND
_RETRY_GROWTH = 4

# A job that has used up its attempts is never due.
_is_given_up = jobs.c.due_at.is_(None)
has_failed = _is_given_up | (jobs.c.kind.in_([kind.label for kind in RECURRING]) & jobs.c.error.is_not(None))
_AMONG = select(jobs.c.key).where(jobs.c.kind == bindparam("kind"), jobs.c.key.in_(bindparam("keys")))
_QUEUED = _AMONG.where(~_is_given_up)
_UNDER_WAY = _AMONG.where(jobs.c.lease.is_not(None) | (jobs.c.due_at <= bindparam("now")))
_WHICH_ARE_DUE = select(
    *(exists().where(jobs.c.kind == kind.label, jobs.c.due_at <= bindparam("now")) for kind in JobKind)
)


class Job(NamedTuple):
    kind: JobKind
    key: str
    lease: str
    attempts: int

    @property
    def will_be_retried(self) -> bool:
        return self.attempts < MAX_ATTEMPTS or self.kind in RECURRING


def enqueue(connection: Connection, kind: JobKind, key: str, due_at: Millis, *, afresh: bool = False) -> None:
    """In the transaction that makes the work, so that neither is kept without the other. It revives a failed job.

    `afresh` says that a run which has already begun may miss the new work, so another must follow.
    """
    fresh = {"due_at": due_at, "attempts": 0, "lease": None, "error": None}
    is_leased_or_later = jobs.c.lease.is_not(None) | (jobs.c.due_at > due_at)
    connection.execute(
        upsert(connection, jobs)
        .values(kind=kind.label, key=key, **fresh)
        .on_conflict_do_update(
            index_elements=jobs.primary_key,
            set_=fresh,
            where=_is_given_up | is_leased_or_later if afresh else _is_given_up,
        )
    )


def is_queued(connection: Connection, kind: JobKind, key: str) -> bool:
    return connection.scalar(_QUEUED, {"kind": kind.label, "keys": [key]}) is not None


def ended_among(connection: Connection, kind: JobKind, keys: Collection[str], now: Millis) -> set[str]:
    """The keys whose jobs are done or given up. A recurring job has ended for now when it is not under way."""
    unfinished = _UNDER_WAY if kind in RECURRING else _QUEUED
    return set(keys).difference(
        connection.scalars(unfinished, {"kind": kind.label, "keys": list(keys), "now": now})
    )


def is_given_up(connection: Connection, kind: JobKind, key: str) -> bool:
    return bool(connection.scalar(select(exists().where(_is(kind, key), _is_given_up))))


def last_error(connection: Connection, kind: JobKind, key: str) -> str | None:
    error: str | None = connection.scalar(select(jobs.c.error).where(_is(kind, key)))
    return error


def is_under_way(connection: Connection, kind: JobKind, key: str, now: Millis) -> bool:
    """Whether it is running, or due."""
    return connection.scalar(_UNDER_WAY, {"kind": kind.label, "keys": [key], "now": now}) is not None


def due_kinds(connection: Connection, kinds: Iterable[JobKind], now: Millis) -> list[JobKind]:
    """A read, so that an idle worker keeps out of the writers' way."""
    is_due = dict(zip(JobKind, connection.execute(_WHICH_ARE_DUE, {"now": now}).one(), strict=True))
    return [kind for kind in kinds if is_due[kind]]


def claim(connection: Connection, kind: JobKind, now: Millis, awaited: Collection[str] = ()) -> Job | None:
    """Lease the job that has been due longest: of those with an `awaited` key, if any of them is due."""
    due = select(jobs).where(_is_due(kind, now)).order_by(jobs.c.due_at, jobs.c.key)
    oldest = due.limit(1).with_for_update(skip_locked=True)
    row = connection.execute(oldest.where(jobs.c.key.in_(awaited))).first() if awaited else None
    if not (row := row or connection.execute(oldest).first()):
        return None
    this = update(jobs).where(_is(kind, row.key))
    if row.attempts >= MAX_ATTEMPTS and kind not in RECURRING:
        connection.execute(this.values(due_at=None, lease=None, error="its worker stopped answering"))
        return None
    # The attempt counts from its start, or a job that kills its worker would be tried for ever.
    job = Job(kind, row.key, new_id(), row.attempts + 1)
    connection.execute(this.values(due_at=now + LEASE, lease=job.lease, attempts=job.attempts))
    return job


def renew(connection: Connection, job: Job, now: Millis) -> None:
    connection.execute(update(jobs).where(_is_held(job)).values(due_at=now + LEASE))


def finish(connection: Connection, job: Job, again_at: Millis | None) -> None:
    if again_at is None:
        connection.execute(delete(jobs).where(_is_held(job)))
    else:
        connection.execute(
            update(jobs).where(_is_held(job)).values(due_at=again_at, attempts=0, lease=None, error=None)
        )


def fail(connection: Connection, job: Job, error: str, now: Millis) -> None:
    wait = _FIRST_RETRY * _RETRY_GROWTH ** (min(job.attempts, MAX_ATTEMPTS) - 1)
    retry_at = now + wait if job.will_be_retried else None
    connection.execute(update(jobs).where(_is_held(job)).values(due_at=retry_at, lease=None, error=error))


def give_back(connection: Connection, job: Job, now: Millis) -> None:
    """For a worker that is stopping: the attempt does not count."""
    connection.execute(
        update(jobs).where(_is_held(job)).values(due_at=now, lease=None, attempts=job.attempts - 1)
    )


def drop(connection: Connection, keys: Iterable[str]) -> None:
    """Every job on something that is being deleted."""
    kinds = [kind.label for kind in JobKind]
    connection.execute(delete(jobs).where(jobs.c.kind.in_(kinds), jobs.c.key.in_(list(keys))))


def retry_failed(connection: Connection, now: Millis) -> int:
    return connection.execute(
        update(jobs).where(has_failed).values(due_at=now, attempts=0, error=None)
    ).rowcount


def make_all_due(connection: Connection, now: Millis) -> None:
    """After the clock has been set back. A job whose time has not really come will put itself off again."""
    is_held_now = jobs.c.lease.is_not(None) & (jobs.c.due_at <= now + LEASE)
    connection.execute(update(jobs).where(jobs.c.due_at > now, ~is_held_now).values(due_at=now, lease=None))


def backlog(connection: Connection, now: Millis) -> dict[tuple[str, str], int]:
    """How many jobs of each kind are `due`, and how many have `failed`."""
    counts: dict[tuple[str, str], int] = {}
    for state, which in (("due", jobs.c.due_at <= now), ("failed", has_failed)):
        rows = connection.execute(select(jobs.c.kind, func.count()).where(which).group_by(jobs.c.kind))
        counts |= {(kind.label, state): 0 for kind in JobKind} | {
            (kind, state): count for kind, count in rows
        }
    return counts


def _is(kind: JobKind, key: str) -> ColumnElement[bool]:
    return (jobs.c.kind == kind.label) & (jobs.c.key == key)


def _is_due(kind: JobKind, now: Millis) -> ColumnElement[bool]:
    return (jobs.c.kind == kind.label) & (jobs.c.due_at <= now)


def _is_held(job: Job) -> ColumnElement[bool]:
    """False once the job has passed to another worker, or was asked for afresh."""
    return _is(job.kind, job.key) & (jobs.c.lease == job.lease)
