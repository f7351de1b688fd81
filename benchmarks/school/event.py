"""The event, from the slips to the reports. Each part returns how long its pupils waited, in seconds."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

from benchmarks.school.connections import Request
from benchmarks.school.pupils import Pupil, Refused, Tally
from benchmarks.school.recording import Recording
from benchmarks.school.teacher import NAME, PASSWORD, Cup

# Of the winning line. The pupils then resign, since 500 perfect wins would all be examined as suspects.
_SHARE_PLAYED = 0.6


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds. Each pupil's moment is drawn evenly from such a stretch."""

    arriving: float = 60
    starting: float = 15
    racing: float = 30
    a_move: float = 3
    finishing: float = 30


class Event:
    def __init__(
        self, port: int, recording: Recording, slips: list[tuple[str, str]], cup: Cup, pace: Pace
    ) -> None:
        self.tally = Tally()
        self._port, self._recording, self._pace = port, recording, pace
        self.pupils = [
            self._pupil(player=player, slip=slip, cup=cup.id, code=cup.code) for player, slip in slips
        ]
        """Those who have not been stopped by a refusal."""
        self._played: dict[Pupil, int] = {}

    async def come_in(self, *, from_home: bool = False) -> list[float]:
        """By slip, and on to the cup by the code on the wall. `from_home` gives each their own address for that."""

        async def arrive(pupil: Pupil) -> None:
            pupil.forwarded_for = (
                str(IPv4Address("198.18.0.0") + self.pupils.index(pupil)) if from_home else None
            )
            await pupil.take("slip")
            await pupil.take("code")
            pupil.forwarded_for = None

        return await self._all(arrive, self._pace.arriving)

    async def let_others_in(self, guests: int) -> None:
        """The teacher signs in by password, and guests come without a slip."""
        as_json = {"content-type": "application/json"}
        signing_in = Request(
            "POST", "/api/v1/session", as_json, json.dumps({"name": NAME, "password": PASSWORD})
        )
        for request in [signing_in, *[Request("POST", "/api/v1/session/guest")] * guests]:
            visitor = self._pupil()
            with suppress(Refused):
                await visitor.send(request)
            visitor.connections.close()

    async def start(self, contest_id: str) -> list[float]:
        """Until a playable board."""
        waits = []
        self._played, self.tally.finished = dict.fromkeys(self.pupils, 0), 0

        async def open_board(pupil: Pupil) -> None:
            pupil.ids["round"] = contest_id
            waits.append(await pupil.open_board())

        await self._all(open_board, self._pace.starting)
        return waits

    async def race(self, line: list[str]) -> tuple[list[float], float]:
        """The moves' waits, and the bytes of events that each pupil gets in a second."""
        waits, began, before = [], time.monotonic(), self.tally.event_bytes

        async def play(pupil: Pupil) -> None:
            for action in line[: int(len(line) * _SHARE_PLAYED) - 1]:
                if (sent := time.monotonic()) > began + self._pace.racing:
                    return
                await pupil.play([action])
                self._played[pupil] += 1
                waits.append(time.monotonic() - sent)
                await asyncio.sleep(self._pace.a_move * random.uniform(0.5, 1.5))

        await self._all(play, self._pace.a_move)
        return waits, (self.tally.event_bytes - before) / (time.monotonic() - began) / len(self.pupils)

    async def finish(self, line: list[str], *, with_reports: bool) -> list[float]:
        """From resigning until the ending has its rank. First each game is brought to a real game's length."""
        for pupil in self.pupils:
            with suppress(Refused):
                await pupil.play(line[self._played[pupil] : int(len(line) * _SHARE_PLAYED)])
        return await self._all(lambda pupil: pupil.finish(with_report=with_reports), self._pace.finishing)

    async def run_out_of_time(self, end_round: Callable[[], None]) -> list[float]:
        """Everyone is still playing when the round ends, so they all ask for their ranks in the same instant."""
        await asyncio.to_thread(end_round)
        return await self._all(lambda pupil: pupil.take("time is up"), 0)

    async def wait_for_reports(self, seconds: float | None) -> list[float]:
        await asyncio.wait([pupil.report for pupil in self.pupils if pupil.report], timeout=seconds)
        return self.tally.report_waits

    async def read_standings(self, cup: Cup, readers: int, within: float) -> list[float]:
        page = next(each for each in self._recording.steps["code"] if each.target.startswith("/tournaments/"))
        for pupil in self.pupils:
            pupil.ids["cup"] = cup.id
        return await self._all(lambda pupil: pupil.send(page), within, readers)

    async def leave(self) -> None:
        for pupil in self.pupils:
            pupil.leave_page()
            pupil.connections.close()
        await asyncio.sleep(1)

    def _pupil(self, **ids: str) -> Pupil:
        return Pupil(self._port, self._recording, self.tally, **ids)

    async def _all(
        self, act: Callable[[Pupil], Awaitable[object]], within: float, most: int | None = None
    ) -> list[float]:
        waits = []

        async def in_turn(pupil: Pupil) -> None:
            await asyncio.sleep(random.uniform(0, within))
            began = time.monotonic()
            try:
                await act(pupil)
                waits.append(time.monotonic() - began)
            except Refused:
                pupil.leave_page()
                self.pupils.remove(pupil)

        await asyncio.gather(*map(in_turn, self.pupils[:most]))
        return waits
