"""Real processes that are killed, stopped, or run side by side."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.support.load import Load
from tests.support.servers import ServerProcess, eventually
from tests.support.visitors import Visitor


@pytest.mark.slow
def test_sigkill_under_load_loses_and_doubles_nothing(tmp_path, database_url):
    with ServerProcess(tmp_path, database_url) as server:
        with Load([server]) as load:
            load.wait_for_more()
            server.kill()
            server.start()
            load.wait_for_more()
        assert load.refusals() == set()
        load.assert_nothing_lost_or_doubled(server)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_sigterm_ends_open_streams_and_every_process(tmp_path, workers):
    with ServerProcess(tmp_path, workers=workers) as server, ExitStack() as streams:
        contest = server.wait_for_dailies()[0]["id"]
        watchers = [streams.enter_context(Visitor(server).watching(contest)) for _ in range(10)]
        for events in watchers:
            events.until("leaderboard")
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.stop()
        for events in watchers:
            events.until("closed")
        eventually(lambda: not [child for child in children if is_alive(child)])
        # uvicorn logs an error if anything outlasts its few seconds of grace.
        assert '"level":"error"' not in server.log.read_text()


@pytest.mark.slow
def test_workers_end_with_a_supervisor_that_is_killed_and_leave_the_port(tmp_path):
    with ServerProcess(tmp_path, workers=2) as server:
        supervisor = psutil.Process(server.process.pid)
        children = supervisor.children(recursive=True)
        supervisor.kill()
        try:
            eventually(lambda: not [child for child in children if is_alive(child)], seconds=60)
        finally:
            for child in filter(is_alive, children):
                child.kill()
        server.process.wait()
        assert Visitor(server.start()).register().deal()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_two_servers_start_together_agree_on_the_dailies_share_events_and_race_safely(tmp_path, database_url):
    servers = [ServerProcess(tmp_path, database_url) for _ in range(2)]
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.callback(server.kill)
        dailies = [server.wait_until_serving().wait_for_dailies() for server in servers]
        assert dailies[0] == dailies[1]

        here = Visitor(servers[0]).register()
        there, contest = Visitor(servers[1], here.token), dailies[0][0]["id"]
        with there.watching(contest) as events:
            events.until("leaderboard")
            here.finish(contest)
            assert events.until("leaderboard")["entries"][0]["player"]["id"] == here.id

        game = here.play(here.deal(), "deal")
        with ThreadPoolExecutor(2) as pool:
            for _ in range(30):
                # Both are legal at this version, and only one can be played.
                routes = ["undo", "deal-stock"]
                body, path = {"version": game["version"]}, f"/games/{game['id']}"
                sent = [
                    pool.submit(each.send, "POST", f"{path}/{route}", body)
                    for each, route in zip((here, there), routes, strict=True)
                ]
                assert Counter(answer.result().json().get("code") for answer in sent) == {
                    None: 1,
                    "stale_version": 1,
                }
                game = there.get(path)
                game = here.play(game, "deal" if game["stock_rows"] == 5 else "undo")
        assert len(here.get(f"{path}/record")["actions"]) == game["version"] == 61
