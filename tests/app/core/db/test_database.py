import asyncio
import sqlite3
import subprocess
import sys
import threading
import time
from functools import partial

import pytest
from sqlalchemy import event, insert, select, text, update
from sqlalchemy.exc import DBAPIError

from app.core.db.connections import open_engine, transaction, write_lock
from app.core.db.database import Database
from app.core.db.migrate import migrate
from app.core.db.pubsub import publish, subscribe
from app.core.db.tables import topics
from app.core.db.urls import parse_url
from app.core.errors import Unavailable
from tests.support.loops import run
from tests.support.sites import Site
from tests.support.visitors import side_by_side


def with_database(database_url, work):
    async def main():
        migrate(url := parse_url(database_url))
        db = Database(url)
        try:
            await work(db)
            return await db.read(
                lambda connection: {row.topic: row.number for row in connection.execute(select(topics))}
            )
        finally:
            await db.close()

    return run(main())


def test_a_failed_write_keeps_nothing_and_leaves_its_neighbours_alone(database_url):
    def write(number, connection):
        connection.execute(insert(topics), {"topic": str(number), "number": number})
        if number % 3 == 0:
            raise LookupError(number)
        return number

    async def work(db):
        answers = await asyncio.gather(
            *(db.write(partial(write, n)) for n in range(60)), return_exceptions=True
        )
        assert [isinstance(answer, LookupError) for answer in answers] == [n % 3 == 0 for n in range(60)]

    assert with_database(database_url, work) == {str(n): n for n in range(60) if n % 3}


def test_concurrent_increments_from_two_workers_are_all_kept(database_url):
    def increment(connection):
        number = connection.scalar(select(topics.c.number).with_for_update())
        connection.execute(update(topics).values(number=number + 1))

    async def work(db):
        other = Database(parse_url(database_url))
        await db.write(lambda connection: connection.execute(insert(topics), {"topic": "n", "number": 0}))
        await asyncio.gather(*(each.write(increment) for _ in range(100) for each in (db, other)))
        await other.close()

    assert with_database(database_url, work) == {"n": 200}


def test_on_sqlite_a_move_waits_for_one_long_write_and_not_for_all_that_are_queued(new_database):
    order, moving = [], threading.Event()

    def long_write(number, _connection):
        moving.wait(60)
        time.sleep(0.03)
        order.append(number)

    async def work(db):
        long_writes = asyncio.gather(*(db.write(partial(long_write, number)) for number in range(5)))
        await asyncio.sleep(0.1)
        move = asyncio.create_task(db.write_batched(lambda _, moves: order.extend(moves) or moves, "move"))
        await asyncio.sleep(0)
        moving.set()
        await asyncio.gather(move, long_writes)

    with_database(new_database("sqlite"), work)
    assert order.index("move") <= 1
    assert [each for each in order if each != "move"] == list(range(5))


@pytest.mark.parametrize(
    "text", ["", "spider.db", "mysql://u:hunter2@h/d", "sqlite://", "sqlite:///:memory:"]
)
def test_an_address_that_cannot_work_is_refused_without_repeating_it(text):
    with pytest.raises(ValueError, match="must") as caught:
        parse_url(text)
    assert "hunter2" not in str(caught.value)


@pytest.mark.slow
def test_a_pooled_connection_that_has_died_is_replaced_unnoticed(new_database):
    url = new_database("postgresql")
    end_others = (
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
        "WHERE pid <> pg_backend_pid() AND datname = current_database()"
    )

    async def work(db):
        await db.read(lambda connection: None)
        with Site(url).database() as connection:
            assert connection.exec_driver_sql(end_others).all()
        await db.write(lambda connection: connection.execute(insert(topics), {"topic": "n", "number": 1}))

    assert with_database(url, work) == {"n": 1}


@pytest.mark.slow
def test_published_topics_are_heard_on_an_event_loop_like_that_of_windows(new_database):
    class WithoutReaders(asyncio.SelectorEventLoop):
        def add_reader(self, *_):
            raise NotImplementedError

        add_writer = add_reader

    async def main():
        migrate(url := parse_url(new_database("postgresql")))
        db, heard = Database(url), asyncio.Queue()
        listening = asyncio.create_task(subscribe(db, heard.put_nowait))
        try:
            async with asyncio.timeout(60):
                await heard.get()
                await db.write(partial(publish, topic="news"))
                return await heard.get()
        finally:
            listening.cancel()
            await db.close()

    def on_that_loop():
        with asyncio.Runner(loop_factory=WithoutReaders) as runner:
            return runner.run(main())

    assert side_by_side(on_that_loop, 1) == ["news"]


