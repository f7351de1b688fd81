"""What a lane of the solver's process can ask of the solver, and the memory that it does it with."""

import threading
import time

from app.luck.bets import luck_of
from app.solver import proving
from app.solver.answers import Proof, Review, SearchResult
from app.solver.attempts import SearchMemory
from app.solver.budget import Budget
from app.solver.lanes import Lane
from app.solver.review import review
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.records import Record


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
