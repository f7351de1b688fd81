"""No caller stalls another. How long the others wait is for `benchmarks.fairness`; this is what makes it short."""

import asyncio
import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import uvloop
from pydantic import ValidationError

from app.core.throttling.concurrency import Slots
from app.core.throttling.rates import Rate
from app.play.games.schemas import NewGame
from app.play.games.statistics import statistics
from app.web.middleware.concurrency import AT_A_TIME
from app.web.middleware.guard import MAX_BODY_BYTES, MAX_PARAMETERS
from tests.support.deals import EASY
from tests.support.loops import run
from tests.support.servers import eventually
from tests.support.visitors import Visitor, side_by_side

pytestmark = [pytest.mark.any_database, pytest.mark.usefixtures("rates_on")]


@pytest.fixture(autouse=True)
def _turns_last_as_long_as_a_test_holds_them(monkeypatch):
    monkeypatch.setattr("app.core.throttling.concurrency.LONGEST_HOLD_SECONDS", 600)


@contextmanager
def slow_statistics(monkeypatch, player, times):
    """Gives the requests that have begun, and those that have been sent."""
    begun, may_end = [], threading.Event()

    def wait(*arguments):
        begun.append(1)
        may_end.wait(120)
        return statistics(*arguments)

    monkeypatch.setattr("app.play.games.routes.statistics", wait)
    with ThreadPoolExecutor(times) as pool:
        try:
            yield begun, [pool.submit(player.send, "GET", "/me/statistics") for _ in range(times)]
        finally:
            may_end.set()


def test_a_callers_requests_wait_for_each_other_and_nobody_elses_do(me, new_player, monkeypatch):
    other, mine = new_player(), me.deal()
    with slow_statistics(monkeypatch, me, 12) as (begun, sent):
        eventually(lambda: len(begun) == AT_A_TIME)
        assert other.get(f"/games/{other.play(other.deal(), 'deal')['id']}")["moves"] == 1
        assert me.play(mine, "deal")["moves"] == 1
        assert len(begun) == AT_A_TIME
    assert [each.result().status_code for each in sent] == [200] * 12


def test_a_line_has_a_limit(me, monkeypatch):
    me.deal()
    monkeypatch.setattr("app.core.throttling.concurrency.MOST_WAITING", 3)
    with slow_statistics(monkeypatch, me, AT_A_TIME + 5) as (_, sent):
        eventually(lambda: sum(each.done() for each in sent) == 2)
    assert sorted(each.result().status_code for each in sent) == [200] * (AT_A_TIME + 3) + [429] * 2


def test_bodies_on_their_way_have_a_limit_and_one_more_is_refused_unread(site, me, new_player, monkeypatch):
    me.deal()
    monkeypatch.setattr("app.core.throttling.concurrency.MOST_WAITING_BYTES", 9000)
    head = f"POST /api/v1/games HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {me.token}\r\nContent-Length: 9000\r\n\r\n"
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_connection(("127.0.0.1", site.port))) for _ in range(2)]
        for each in sockets:
            each.sendall(head.encode())
        (answered,) = select.select(sockets, [], [], 60)[0]
        assert answered.recv(12) == b"HTTP/1.1 429"
        assert me.deal(seed="small")["status"] == "playing"
        assert new_player().send("POST", "/games", {"seed": "x" * 8900}).status_code == 422
    eventually(lambda: me.send("POST", "/games", {"seed": "x" * 8900}).status_code == 422)


def test_a_line_moves_on_past_requests_that_take_long(me, monkeypatch):
    me.deal()
    monkeypatch.setattr("app.core.throttling.concurrency.LONGEST_HOLD_SECONDS", 0.1)
    with slow_statistics(monkeypatch, me, AT_A_TIME + 1) as (begun, _):
        eventually(lambda: len(begun) == AT_A_TIME + 1)


def test_a_request_that_holds_the_event_loop_is_followed_by_as_long_a_pause():
    async def gap():
        slots = Slots(1, always_pause=True)
        slot, worked_enough = await slots.acquire("me"), time.thread_time() + 0.1
        while time.thread_time() < worked_enough:
            continue
        ended = time.monotonic()
        slot.release()
        await slots.acquire("me")
        return time.monotonic() - ended

    assert run(gap(), uvloop.run) > 0.09


