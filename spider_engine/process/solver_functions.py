"""The solver's and luck's functions that the engine offers. Each lane has its own instance."""

import threading
import time

from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.records import Record
from spider_engine.luck.bets import luck_of
from spider_engine.process.protocol import Lane
from spider_engine.solver import proving
from spider_engine.solver.answers import Proof, Review, SearchResult
from spider_engine.solver.attempts import SearchMemory
from spider_engine.solver.budget import Budget
from spider_engine.solver.review import review


class SolverFunctions:
    def __init__(self, lane: Lane, cancelled: threading.Event) -> None:
        self._cancelled = cancelled
        self._kept = SearchMemory() if lane == "search" else None

    @property
    def _memory(self) -> SearchMemory:
        """Other lanes search seldom, so they give their memory back each time."""
        return self._kept or SearchMemory()

    def analyse(self, mode: Mode, layout: Layout, position: Position, seconds: float) -> SearchResult:
        return proving.analyse(self._memory, mode, layout, position, Budget(seconds, self._clock))

    def prove_deal(self, mode: Mode, secret: bool, shorten_seconds: float) -> Proof:
        return proving.prove_deal(self._memory, mode, secret, shorten_seconds, self._clock)

    def review(self, record: Record, seconds: float) -> Review:
        return review(self._memory, record, Budget(seconds, self._clock))

    def luck(self, record: Record) -> float:
        return luck_of(record)

    def _clock(self) -> float:
        """A search reads the clock between its steps, which is where a cancelled one ends."""
        if self._cancelled.is_set():
            raise InterruptedError
        return time.monotonic()
