"""A stored game, and what follows from it and the clock."""

from typing import Final, Literal, NamedTuple

from app.core.clock import DAY, HOUR, MINUTE, Millis
from spider_daily.rules.history import State
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode

Outcome = Literal["won", "resigned", "expired"]
Origin = Literal["dealt", "restarted", "record", "branched", "offline"]
ContestKind = Literal["daily", "challenge", "round"]
RESIGN: Final = "resign"
LONGEST_COUNTED_PAUSE = 2 * MINUTE
# No contest lasts this long, and a result's sort key has room for little more. Only a wrong clock reaches it.
_LONGEST_RANKED_TIME = 12 * DAY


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
    contest_is_final: bool | None

    @property
    def ranked(self) -> bool:
        return self.entrant_id is not None

    @property
    def in_race(self) -> bool:
        """Whether others watch this game as it goes. A daily has no race."""
        return self.ranked and self.contest_kind != "daily"

    @property
    def version(self) -> int:
        return self.state.moves + (self.outcome == "resigned")

    @property
    def deadline(self) -> Millis | None:
        return self.final_at if self.ranked else None

    @property
    def secret(self) -> bool:
        return self.contest_id is not None and not self.contest_is_final

    def outcome_at(self, now: Millis) -> Outcome | None:
        """A game is over at its deadline, whether or not that has been written down yet."""
        overdue = self.deadline is not None and (self.contest_is_final or now >= self.deadline)
        return self.outcome or ("expired" if overdue else None)

    def acting_at(self, now: Millis) -> "Game":
        return self._replace(acted_at=now, elapsed_ms=self.elapsed_if_acting_at(now))

    def elapsed_if_acting_at(self, now: Millis) -> int:
        """The pauses between actions are added up, so a clock that is set back takes no time away."""
        if self.deadline is None:
            return self.elapsed_ms + min(max(0, now - self.acted_at), LONGEST_COUNTED_PAUSE)
        end = min(now, self.deadline)
        if self.acted_at < self.started_at - HOUR and self.started_at <= now:
            # The clock was far behind at the last action and has been put right, so this was no real pause.
            return max(self.elapsed_ms, end - self.started_at)
        return min(self.elapsed_ms + max(0, end - self.acted_at), _LONGEST_RANKED_TIME)


class ContestTerms(NamedTuple):
    """What a game carries of its contest."""

    contest_id: str
    contest_kind: ContestKind
    entrant_id: str | None
    final_at: Millis
    par: int
    day: str | None
    card_points: int
    contest_is_final: bool
