"""A channel reads what is watched once for each change, however many watch it, and wakes its watchers."""

import asyncio
from contextlib import suppress
from typing import NamedTuple, Protocol

import structlog
from fastapi.sse import format_sse_event
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection

from app.competition.contests.model import Contest
from app.core.clock import SECOND, Millis
from app.core.errors import Problem, Unavailable
from app.core.services import Services
from app.play.games.expiry import wait_for_results
from app.play.games.finality import store_finality

ADMITTED_FOR = 5 * SECOND
"""A watcher's right to watch is checked again after so long."""
# A race's watchers often share one wireless network, so the more they have been sent, the longer the next event waits.
_BYTES_A_SECOND = 400_000
_MERGE_SECONDS = 0.25
_LONGEST_MERGE_SECONDS = 5
_HEARTBEAT_SECONDS = 15
_RECONNECT_MS = 2000
# Waking a thousand watchers at once would hold up every move for as long as they all take.
_WOKEN_AT_A_TIME = 4
_PAUSE_BETWEEN_WAKINGS = 0.002
log = structlog.get_logger()


class Reading(NamedTuple):
    answers: dict[str, BaseModel]
    """By the event's name."""
    contests: list[Contest]
    """Those that the answers depend on."""


class Subject(Protocol):
    """What is watched. Equal ones share a channel."""

    @property
    def id(self) -> str: ...

    def games(self) -> ColumnElement[bool]: ...

    def read(self, connection: Connection, now: Millis) -> Reading: ...


def changed_events(events: dict[str, bytes], sent: dict[str, bytes]) -> bytes:
    return b"".join(event for name, event in events.items() if sent.get(name) != event)


class Channel:
    def __init__(self, services: Services, subject: Subject) -> None:
        self.events: dict[str, bytes] = {}
        self.topics = {subject.id}
        self.watchers: set[asyncio.Event] = set()
        self.changed = asyncio.Event()
        self._services, self._subject = services, subject
        self._is_race, self._woken_at = False, services.clock()
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            was_published = self.changed.is_set()
            self.changed.clear()
            before, quiet_seconds = self.events, await self._refresh()
            # Most moves of a race change nothing that is shown. Watchers are then woken only now and then,
            # so that their streams stay open and their right to watch is checked.
            is_recent = abs(self._services.clock() - self._woken_at) < ADMITTED_FOR
            if self.events != before or not (was_published and is_recent):
                await self._wake_watchers()
            pause = max(_MERGE_SECONDS, min(self._seconds_to_send(before), quiet_seconds))
            await asyncio.sleep(pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), quiet_seconds - pause)

    async def _wake_watchers(self) -> None:
        self._woken_at = self._services.clock()
        for number, watcher in enumerate(list(self.watchers), 1):
            watcher.set()
            if number % _WOKEN_AT_A_TIME == 0:
                await asyncio.sleep(_PAUSE_BETWEEN_WAKINGS)

    def _seconds_to_send(self, before: dict[str, bytes]) -> float:
        """What the news takes at a race's rate of bytes. A daily's watchers are scattered, and need not wait."""
        if not self._is_race:
            return 0
        sent = len(changed_events(self.events, before)) * len(self.watchers)
        return min(sent / _BYTES_A_SECOND, _LONGEST_MERGE_SECONDS)

    async def _refresh(self) -> float:
        """Returns the seconds until it is due again, whether or not a change is published."""
        try:
            now = self._services.clock()
            # On a full disk, watchers still get what has been stored.
            with suppress(Unavailable):
                now = await store_finality(self._services)
                await wait_for_results(self._services, self._subject.games(), now)
            contests, self.events = await self._services.db.read(
                lambda connection: self._read(connection, now)
            )
        except Problem:
            # An outage, or a daily that opened too early and has been taken back.
            return 1
        except Exception:
            log.exception("live leaderboard not read")
            return _HEARTBEAT_SECONDS
        self.topics = {self._subject.id, *(contest.id for contest in contests)}
        self._is_race = any(contest.has_race for contest in contests)
        moments = (moment for each in contests for moment in (each.opens_at, each.closes_at, each.final_at))
        coming = [(moment - now) / SECOND for moment in moments if moment > now]
        return min([_HEARTBEAT_SECONDS, *coming])

    def _read(self, connection: Connection, now: Millis) -> tuple[list[Contest], dict[str, bytes]]:
        answers, contests = self._subject.read(connection, now)
        return contests, {
            name: format_sse_event(event=name, data_str=answer.model_dump_json(), retry=_RECONNECT_MS)
            for name, answer in answers.items()
        }
