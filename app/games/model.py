"""A stored game, and what follows from it and the clock."""

from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple

from app.clock import MINUTE, Millis
from app.rules.history import State
from app.rules.positions import Position

Outcome = Literal["won", "resigned", "expired"]
RESIGN: Final = "resign"
LONGEST_COUNTED_PAUSE = 2 * MINUTE


class Game(NamedTuple):
    """A row of `games`, field for field, with its position read."""

    serial: int
    id: str
    player_id: str
    mode: str
    seed: str | None
    layout: str
    position: Position
    moves: int
    undos: int
    undo_top: int
    redo_top: int
    last_action: str | None
    outcome: Outcome | None
    started_at: Millis
    acted_at: Millis
    elapsed_ms: int
    assisted: bool
    inherited: bool
    contest_id: str | None
    entrant_id: str | None
    final_at: Millis | None
    par: int | None
    day: str | None

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Game":
        values = list(row[: len(cls._fields)])
        values[_POSITION] = Position.from_text(values[_POSITION])
        return cls._make(values)

    @property
    def ranked(self) -> bool:
        return self.entrant_id is not None

    @property
    def in_race(self) -> bool:
        """Others watch a challenge's ranked games as they go."""
        return self.ranked and self.day is None

    @property
    def version(self) -> int:
        return self.moves + (self.outcome == "resigned")

    @property
    def deadline(self) -> Millis | None:
        return self.final_at if self.ranked else None

    def state(self) -> State:
        return State(self.position, self.moves, self.undos, self.undo_top, self.redo_top)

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


_POSITION = Game._fields.index("position")


class Entry(NamedTuple):
    """What a game carries of its contest."""

    contest_id: str
    entrant_id: str | None
    final_at: Millis
    par: int
    day: str | None