def test_a_commit_waits_for_the_disk(database_kind, database_url):
    setting, safe = (
        ("PRAGMA synchronous", 2) if database_kind == "sqlite" else ("SHOW synchronous_commit", "on")
    )

    async def work(db):
        assert await db.write(lambda connection: connection.exec_driver_sql(setting).scalar()) == safe

    with_database(database_url, work)


def test_nobody_is_answered_before_the_commit_or_told_of_one_that_failed(database_url):
    def fail(_connection):
        raise sqlite3.DatabaseError("lost")

    def write(connection, names):
        connection.execute(insert(topics), [{"topic": name, "number": 1} for name in names])
        return names

    async def work(db):
        event.listen(db.engine, "commit", fail)
        writes = (
            db.write_batched(write, "a"),
            db.write_batched(write, "b"),
            db.write(partial(write, names=["c"])),
        )
        assert {str(answer) for answer in await asyncio.gather(*writes, return_exceptions=True)} == {"lost"}
        event.remove(db.engine, "commit", fail)

    assert with_database(database_url, work) == {}


def test_an_error_does_not_repeat_the_values_of_its_statement(database_url):
    async def work(db):
        with pytest.raises(DBAPIError) as caught:
            await db.write(
                lambda connection: connection.execute(text("SELECT :seed FROM nowhere"), {"seed": "secret"})
            )
        assert ("nowhere" in str(caught.value), "secret" in str(caught.value)) == (True, False)

    with_database(database_url, work)


def test_no_other_process_begins_to_write_until_a_commit_and_its_checkpoint_are_over(tmp_path):
    """SQLite's own lock is free during the checkpoint that ends a commit."""
    migrate(url := parse_url(f"sqlite:///{tmp_path}/spider.db"))
    engine, seen = open_engine(url), []
    probe = "import fcntl, sys; fcntl.flock(open(sys.argv[1]), fcntl.LOCK_EX | fcntl.LOCK_NB)"

    def is_locked():
        return bool(
            subprocess.run(
                [sys.executable, "-S", "-c", probe, tmp_path / "spider.db.write-lock"], capture_output=True
            ).returncode
        )

    # A connection goes back to the pool after its COMMIT has returned.
    for moment in ("begin", "checkin"):
        event.listen(engine, moment, lambda *_: seen.append(is_locked()))
    with transaction(engine, writing=True) as connection:
        publish(connection, "news")
    with transaction(engine, writing=False):
        pass
    assert seen == [True, True, False, False]


def test_a_writer_gives_up_on_a_lock_that_another_process_keeps(tmp_path, monkeypatch):
    monkeypatch.setattr("app.core.db.connections.LOCK_WAIT_SECONDS", 0.05)

    async def work(db):
        with write_lock(tmp_path / "spider.db"), pytest.raises(Unavailable):
            await db.write(partial(publish, topic="refused"))
        await db.write(partial(publish, topic="kept"))

    assert with_database(f"sqlite:///{tmp_path}/spider.db", work) == {"kept": 1}


@pytest.mark.parametrize("failing", ["read", "write"])
def test_an_error_in_the_middle_of_a_result_leaves_no_connection_on_an_old_snapshot(database_url, failing):
    def stop_halfway(connection):
        rows = connection.execute(select(topics))
        raise LookupError(next(rows))

    def add(connection, *names):
        connection.execute(insert(topics), [{"topic": name, "number": 1} for name in names])

    async def work(db):
        await db.write(lambda connection: add(connection, "a", "b", "c"))
        with pytest.raises(LookupError) as still_referenced:
            await getattr(db, failing)(stop_halfway)
        with Site(database_url).database(writing=True) as other_process:
            add(other_process, "d")
        await db.write(lambda connection: add(connection, "e"))
        assert still_referenced.value

    assert sorted(with_database(database_url, work)) == list("abcde")
