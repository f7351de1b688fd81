"""A stored contest. It opens and closes by the clock, and is final once that has been stored."""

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
    is_final: bool = False
    scheduled_at: Millis | None = None
    """When a round was meant to open, unless that was at once."""

    @property
    def par(self) -> int:
        return len(self.solution.split())

    @property
    def has_race(self) -> bool:
        """Whether others watch its ranked games as they go. A daily has too many."""
        return self.kind != "daily"

    def state_at(self, now: Millis) -> ContestState:
        if self.is_final:
            return "final"
        return "closing" if now >= self.closes_at else "open"


def daily_id(day: date, mode: Mode) -> str:
    return f"{day.isoformat()}-{mode.slug}"
