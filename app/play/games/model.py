"""A stored game, and what follows from it and the clock."""

from typing import Final, Literal, NamedTuple

from app.core.clock import MINUTE, Millis
from spider_daily.rules.history import State
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode

Outcome = Literal["won", "resigned", "expired"]
Origin = Literal["dealt", "restarted", "record", "branched", "offline"]
ContestKind = Literal["daily", "challenge", "round"]
RESIGN: Final = "resign"
LONGEST_COUNTED_PAUSE = 2 * MINUTE


class Game(NamedTuple):
    serial: int
    id: str
    player_id: str
    mode: Mode
    seed: str | None
    layout: Layout
    state: State
    last_action: str | None
    outcome: Outcome | None
    started_at: Millis
    acted_at: Millis
    elapsed_ms: int
    assisted: bool
    origin: Origin
    contest_id: str | None
    contest_kind: ContestKind | None
    entrant_id: str | None
    final_at: Millis | None
    par: int | None
    day: str | None
    card_points: int | None

    @property
    def ranked(self) -> bool:
        return self.entrant_id is not None

    @property
    def in_race(self) -> bool:
        """But in a daily, others watch ranked games as they go."""
        return self.ranked and self.contest_kind != "daily"

    @property
    def version(self) -> int:
        return self.state.moves + (self.outcome == "resigned")

    @property
    def deadline(self) -> Millis | None:
        return self.final_at if self.ranked else None

    def secret_at(self, now: Millis) -> bool:
        return self.final_at is not None and now < self.final_at

    def outcome_at(self, now: Millis) -> Outcome | None:
        """A game is over at its deadline, whether or not that has been written down yet."""
        overdue = self.deadline is not None and now >= self.deadline
        return self.outcome or ("expired" if overdue else None)

    def elapsed_if_acting_at(self, now: Millis) -> int:
        """Never less than before, though a clock may be set back."""
        if self.deadline is not None:
            return max(self.elapsed_ms, min(now, self.deadline) - self.started_at)
        return self.elapsed_ms + min(max(0, now - self.acted_at), LONGEST_COUNTED_PAUSE)


class ContestTerms(NamedTuple):
    """What a game carries of its contest."""

    contest_id: str
    contest_kind: ContestKind
    entrant_id: str | None
    final_at: Millis
    par: int
    day: str | None
    card_points: int
