"""How much searching is left."""

import time
from collections.abc import Callable

Clock = Callable[[], float]

# A little less than one core manages, so that the count usually ends a search before the clock does.
NODES_PER_SECOND = 1_000_000


class Budget:
    """A number of nodes, so that results repeat, with a time limit on top for slow or busy machines."""

    def __init__(self, seconds: float, clock: Clock = time.monotonic) -> None:
        self.nodes = int(seconds * NODES_PER_SECOND)
        self._clock = clock
        self._started = clock()
        self.seconds = seconds
        self._whole: Budget | None = None

    @property
    def elapsed(self) -> float:
        return self._clock() - self._started

    @property
    def spent(self) -> bool:
        return self.nodes <= 0 or self.elapsed >= self.seconds

    def spend(self, nodes: int) -> None:
        self.nodes -= nodes
        if self._whole:
            self._whole.spend(nodes)

    def part(self, seconds: float) -> "Budget":
        """A smaller count of nodes, paid from this one and under the same time limit."""
        part = Budget(self.seconds - self.elapsed, self._clock)
        part.nodes = min(self.nodes, int(seconds * NODES_PER_SECOND))
        part._whole = self
        return part
