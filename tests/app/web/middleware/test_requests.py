import json
import re

import httpx
import pytest

from tests.support.servers import NO_CERTIFICATES, ServerProcess, eventually, free_port
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database


@pytest.mark.slow
def test_the_log_has_a_line_for_each_request_id_and_no_token_or_live_seed(live_server):
    contest = live_server.wait_for_dailies()[0]["id"]
    me = Visitor(live_server).register()
    challenge = me.post("/contests", {"suits": 1}, 201)["id"]
    me.fetch("GET", f"/contests/{challenge}?token={me.token}")
    request_id = me.send("POST", f"/games/{me.enter(contest)['id']}/deal-stock").headers["x-request-id"]
    # Requests' lines are buffered, so the last may be missing or half written.
    eventually(lambda: re.search(f"{request_id}.*\n", live_server.log.read_text()))
    log = live_server.log.read_text()
    (line,) = [json.loads(line) for line in log.splitlines() if request_id in line]
    assert (line["method"], line["route"], line["status"]) == (
        "POST",
        "/api/v1/games/{game_id}/deal-stock",
        200,
    )
    assert not [secret for secret in (me.token, challenge, live_server.seed_of(contest)) if secret in log]


def test_a_bug_is_answered_in_the_error_shape_without_its_details(me, monkeypatch):
    def fail(*_):
        raise RuntimeError("private")

    monkeypatch.setattr("app.play.games.history.list_games", fail)
    refusal = me.refusal("GET", "/games")
    assert (refusal["status"], refusal["code"], "private" in str(refusal)) == (500, "internal_error", False)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_metrics_are_on_a_port_of_their_own_and_add_up_over_workers(tmp_path, workers):
    port = free_port()

    def read_metrics():
        return httpx.get(f"http://127.0.0.1:{port}/metrics", timeout=60, verify=NO_CERTIFICATES).text

    with ServerProcess(tmp_path, workers=workers, SPIDER_METRICS_PORT=str(port)) as server:
        for _ in range(20):
            Visitor(server).register()
        assert Visitor(server).fetch("GET", "/metrics").status_code == 404
        # A worker counts a request after it has answered.
        counted = 'spider_requests_total{method="POST",route="/api/v1/players",status="201"} 20.0'
        eventually(lambda: counted in read_metrics())
        metrics = read_metrics()
    assert counted in metrics
    assert all(
        name in metrics for name in ("spider_dailies_missing", "spider_backups", "spider_event_streams")
    )
