import asyncio
import threading
import time
from functools import partial

import pytest
from sqlalchemy import insert, select, update

from app.core.db.database import Database
from app.core.db.migrate import migrate
from app.core.db.pubsub import publish, subscribe
from app.core.db.tables import announcements
from app.core.db.urls import parse_url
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
                lambda connection: {
                    row.topic: row.number for row in connection.execute(select(announcements))
                }
            )
        finally:
            await db.close()

    return run(main())


def test_a_failed_write_keeps_nothing_and_leaves_its_neighbours_alone(database_url):
    def write(number, connection):
        connection.execute(insert(announcements), {"topic": str(number), "number": number})
        if number % 3 == 0:
            raise LookupError(number)
        return number

    async def work(db):
        answers = await asyncio.gather(
            *(db.write(partial(write, n), brief=n % 2 == 0) for n in range(60)), return_exceptions=True
        )
        assert [isinstance(answer, LookupError) for answer in answers] == [n % 3 == 0 for n in range(60)]

    assert with_database(database_url, work) == {str(n): n for n in range(60) if n % 3}


def test_concurrent_increments_from_two_workers_are_all_kept(database_url):
    def increment(connection):
        number = connection.scalar(select(announcements.c.number).with_for_update())
        connection.execute(update(announcements).values(number=number + 1))

    async def work(db):
        other = Database(parse_url(database_url))
        await db.write(
            lambda connection: connection.execute(insert(announcements), {"topic": "n", "number": 0})
        )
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
        move = asyncio.create_task(db.write(lambda _: order.append("move"), brief=True))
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
        await db.write(
            lambda connection: connection.execute(insert(announcements), {"topic": "n", "number": 1})
        )

    assert with_database(url, work) == {"n": 1}


@pytest.mark.slow
def test_announcements_are_heard_on_an_event_loop_like_that_of_windows(new_database):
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
