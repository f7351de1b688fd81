"""A pupil sends the recorded requests with ids of their own, and keeps each page fresh as its scripts would."""

import asyncio
import gzip
import json
import random
import re
import secrets
import time
from collections import Counter
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from benchmarks.school.connections import Answer, Connections, Request
from benchmarks.school.recording import Recording

# The pauses of static/js/pages/refresh.js, and the delay of static/js/shared/events.js.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _PAUSE_WITH_EVENTS, _PAUSE_FOR_EACH_SECOND = 3, 30, 60, 50
_DELAY_A_WATCHER, _LONGEST_DELAY = 0.1, 60


class Refused(Exception):
    """The pupil cannot go on."""


@dataclass(slots=True)
class Tally:
    """What all the pupils have met."""

    requests: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    received_bytes: int = 0
    event_bytes: int = 0
    finished: int = 0
    """Of the round that is being played."""
    report_waits: list[float] = field(default_factory=list)


class Pupil:
    def __init__(self, port: int, recording: Recording, tally: Tally, **ids: str) -> None:
        self.ids = ids
        self.connections = Connections(port)
        self.forwarded_for: str | None = None
        self.report: asyncio.Task[None] | None = None
        self._recording, self._tally = recording, tally
        self._cached: set[str] = set()
        self._page_tasks: set[asyncio.Task[None]] = set()
        self._streaming, self._standing_changed = False, asyncio.Event()
        self._version = 0

    async def take(self, step: str) -> None:
        await self._replay(self._recording.steps[step])

    async def open_board(self) -> float:
        """Returns the seconds until the cards are there. The race's requests come after that."""
        requests, began = self._recording.steps["board"], time.monotonic()
        dealt = 1 + next(index for index, each in enumerate(requests) if each.target.endswith("/games"))
        await self._replay(requests[:dealt])
        waited = time.monotonic() - began
        await self._replay(requests[dealt:])
        return waited

    async def play(self, actions: list[str]) -> None:
        (request,) = (each for each in self._recording.steps["move"] if each.method == "POST")
        await self.send(replace(request, body=json.dumps(json.loads(request.body) | {"actions": actions})))

    async def finish(self, *, with_report: bool) -> None:
        steps = self._recording.steps["finish"]
        await self._replay(each for each in steps if with_report or "/report" not in each.target)
        self._tally.finished += 1
        self._while_on_page(
            self._follow_standing(next(each for each in steps if each.target.endswith("/summary")))
        )

    def leave_page(self) -> None:
        for task in self._page_tasks:
            task.cancel()
        self._streaming = False

    async def send(self, request: Request, *allowed: int) -> Answer:
        """Counts an answer that is no success, and not `allowed`, as a refusal."""
        is_stream = "/events" in request.target
        answer = await self.connections.send(self._as_own(request), self._hear if is_stream else None)
        self._tally.requests += 1
        self._tally.received_bytes += answer.size
        if not (200 <= answer.status < 400 or answer.status in allowed):
            route = re.sub(r"/static/.*|/[a-z2-7]{16,}|(?<=/go)/.*|\?.*", "", request.target) or "/static"
            self._tally.refusals[f"{answer.status} to {request.method} {route}"] += 1
            raise Refused
        if request.method == "POST" and "/games" in request.target:
            game = json.loads(answer.body)
            self.ids["game"], self._version = game["id"], game["version"]
        return answer

    async def _replay(self, requests: Iterable[Request]) -> None:
        for are_files, group in groupby(
            requests, lambda each: each.target.startswith("/static/") and each.method == "GET"
        ):
            if are_files:
                new = {each.target: each for each in group if each.target not in self._cached}
                self._cached.update(new)
                await asyncio.gather(*map(self.send, new.values()))
            else:
                for request in group:
                    await self._ask(request)

    async def _ask(self, request: Request) -> None:
        if "/events" in request.target:
            self._streaming = True
            self._while_on_page(self.send(request))
        elif "/report" in request.target:
            if not self.report or self.report.done():
                self.report = self._while_on_page(self._wait_for_report(request))
        elif "text/html" in request.headers.get("accept", ""):
            self.leave_page()
            began, answer = time.monotonic(), await self.send(request)
            if answer.status == 200 and b" data-live" in gzip.decompress(answer.body):
                self._while_on_page(self._keep_fresh(request, began))
        else:
            await self.send(request)

    def _as_own(self, request: Request) -> Request:
        if request.target.startswith("/static/"):
            return request

        def own(text: str) -> str:
            for name, its_id in self.ids.items():
                text = text.replace(self._recording.ids[name], its_id)
            return text

        headers = {name: own(value) for name, value in request.headers.items()}
        if self.forwarded_for:
            headers["x-forwarded-for"] = self.forwarded_for
        if "idempotency-key" in headers:
            headers["idempotency-key"] = secrets.token_hex(16)
        body = re.sub(r'"version": ?\d+', f'"version":{self._version}', own(request.body))
        return Request(request.method, own(request.target), headers, body)

    def _while_on_page(self, work: Coroutine[Any, Any, object]) -> "asyncio.Task[None]":
        async def run() -> None:
            with suppress(Refused):
                await work

        self._page_tasks.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._page_tasks.discard)
        # One that is cancelled before it has begun would warn that it was never awaited.
        task.add_done_callback(lambda _: work.close())
        return task

    def _hear(self, events: bytes) -> None:
        self._tally.event_bytes += len(events)
        if b"event: leaderboard" in events:
            self._standing_changed.set()

    async def _keep_fresh(self, page: Request, opened_at: float) -> None:
        read_at, took = opened_at, 0.0
        while True:
            await asyncio.sleep(1)
            now = time.monotonic()
            pause = max(_SHORTEST_PAUSE, (now - opened_at) / 4, took * _PAUSE_FOR_EACH_SECOND)
            if now - read_at > (_PAUSE_WITH_EVENTS if self._streaming else min(pause, _LONGEST_PAUSE)):
                await self.send(page)
                read_at = time.monotonic()
                took = read_at - now

    async def _follow_standing(self, summary: Request) -> None:
        self._standing_changed.clear()
        while True:
            await self._standing_changed.wait()
            await asyncio.sleep(
                random.uniform(0, min(_LONGEST_DELAY, self._tally.finished * _DELAY_A_WATCHER))
            )
            self._standing_changed.clear()
            await self.send(summary)

    async def _wait_for_report(self, request: Request) -> None:
        began = time.monotonic()
        answer = await self.send(request, 503)
        while answer.status == 503:
            await asyncio.sleep(int(answer.headers[b"retry-after"]))
            answer = await self.send(request, 503)
        self._tally.report_waits.append(time.monotonic() - began)