@pytest.mark.parametrize("is_admitted", [False, True])
def test_a_request_that_is_cancelled_while_it_waits_keeps_no_slot(is_admitted):
    async def cancel_one():
        slots = Slots(1)
        first = await slots.acquire("me")
        second, third = (asyncio.create_task(slots.acquire("me")) for _ in range(2))
        await asyncio.sleep(0)
        hand_on = slots.hand_on

        def hand_on_and_cancel(queue):
            slots.hand_on = hand_on
            hand_on(queue)
            second.cancel()

        if is_admitted:
            slots.hand_on = hand_on_and_cancel
        else:
            second.cancel()
        first.release()
        await asyncio.wait_for(third, 60)
        return second.cancelled()

    assert run(cancel_one())


def test_open_streams_and_unfinished_bodies_hold_no_slot(site, nobody):
    with ExitStack() as held:
        for _ in range(AT_A_TIME + 1):
            held.enter_context(Visitor(site).watching(site.daily())).until("leaderboard")
            slow = held.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            slow.sendall(b"POST /api/v1/players HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
        assert nobody.register()


def test_a_body_of_unknown_length_still_has_its_limit(nobody):
    assert nobody.code("POST", "/players", content=iter([b" " * (MAX_BODY_BYTES + 1)])) == "too_large"


def test_what_will_be_refused_never_queues_for_the_writer(site, me, new_player, monkeypatch):
    revoked = Visitor(site, (token := me.post("/me/tokens", {"name": "old"}, 201))["token"])
    path = f"/games/{revoked.deal()['id']}/deal-stock"
    me.call("DELETE", f"/me/tokens/{token['id']}", status=204)
    assert revoked.code("POST", path) == "unauthenticated"
    for rate in (Rate.ACTIONS, Rate.CHANGES):
        monkeypatch.setattr(rate, "most", 0)
    # A write would wait for this, and end as `unavailable`.
    with site.database(writing=True):
        codes = [each.code("POST", path) for each in (Visitor(site, "made up"), revoked, me)]
        assert codes == ["unauthenticated", "unauthenticated", "rate_limited"]
        assert me.code("PATCH", "/me", {"name": "Another"}) == "rate_limited"


def test_a_players_winnable_deals_take_one_place_in_the_solvers_queue(site, me, monkeypatch):
    site.wait_for_solver()
    engine, under_way, most = site.app.state.services.engine, set(), []
    prove_deal = engine.prove_deal

    async def counted(*arguments, **options):
        under_way.add(asyncio.current_task())
        most.append(len(under_way))
        try:
            return await prove_deal(*arguments, **options)
        finally:
            under_way.remove(asyncio.current_task())

    monkeypatch.setattr(engine, "prove_deal", counted)
    monkeypatch.setattr("app.play.games.routes._PROOF_WAIT_SECONDS", 60)
    assert len({game["seed"] for game in side_by_side(lambda: me.deal(suits=1, winnable=True), 20)}) == 20
    assert most == [1] * 20


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({f"x{number}": 0 for number in range(30_000)} | {"suits": 3}, "suits"),
        ({"rules": {f"x{number}": 0 for number in range(30_000)}}, "rules.x0"),
        ({**EASY, "actions": [0] * 10_000}, "actions.0"),
        ({"layout": {"columns": [[0] * 100] * 100, "stock": []}}, "layout.columns.0.0"),
    ],
)
def test_a_body_with_thousands_of_faults_is_refused_for_its_first_few(me, body, named):
    assert named in me.refusal("POST", "/games", body)["detail"]
    with pytest.raises(ValidationError) as caught:
        NewGame.model_validate(body)
    assert caught.value.error_count() < 50


def test_a_query_has_a_limit(nobody):
    few, many = ("&".join(["a=1"] * count) for count in (MAX_PARAMETERS, MAX_PARAMETERS + 1))
    assert [nobody.fetch("GET", f"/healthz?{query}").status_code for query in (few, many)] == [200, 422]
