"""Event streams, and how many of them one caller may hold.

Watchers are only ever sent the latest of each event, so bursts merge and a slow reader holds nothing up.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT

from app.competition.leaderboards.live_channels import ADMITTED_FOR, Channel, Subject, changed_events
from app.core import reasons
from app.core.clock import SECOND
from app.core.errors import Problem, RateLimited
from app.core.services import Services
from app.play.players.caller import Caller

MAX_STREAMS = 5000
MAX_STREAMS_A_PLAYER = 200
MAX_STREAMS_OF_STRANGERS = 1000
"""At one address."""
MAX_STREAMS_AN_ADDRESS = MAX_STREAMS // 2
# In a crowd, watchers are checked less often than `ADMITTED_FOR` says, so that twenty are checked a second.
_ADMITTED_FOR_EACH_WATCHER = SECOND // 20
EVENTS = {"description": "An event stream", "content": {"text/event-stream": {"schema": {"type": "string"}}}}


class LiveLeaderboards:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._channels: dict[Subject, Channel] = {}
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
                admitted_for = max(ADMITTED_FOR, len(channel.watchers) * _ADMITTED_FOR_EACH_WATCHER)
                if admit and abs(self._services.clock() - admitted_at) >= admitted_for:
                    try:
                        await admit()
                    except Problem:
                        return
                    admitted_at = self._services.clock()
                fresh = changed_events(channel.events, sent)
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
    def _watching(self, key: Subject, holders: Collection[str]) -> Iterator[tuple[Channel, asyncio.Event]]:
        if key not in self._channels:
            self._channels[key] = Channel(self._services, key)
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
