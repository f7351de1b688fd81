"""A real server whose system clock is set forward and back."""

import time
from datetime import datetime

import pytest

from app.core.clock import DAY, HOUR, MINUTE, SECOND, SteadyClock
from app.core.errors import RateLimited
from app.core.throttling.rates import Rate, RateLimiter
from tests.support.servers import ServerProcess, command_after, eventually
from tests.support.sites import run_command
from tests.support.visitors import Visitor


class SystemClock:
    """Servers started with its `command` see the real time, moved by as much as it is set to."""

    def __init__(self, folder):
        self._file = folder / "offset"
        self.set_to(0)
        self.command = command_after(
            "import pathlib, time",
            f"real, offset = time.time_ns, pathlib.Path({str(self._file)!r})",
            "time.time_ns = lambda: real() + 1_000_000 * int(offset.read_text())",
        )

    def set_to(self, offset_ms):
        (draft := self._file.with_suffix(".new")).write_text(str(int(offset_ms)))
        draft.replace(self._file)


def new_challenge(host):
    return eventually(
        lambda: (
            (made := host.send("POST", "/contests", {"suits": 1, "duration_s": 3600})).is_success
            and made.json()
        )
    )


def assert_final(server, challenge):
    newcomer = Visitor(server).register()
    assert newcomer.get(f"/contests/{challenge['id']}")["state"] == "final"
    assert newcomer.enter(challenge["id"])["ranked"] is False


@pytest.mark.slow
def test_final_stays_final_when_the_clock_is_set_back_also_after_a_kill(tmp_path, database_url):
    clock = SystemClock(tmp_path)
    with ServerProcess(tmp_path, database_url, command=clock.command) as server:
        me = Visitor(server).register()
        challenge = new_challenge(me)
        clock.set_to(SECOND * (datetime.fromisoformat(challenge["final_at"]).timestamp() - time.time() - 3))
        eventually(lambda: me.get(f"/contests/{challenge['id']}")["solution"])
        server.kill()
        clock.set_to(HOUR - 2 * MINUTE)
        assert_final(server.start(), challenge)
        clock.set_to(0)
        assert_final(server, challenge)
        assert "the system clock is behind" in server.log.read_text()

        server.stop()
        assert "ahead of the system clock" in run_command(database_url, "reset-clock").output
        assert Visitor(server.start()).get(f"/contests/{challenge['id']}")["state"] == "open"


@pytest.mark.slow
def test_a_round_that_is_closed_early_stays_final(tmp_path):
    clock = SystemClock(tmp_path)
    with ServerProcess(tmp_path, command=clock.command) as server:
        me = Visitor(server).register()
        cup = me.post("/tournaments", {"name": "Cup", "rounds": [{"suits": 1, "duration_s": 3600}]}, 201)
        (first,) = cup["rounds"]
        eventually(lambda: me.send("GET", f"/contests/{first['contest']}").is_success)
        clock.set_to(10 * MINUTE)
        assert me.send("POST", f"/tournaments/{cup['id']}/close").is_success
        server.kill()
        clock.set_to(MINUTE)
        assert_final(server.start(), {"id": first["contest"]})


@pytest.mark.slow
def test_a_ranked_game_keeps_its_time_and_another_server_follows_the_one_ahead(tmp_path):
    clock = SystemClock(tmp_path)
    with ServerProcess(tmp_path, command=clock.command) as server, ServerProcess(tmp_path) as other:
        me = Visitor(server).register()
        challenge = new_challenge(me)
        began = time.monotonic()
        game = me.enter(challenge["id"])
        clock.set_to(-MINUTE)
        time.sleep(0.5)
        assert 490 < me.play(game, "deal", "resign")["elapsed_ms"] <= SECOND * (time.monotonic() - began) + 1

        clock.set_to(2 * HOUR)
        eventually(lambda: Visitor(other).get(f"/contests/{challenge['id']}")["state"] == "final")


def test_a_steady_clock_goes_on_after_a_step_back_and_meets_the_system_clock_again(monkeypatch):
    now = {"system": DAY, "ticks": 0}
    with monkeypatch.context() as patch:
        patch.setattr("app.core.clock.system_clock", lambda: now["system"])
        patch.setattr("app.core.clock.time", type("Time", (), {"monotonic": lambda: now["ticks"] / SECOND}))
        clock = SteadyClock()

        def after(passed, step=0):
            now.update(system=now["system"] + passed + step, ticks=now["ticks"] + passed)
            return clock() - DAY

        assert [after(0), after(1000, step=-MINUTE), after(1000)] == [0, 999, 1998]
        assert (after(DAY), clock.ahead) == (DAY + 2000 - MINUTE, 0)


def test_a_rates_wait_ends_on_time_whatever_the_system_clock_says(monkeypatch):
    ticks, rates = [0], RateLimiter(enabled=True)
    monkeypatch.setattr("app.core.throttling.rates.time", type("Time", (), {"monotonic": lambda: ticks[0]}))
    rates.spend(Rate.NEW_GAMES, "me", Rate.NEW_GAMES.most)
    ticks[0] = 45
    with pytest.raises(RateLimited) as caught:
        rates.spend(Rate.NEW_GAMES, "me")
    assert caught.value.retry_after == 15
    ticks[0] = 60
    rates.spend(Rate.NEW_GAMES, "me", Rate.NEW_GAMES.most)
