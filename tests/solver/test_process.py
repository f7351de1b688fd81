"""The solver with a real child process. Starting one takes seconds, so each test tells a whole story."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import uvloop

from app.errors import NotReady
from app.solver import process
from app.solver.process import Solver
from spider_daily.rules.actions import Command
from spider_daily.rules.errors import Refusal
from spider_daily.rules.modes import MODES
from spider_daily.rules.records import Record
from tests.solver.puzzles import HARD_SEED, dealt, wins

PATIENCE = 120


def tell(story, queue_limit=16):
    """Run `story(solver)` as a server might: under uvloop, off the main thread."""

    async def run():
        solver = Solver(queue_limit)
        try:
            async with asyncio.timeout(PATIENCE):
                await story(solver)
        finally:
            await solver.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(uvloop.run, run()).result()


def analysis(solver, seed, seconds=30):
    puzzle = dealt(seed)
    return asyncio.create_task(solver.analyse(puzzle.mode, puzzle.layout, puzzle.position, seconds))


async def until(condition):
    for _ in range(PATIENCE * 100):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise TimeoutError


async def long_search(solver):
    child = psutil.Process(solver.pid)
    before = child.cpu_times().user
    search = analysis(solver, HARD_SEED, 3600)
    await until(lambda: child.cpu_times().user > before + 0.05)
    return search


@pytest.mark.slow
def test_a_child_serves_every_job_and_keeps_to_itself():
    async def story(solver):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.set_inheritable(True)
            await solver.start()
        assert not solver.has("solver")
        with pytest.raises(NotReady, match="starting"):
            await analysis(solver, "test")
        await solver.wait_for("expert")
        child = psutil.Process(solver.pid)
        assert child.net_connections() == []
        child.send_signal(signal.SIGINT)

        found = await analysis(solver, "test")
        assert wins(dealt("test"), found.solution)
        for secret, digits in ((True, 32), (False, 12)):
            proof = await solver.prove_deal(
                MODES["black-widow-2"], secret=secret, shorten_seconds=0.1 * secret
            )
            assert len(proof.seed) == digits
            assert wins(dealt(proof.seed, "black-widow-2"), proof.solution)
        layout = dealt("test").layout
        found = await solver.review(Record(MODES["spider-4"], layout, (Command.DEAL,)), 30)
        assert found.last_winnable == 1
        with pytest.raises(Refusal, match="nothing to undo"):
            await solver.review(Record(MODES["spider-4"], layout, (Command.UNDO,)), 30)
        assert solver.pid == child.pid
        busiest = max(
            (each for each in child.threads() if each.id != child.pid), key=lambda each: each.user_time
        )
        assert os.getpriority(os.PRIO_PROCESS, busiest.id) == min(19, os.nice(0) + 10)

        child.suspend()
        first, endless = analysis(solver, "test"), analysis(solver, HARD_SEED, 3600)
        await until(lambda: solver.queued == 2)
        deal = asyncio.create_task(solver.prove_deal(MODES["spider-1"], secret=False, shorten_seconds=0))
        await until(lambda: solver.queued == 3)
        child.resume()
        await asyncio.gather(first, deal)
        assert endless.cancel()

    tell(story)


@pytest.mark.slow
def test_a_full_queue_refuses_cancelled_callers_leave_no_trace_and_closing_ends_a_search():
    async def story(solver):
        await solver.start()
        await solver.wait_for("expert")
        child = psutil.Process(solver.pid)
        child.suspend()
        running, waiting = analysis(solver, "first"), analysis(solver, HARD_SEED, 3600)
        await until(lambda: solver.queued == 2)
        with pytest.raises(NotReady, match="busy"):
            await analysis(solver, "refused")
        running.cancel()
        waiting.cancel()
        await until(lambda: solver.queued == 1)
        child.resume()
        assert wins(dealt("next"), (await analysis(solver, "next")).solution)
        assert solver.queued == 0

        search = await long_search(solver)
        await solver.close()
        with pytest.raises(NotReady):
            await search
        assert not child.is_running()
        assert (solver.has("solver"), solver.pid) == (False, None)

    tell(story, queue_limit=2)


@pytest.mark.slow
def test_a_crashed_or_hung_child_is_replaced(monkeypatch):
    async def story(solver):
        await solver.start()
        # First while it has no job.
        first = solver.pid
        os.kill(first, signal.SIGKILL)
        await solver.wait_for("solver")
        assert solver.pid != first

        jobs = [await long_search(solver), analysis(solver, "test")]
        await until(lambda: solver.queued == 2)
        os.kill(solver.pid, signal.SIGKILL)
        assert [type(error) for error in await asyncio.gather(*jobs, return_exceptions=True)] == [
            NotReady
        ] * 2

        await solver.wait_for("solver")
        assert (await analysis(solver, "test")).verdict == "winnable"
        hung = psutil.Process(solver.pid)
        hung.suspend()
        monkeypatch.setattr(process, "GRACE_SECONDS", 0.1)
        with pytest.raises(NotReady):
            await analysis(solver, "test", 0.1)
        await until(lambda: solver.pid not in (None, hung.pid))
        assert not hung.is_running()

    tell(story)


PARENT = f"""
import asyncio, sys
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.modes import MODES
from app.solver.process import Solver

async def main():
    solver, layout = Solver(), layout_for("{HARD_SEED}", 4)
    await solver.start()
    await solver.wait_for("solver")
    search = asyncio.create_task(solver.analyse(MODES["spider-4"], layout, opening(layout), 3600))
    await asyncio.sleep(0.2)
    print(solver.pid, "numba" in sys.modules or "numpy" in sys.modules, flush=True)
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

    asyncio.run(until(has_ended))
