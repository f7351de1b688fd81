"""A stored contest. Its state follows from the clock, never from a job having run."""

from datetime import date
from typing import Literal, NamedTuple

from app.core.clock import Millis
from app.play.games.model import ContestKind
from app.play.results.standings import CARD_POINTS
from spider_daily.rules.modes import Mode

ContestState = Literal["open", "closing", "final"]


class Contest(NamedTuple):
    """A row of `contests`, field for field, with its mode read."""

    id: str
    kind: ContestKind
    mode: Mode
    day: str | None
    """A daily's."""
    seed: str
    """Empty in a round that has no deal yet."""
    solution: str
    """Actions, with spaces between."""
    opens_at: Millis
    closes_at: Millis
    final_at: Millis
    host_id: str | None = None
    rematch_id: str | None = None
    card_points: int = CARD_POINTS
    tournament_id: str | None = None
    round_number: int | None = None

    @property
    def par(self) -> int:
        return len(self.solution.split())

    @property
    def has_race(self) -> bool:
        """Whether others watch its ranked games as they go. A daily has too many."""
        return self.kind != "daily"

    def state_at(self, now: Millis) -> ContestState:
        if now >= self.final_at:
            return "final"
        return "closing" if now >= self.closes_at else "open"


def daily_id(day: date, mode: Mode) -> str:
    return f"{day.isoformat()}-{mode.slug}"
