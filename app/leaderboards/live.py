"""Live events. A worker reads a watched contest once per change, however many are watching it.

Watchers are only ever sent the latest of each event, so bursts merge and a slow reader holds nothing up.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

import structlog
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from sqlalchemy import Connection

from app import reasons
from app.clock import SECOND, Millis
from app.contests.model import Contest
from app.contests.service import contest_view, get_contest
from app.errors import RateLimited, Unavailable
from app.games.settling import in_contest, settle
from app.leaderboards.contests import read_leaderboard
from app.leaderboards.progress import progress
from app.leaderboards.schemas import LeaderboardParameters
from app.players.schemas import PlayerKind
from app.services import Services

MAX_STREAMS = 5000
MAX_STREAMS_AN_ADDRESS = 200
_HEARTBEAT_SECONDS = 15
_MERGE_SECONDS = 0.25
_RECONNECT_MS = 2000
# Waking a thousand watchers at once would hold up every move for as long as they all take.
_WOKEN_AT_A_TIME = 8
_PAUSE_BETWEEN_WAKINGS = 0.002
log = structlog.get_logger()


class _Channel:
    def __init__(self, services: Services, contest_id: str, kind: PlayerKind) -> None:
        self.events: dict[str, bytes] = {}
        self.watchers: set[asyncio.Event] = set()
        self.changed = asyncio.Event()
        self._services, self._contest_id, self._kind = services, contest_id, kind
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            self.changed.clear()
            quiet_seconds = await self._refresh()
            for number, watcher in enumerate(list(self.watchers), 1):
                watcher.set()
                if number % _WOKEN_AT_A_TIME == 0:
                    await asyncio.sleep(_PAUSE_BETWEEN_WAKINGS)
            await asyncio.sleep(_MERGE_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), quiet_seconds - _MERGE_SECONDS)

    async def _refresh(self) -> float:
        """Returns the seconds until it is due again, announced or not."""
        try:
            now = self._services.clock()
            await settle(self._services, in_contest(self._contest_id), now)
            contest, self.events = await self._services.db.read(
                lambda connection: self._read(connection, now)
            )
        except Unavailable:
            return 1
        except Exception:
            log.exception("live leaderboard not read")
            return _HEARTBEAT_SECONDS
        coming = [(moment - now) / SECOND for moment in (contest.closes_at, contest.final_at) if moment > now]
        return min([_HEARTBEAT_SECONDS, *coming])

    def _read(self, connection: Connection, now: Millis) -> tuple[Contest, dict[str, bytes]]:
        contest = get_contest(connection, self._contest_id, now)
        answers = {
            "leaderboard": read_leaderboard(
                connection, contest.id, LeaderboardParameters(kind=self._kind), None
            ),
            **({"progress": progress(connection, contest, now)} if contest.has_race else {}),
            "contest": contest_view(connection, contest, None, now),
        }
        return contest, {
            name: format_sse_event(event=name, data_str=answer.model_dump_json(), retry=_RECONNECT_MS)
            for name, answer in answers.items()
        }


class LiveLeaderboards:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._channels: dict[tuple[str, PlayerKind], _Channel] = {}
        self._streams_by_address: Counter[str] = Counter()
        self.open_streams = 0
        self._closed = False

    def notice(self, contest_id: str | None) -> None:
        """A listener for `app.db.announcements`."""
        for (watched, _), channel in self._channels.items():
            if contest_id in (watched, None):
                channel.changed.set()

    def check_room(self, address: str) -> None:
        crowded = self._services.rates.enabled and self._streams_by_address[address] >= MAX_STREAMS_AN_ADDRESS
        if crowded or self.open_streams >= MAX_STREAMS:
            raise RateLimited(reasons.TOO_MANY_STREAMS(), retry_after=15)

    async def stream(self, contest_id: str, kind: PlayerKind, address: str) -> AsyncIterator[bytes]:
        sent: dict[str, bytes] = {}
        with self._watching((contest_id, kind), address) as (channel, woken):
            while not self._closed:
                woken.clear()
                fresh = b"".join(event for name, event in channel.events.items() if sent.get(name) != event)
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
    def _watching(
        self, key: tuple[str, PlayerKind], address: str
    ) -> Iterator[tuple[_Channel, asyncio.Event]]:
        if key not in self._channels:
            self._channels[key] = _Channel(self._services, *key)
        channel, woken = self._channels[key], asyncio.Event()
        channel.watchers.add(woken)
        self._streams_by_address[address] += 1
        self.open_streams += 1
        try:
            yield channel, woken
        finally:
            self.open_streams -= 1
            self._streams_by_address[address] -= 1
            if not self._streams_by_address[address]:
                del self._streams_by_address[address]
            channel.watchers.discard(woken)
            if not channel.watchers:
                self._channels.pop(key).task.cancel()
