import pytest
from sqlalchemy import select

from app.core.db.tables import jobs
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from tests.support.sites import Site
from tests.support.visitors import side_by_side

KIND = JobKind.PACK


@pytest.fixture
def write(database_url):
    """Runs a function of the queue in a transaction of its own. No server runs."""
    site = Site(database_url)

    def run(function, *arguments, **options):
        with site.database(writing=True) as connection:
            return function(connection, *arguments, **options)

    return run


def rows(write):
    return write(lambda connection: connection.execute(select(jobs)).all())


def test_a_job_is_there_once_is_not_claimed_early_and_goes_when_done(write):
    for due_at in (10, 5):
        write(queue.enqueue, KIND, "a", due_at)
    assert write(queue.due_kinds, JobKind, 9) == []
    assert write(queue.claim, KIND, 9) is None
    assert write(queue.due_kinds, JobKind, 10) == [KIND]
    write(queue.finish, write(queue.claim, KIND, 10), None)
    assert rows(write) == []


def test_racing_workers_never_share_a_job(write):
    for key in "abcde":
        write(queue.enqueue, KIND, key, 0)
    claimed = side_by_side(lambda: write(queue.claim, KIND, 0), 8)
    assert sorted(job.key for job in claimed if job) == list("abcde")


def test_a_lease_lasts_while_it_is_renewed_and_then_passes_to_another_worker(write):
    write(queue.enqueue, KIND, "a", 0)
    first = write(queue.claim, KIND, 0)
    write(queue.renew, first, 1000)
    assert write(queue.claim, KIND, queue.LEASE + 999) is None
    second = write(queue.claim, KIND, queue.LEASE + 1000)
    write(queue.finish, first, None)
    assert [(row.lease, row.attempts) for row in rows(write)] == [(second.lease, 2)]


def test_a_failing_job_waits_ever_longer_and_then_stops_until_it_is_retried(write):
    write(queue.enqueue, KIND, "a", now := 0)
    waits = []
    while job := write(queue.claim, KIND, now):
        write(queue.fail, job, "LookupError", now)
        waits.append((rows(write)[0].due_at or now) - now)
        now += waits[-1]
    assert waits == [2000, 8000, 32_000, 128_000, 0]
    assert write(queue.backlog, now)[KIND.label, "failed"] == 1
    assert write(queue.retry_failed, now) == 1
    assert write(queue.claim, KIND, now).attempts == 1


def test_a_job_that_kills_its_workers_is_given_up_too(write):
    write(queue.enqueue, KIND, "a", 0)
    claims = [write(queue.claim, KIND, number * queue.LEASE) for number in range(queue.MAX_ATTEMPTS + 2)]
    assert [bool(job) for job in claims] == [True] * queue.MAX_ATTEMPTS + [False] * 2
    assert not write(queue.is_queued, KIND, "a")


@pytest.mark.parametrize("afresh", [False, True])
def test_work_that_comes_during_a_run_gets_another_if_it_asks(write, afresh):
    write(queue.enqueue, KIND, "a", 0)
    job = write(queue.claim, KIND, 0)
    write(queue.enqueue, KIND, "a", 1, afresh=afresh)
    write(queue.finish, job, None)
    assert bool(write(queue.claim, KIND, 1)) == afresh


def test_a_recurring_job_is_never_given_up_and_shows_as_failed_until_it_succeeds(write):
    write(queue.enqueue, kind := JobKind.BACKUP, "", now := 0)
    for _ in range(3 * queue.MAX_ATTEMPTS):
        write(queue.fail, write(queue.claim, kind, now), "The disk is full", now)
        now = rows(write)[0].due_at
    assert write(queue.backlog, now)[kind.label, "failed"] == 1
    write(queue.finish, write(queue.claim, kind, now), now + 1)
    assert write(queue.backlog, now)[kind.label, "failed"] == 0


def test_a_job_that_someone_waits_for_goes_before_older_ones(write):
    for due_at, key in enumerate("abcd"):
        write(queue.enqueue, KIND, key, due_at)
    assert [write(queue.claim, KIND, 10, ["d", "c", "gone"]).key for _ in range(4)] == ["c", "d", "a", "b"]
