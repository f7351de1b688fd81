"""What the expert answers. Chances run from 0 to 1, and are those of winning without undo."""

from dataclasses import dataclass
from typing import Literal

from spider_daily.messages import Message
from spider_daily.rules.actions import Play
from spider_engine.expert.coaching.comparisons import Comparison
from spider_engine.expert.coaching.steps import Step

Level = Literal[1, 2, 3]
LEVELS: tuple[Level, ...] = (1, 2, 3)
Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")


@dataclass(frozen=True, slots=True)
class Advice:
    play: Play | None
    """None when the game is won, or nothing leads to a new card."""
    line: tuple[Play, ...]
    """`play` and what follows it, until a card is turned or dealt or a run is removed."""
    reason: Message
    chance: float
    ideas: int
    trusted: bool = True
    """Whether `chance` is good enough to be shown as a figure."""
    steps: tuple[Step, ...] = ()
    principle: str | None = None
    """The id of the one that separates `line` from `other_line`."""
    other_line: tuple[Play, ...] = ()
    """A worse line that a player might choose. Empty with no principle."""


@dataclass(frozen=True, slots=True)
class Decision:
    after: int
    """The number of actions before it."""
    until: int
    """The number of actions at its end."""
    chance: float
    """The chance with the best line."""
    reason: Message
    lost: float = 0.0
    """How much of that chance the line that was played gave away, in whole points."""
    moves_lost: int = 0
    """The moves that it is expected to add to a win, with the needless ones."""
    needless: int = 0
    """How many of its moves could have been saved on the way to the same table."""
    comparison: Comparison | None = None
    """With a better line, if there is one worth showing."""
    trusted: bool = True
    """Whether the chance is good enough to be shown as a figure, both before and after the loss."""

    @property
    def better(self) -> tuple[Play, ...] | None:
        return self.comparison.better.plays if self.comparison else None

    @property
    def principle(self) -> str | None:
        return self.comparison.principle if self.comparison else None


@dataclass(frozen=True, slots=True)
class Result:
    runs: int
    hidden: int
    moves: int


@dataclass(frozen=True, slots=True)
class Report:
    """`opening + cards - play - resigned == outcome`."""

    accuracy: float | None
    """From 0 to 100, or None with nothing to judge."""
    decisions: tuple[Decision, ...]
    opening: float
    cards: float
    """What the new cards gave, or took if it is negative."""
    play: float
    """What the decisions gave away."""
    resigned: float
    """The chance that was left when a lost game ended."""
    outcome: float
    """1 for a win and 0 for a loss."""
    undone: int
    """The actions that are no part of the line that stood: undos, and what they took back."""
    by_solver: int
    """The actions that the solver played. No decision holds them, and what they gained is in `cards`."""
    result: Result
    expert: Result | None
    """Its result on the same deal. None unless the player has seen every card, so that it tells of none."""
    opening_trusted: bool

    @property
    def moves_lost(self) -> int:
        return sum(decision.moves_lost for decision in self.decisions)
