"""The engine with a real child process. Starting one takes seconds, so each test tells a whole story."""

import asyncio
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
import uvloop

from app.core.engine import client
from app.core.engine.client import EngineClient
from app.core.errors import NotReady
from spider_daily.rules.actions import Command
from spider_daily.rules.errors import Refusal
from spider_daily.rules.modes import MODES
from spider_daily.rules.records import Record
from tests.spider_engine.solver.puzzles import HARD_SEED, dealt, wins
from tests.support.loops import run
from tests.support.servers import eventually

PATIENCE = 400


def tell(story, queue_limit=16):
    """Run `story(engine)` as a server might: under uvloop, off the main thread."""

    async def with_an_engine():
        engine = EngineClient(queue_limit)
        try:
            async with asyncio.timeout(PATIENCE):
                await story(engine)
        finally:
            await engine.close()

    run(with_an_engine(), uvloop.run)


def analysis(engine, seed, seconds=30):
    puzzle = dealt(seed)
    return asyncio.create_task(engine.analyse(puzzle.mode, puzzle.layout, puzzle.position, seconds))


async def until(condition):
    for _ in range(PATIENCE * 100):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise TimeoutError


async def long_search(engine):
    child = psutil.Process(engine.pid)
    before = child.cpu_times().user
    search = analysis(engine, HARD_SEED, 3600)
    await until(lambda: child.cpu_times().user > before + 0.05)
    return search


@pytest.mark.slow
def test_a_child_serves_every_job_and_keeps_to_itself():
    async def story(engine):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.set_inheritable(True)
            await engine.start()
        assert not engine.has("solver")
        with pytest.raises(NotReady, match="starting"):
            await analysis(engine, "test")
        await engine.wait_for("expert")
        child = psutil.Process(engine.pid)
        assert child.net_connections() == []
        child.send_signal(signal.SIGINT)

        found = await analysis(engine, "test")
        assert wins(dealt("test"), found.solution)
        for secret, digits in ((True, 32), (False, 12)):
            proof = await engine.prove_deal(
                MODES["black-widow-2"], secret=secret, shorten_seconds=0.1 * secret
            )
            assert len(proof.seed) == digits
            assert wins(dealt(proof.seed, "black-widow-2"), proof.solution)
        layout = dealt("test").layout
        found = await engine.review(Record(MODES["spider-4"], layout, (Command.DEAL,)), 30)
        assert found.last_winnable == 1
        with pytest.raises(Refusal, match="nothing to undo"):
            await engine.review(Record(MODES["spider-4"], layout, (Command.UNDO,)), 30)
        assert engine.pid == child.pid
        busiest = max(
            (each for each in child.threads() if each.id != child.pid), key=lambda each: each.user_time
        )
        assert os.getpriority(os.PRIO_PROCESS, busiest.id) == min(19, os.nice(0) + 10)

        child.suspend()
        first, endless = analysis(engine, "test"), analysis(engine, HARD_SEED, 3600)
        await until(lambda: engine.queued == 2)
        deal = asyncio.create_task(engine.prove_deal(MODES["spider-1"], secret=False, shorten_seconds=0))
        await until(lambda: engine.queued == 3)
        child.resume()
        await asyncio.gather(first, deal)
        assert endless.cancel()

    tell(story)


@pytest.mark.slow
def test_a_full_queue_refuses_cancelled_callers_leave_no_trace_and_closing_ends_a_search():
    async def story(engine):
        await engine.start()
        await engine.wait_for("expert")
        child = psutil.Process(engine.pid)
        child.suspend()
        running, waiting = analysis(engine, "first"), analysis(engine, HARD_SEED, 3600)
        await until(lambda: engine.queued == 2)
        with pytest.raises(NotReady, match="busy"):
            await analysis(engine, "refused")
        running.cancel()
        waiting.cancel()
        await until(lambda: engine.queued == 1)
        child.resume()
        assert wins(dealt("next"), (await analysis(engine, "next")).solution)
        assert engine.queued == 0

        search = await long_search(engine)
        await engine.close()
        with pytest.raises(NotReady):
            await search
        assert not child.is_running()
        assert (engine.has("solver"), engine.pid) == (False, None)

    tell(story, queue_limit=2)


@pytest.mark.slow
def test_a_crashed_or_hung_child_is_replaced(monkeypatch):
    async def story(engine):
        await engine.start()
        # First while it has no job.
        first = engine.pid
        os.kill(first, signal.SIGKILL)
        await engine.wait_for("solver")
        assert engine.pid != first

        jobs = [await long_search(engine), analysis(engine, "test")]
        await until(lambda: engine.queued == 2)
        os.kill(engine.pid, signal.SIGKILL)
        assert [type(error) for error in await asyncio.gather(*jobs, return_exceptions=True)] == [
            NotReady
        ] * 2

        await engine.wait_for("solver")
        assert (await analysis(engine, "test")).verdict == "winnable"
        hung = psutil.Process(engine.pid)
        hung.suspend()
        monkeypatch.setattr(client, "GRACE_SECONDS", 0.1)
        with pytest.raises(NotReady):
            await analysis(engine, "test", 0.1)
        await until(lambda: engine.pid not in (None, hung.pid))
        assert not hung.is_running()

    tell(story)


PARENT = f"""
import asyncio, sys
sys.modules["gymnasium"] = None  # As on a server, which does not have the extra `gym`.
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.modes import MODES
from app.core.engine import client
from app.core.engine.client import EngineClient

async def main():
    engine, layout = EngineClient(), layout_for("{HARD_SEED}", 4)
    await engine.start()
    await engine.wait_for("solver")
    search = asyncio.create_task(engine.analyse(MODES["spider-4"], layout, opening(layout), 3600))
    await asyncio.sleep(0.2)
    print(engine.pid, "numba" in sys.modules or "numpy" in sys.modules, flush=True)
    await search

asyncio.run(main())
"""


def test_the_parent_never_imports_numba_and_its_death_ends_the_child(pytestconfig):
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath) as parent:
        try:
            pid, imported = parent.stdout.readline().split()
            child = psutil.Process(int(pid))
        finally:
            parent.kill()
    assert imported == "False"

    def has_ended():
        # A container's first process may never collect orphans.
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(has_ended)
