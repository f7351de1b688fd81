"""Live events. A worker reads a watched contest once per change, however many are watching it.

Watchers are only ever sent the latest of each event, so bursts merge and a slow reader holds nothing up.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple, Protocol

import structlog
from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection

from app.competition.contests.model import Contest
from app.competition.contests.service import contest_view, stored_contest
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.progress import MOST_SHOWN, progress
from app.competition.leaderboards.schemas import LeaderboardParameters
from app.core import reasons
from app.core.clock import SECOND, Millis
from app.core.errors import Problem, RateLimited, Unavailable
from app.core.services import Services
from app.play.games.expiry import in_contest, wait_for_results
from app.play.games.finality import store_finality
from app.play.players.caller import Caller
from app.play.players.schemas import PlayerKind

MAX_STREAMS = 5000
MAX_STREAMS_A_PLAYER = 200
MAX_STREAMS_OF_STRANGERS = 1000
"""At one address."""
MAX_STREAMS_AN_ADDRESS = MAX_STREAMS // 2
# A race's watchers tend to share one wireless network, so the more they have been sent, the longer the next one waits.
_BYTES_A_SECOND = 400_000
_LONGEST_MERGE_SECONDS = 5
# The board's strip shows eight rivals, and its own player may be among the leaders.
_BRIEF_RACE = 9
_HEARTBEAT_SECONDS = 15
_MERGE_SECONDS = 0.25
_RECONNECT_MS = 2000
# A watcher's right to watch is checked again after so long, or in a crowd so that twenty are checked a second.
_ADMITTED_FOR, _ADMITTED_FOR_EACH_WATCHER = 5 * SECOND, SECOND // 20
# Waking a thousand watchers at once would hold up every move for as long as they all take.
_WOKEN_AT_A_TIME = 4
_PAUSE_BETWEEN_WAKINGS = 0.002
EVENTS = {"description": "An event stream", "content": {"text/event-stream": {"schema": {"type": "string"}}}}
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


class WatchedContest(NamedTuple):
    id: str
    kind: PlayerKind
    brief: bool = False

    def games(self) -> ColumnElement[bool]:
        return in_contest(self.id)

    def read(self, connection: Connection, now: Millis) -> Reading:
        contest = stored_contest(connection, self.id)
        page = (
            LeaderboardParameters(kind=self.kind, limit=1)
            if self.brief
            else LeaderboardParameters(kind=self.kind)
        )
        racers = _BRIEF_RACE if self.brief else MOST_SHOWN
        answers: dict[str, BaseModel] = {
            "leaderboard": read_leaderboard(connection, contest.id, page, None),
            **({"progress": progress(connection, contest, now, racers)} if contest.has_race else {}),
            "contest": contest_view(connection, contest, None, now),
        }
        return Reading(answers, [contest])


def _news(events: dict[str, bytes], sent: dict[str, bytes]) -> bytes:
    return b"".join(event for name, event in events.items() if sent.get(name) != event)


class _Channel:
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
            # Most moves of a race change nothing that is shown. Without news, a waking only keeps streams checked.
            is_recent = abs(self._services.clock() - self._woken_at) < _ADMITTED_FOR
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
        sent = len(_news(self.events, before)) * len(self.watchers)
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


class LiveLeaderboards:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._channels: dict[Subject, _Channel] = {}
        self._streams_by_holder: Counter[str] = Counter()
        self.open_streams = 0
        self._closed = False

    def notice(self, topic: str | None) -> None:
        """A subscriber for `app.core.db.pubsub`."""
        for channel in self._channels.values():
            if topic is None or topic in channel.topics:
                channel.changed.set()

    def check_room(self, allowances: Mapping[str, int]) -> None:
        crowded = any(self._streams_by_holder[holder] >= most for holder, most in allowances.items())
        if (crowded and self._services.rates.enabled) or self.open_streams >= MAX_STREAMS:
            raise RateLimited(reasons.TOO_MANY_STREAMS(), retry_after=15)

    async def stream(
        self, subject: Subject, holders: Collection[str], admit: Callable[[], Awaitable[object]] | None
    ) -> AsyncIterator[bytes]:
        """It ends once `admit` raises, so a watcher who has left a league or been banned hears no more."""
        sent: dict[str, bytes] = {}
        admitted_at = self._services.clock()
        with self._watching(subject, holders) as (channel, woken):
            while not self._closed:
                woken.clear()
                admitted_for = max(_ADMITTED_FOR, len(channel.watchers) * _ADMITTED_FOR_EACH_WATCHER)
                if admit and abs(self._services.clock() - admitted_at) >= admitted_for:
                    try:
                        await admit()
                    except Problem:
                        return
                    admitted_at = self._services.clock()
                fresh = _news(channel.events, sent)
                if sent := channel.events:
                    yield fresh or KEEPALIVE_COMMENT
                await woken.wait()

    def close(self) -> None:
        """End every stream. Clients reconnect, to another server or to this one once it is back."""
        self._closed = True
        for channel in self._channels.values():
            for watcher in channel.watchers:
                watcher.set()

    @contextmanager
    def _watching(self, key: Subject, holders: Collection[str]) -> Iterator[tuple[_Channel, asyncio.Event]]:
        if key not in self._channels:
            self._channels[key] = _Channel(self._services, key)
        channel, woken = self._channels[key], asyncio.Event()
        channel.watchers.add(woken)
        self._streams_by_holder.update(holders)
        self.open_streams += 1
        try:
            yield channel, woken
        finally:
            self.open_streams -= 1
            self._streams_by_holder -= Counter(holders)
            channel.watchers.discard(woken)
            if not channel.watchers:
                self._channels.pop(key).task.cancel()


def event_stream(
    caller: Caller, subject: Subject, admit: Callable[[], Awaitable[object]] | None
) -> StreamingResponse:
    live: LiveLeaderboards = caller.request.app.state.live
    allowances = {caller.address: MAX_STREAMS_AN_ADDRESS}
    if player_id := caller.known_player:
        allowances[player_id] = MAX_STREAMS_A_PLAYER
    else:
        allowances[f"strangers at {caller.address}"] = MAX_STREAMS_OF_STRANGERS
    live.check_room(allowances)
    return StreamingResponse(
        live.stream(subject, list(allowances), admit),
        media_type="text/event-stream",
        # nginx would otherwise hold events back.
        headers={"X-Accel-Buffering": "no"},
    )
