"""How much searching is left."""

import time
from collections.abc import Callable

Clock = Callable[[], float]

# A little less than one core manages, so that the count usually ends a search before the clock does.
BOARDS_PER_SECOND = 1_000_000


class Budget:
    """A number of boards, so that results repeat, with a time limit on top for slow or busy machines."""

    def __init__(self, seconds: float, clock: Clock = time.monotonic) -> None:
        self.boards = int(seconds * BOARDS_PER_SECOND)
        self._clock = clock
        self._started = clock()
        self._seconds = seconds
        self._whole: Budget | None = None

    @property
    def elapsed(self) -> float:
        return self._clock() - self._started

    @property
    def spent(self) -> bool:
        return self.boards <= 0 or self.elapsed >= self._seconds

    def spend(self, boards: int) -> None:
        self.boards -= boards
        if self._whole:
            self._whole.spend(boards)

    def part(self, seconds: float) -> "Budget":
        """A smaller count of boards, paid from this one and under the same time limit."""
        part = Budget(self._seconds - self.elapsed, self._clock)
        part.boards = min(self.boards, int(seconds * BOARDS_PER_SECOND))
        part._whole = self
        return part
