"""A real server whose system clock is set forward and back."""

import time
from datetime import date, timedelta

import pytest

from app.core.clock import DAY, MINUTE, SECOND
from app.core.errors import RateLimited
from app.core.throttling.rates import Rate, RateLimiter
from tests.support.servers import ServerProcess, command_after, eventually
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
def test_a_site_whose_clock_was_a_year_ahead_returns_to_today_by_itself_also_after_a_kill(tmp_path):
    clock = SystemClock(tmp_path)
    with ServerProcess(tmp_path, command=clock.command, SPIDER_DAYS_AHEAD="1") as server:
        me, today = Visitor(server).register(), server.wait_for_dailies()[0]
        challenge, tomorrow = new_challenge(me), f"{date.fromisoformat(today['day']) + timedelta(1)}-spider-1"
        eventually(lambda: server.seed_of(tomorrow))
        clock.set_to(365 * DAY)
        shown = me.get(f"/contests/{tomorrow}")["seed"]
        assert server.wait_for_dailies()[0]["day"] > today["day"]
        server.kill()

        clock.set_to(0)
        assert_final(server.start(), challenge)
        assert server.wait_for_dailies()[0]["day"] == today["day"]
        eventually(lambda: server.seed_of(tomorrow) not in (None, shown))
        assert "the system clock has been set back" in server.log.read_text()


@pytest.mark.slow
def test_a_ranked_game_keeps_all_its_time_when_the_system_clock_is_set_back(tmp_path):
    clock = SystemClock(tmp_path)
    with ServerProcess(tmp_path, command=clock.command) as server:
        me = Visitor(server).register()
        challenge = new_challenge(me)
        began = time.monotonic()
        game, entered = me.enter(challenge["id"]), time.monotonic()
        clock.set_to(-MINUTE)
        eventually(
            lambda: (
                me.get(f"/games/{game['id']}")["elapsed_ms"] > 0 < server.log.read_text().count("set back")
            )
        )
        at_least = SECOND * (time.monotonic() - entered) - 50
        assert (
            at_least
            < me.play(game, "deal", "resign")["elapsed_ms"]
            < SECOND * (time.monotonic() - began) + 50
        )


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
