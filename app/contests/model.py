"""A stored contest. Its state follows from the clock, never from a job having run."""

from datetime import date
from typing import Literal, NamedTuple

from app.clock import Millis
from app.rules.variants import Mode

ContestState = Literal["open", "closing", "final"]


class Contest(NamedTuple):
    """A row of `contests`, field for field."""

    id: str
    mode: str
    day: str | None
    seed: str
    solution: str
    """Actions, with spaces between."""
    opens_at: Millis
    closes_at: Millis
    final_at: Millis
    host_id: str | None = None
    rematch_id: str | None = None

    @property
    def par(self) -> int:
        return len(self.solution.split())

    def state_at(self, now: Millis) -> ContestState:
        if now >= self.final_at:
            return "final"
        return "closing" if now >= self.closes_at else "open"


def daily_id(day: date, mode: Mode) -> str:
    return f"{day.isoformat()}-{mode.slug}"
