"""What the expert answers. Chances run from 0 to 1, and are those of winning without undo."""

from dataclasses import dataclass
from typing import Literal

import spider_engine.expert.explanations  # noqa: F401 (whoever reads a stored answer needs its phrases declared)
from spider_daily.messages import Message
from spider_daily.rules.actions import Play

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


@dataclass(frozen=True, slots=True)
class Decision:
    after: int
    """The number of actions before it."""
    chance: float
    """The chance with the best line."""
    lost: float
    """How much of that chance the line that was played gave away."""
    better: tuple[Play, ...] | None
    reason: Message
    needless: int = 0
    """How many of its moves could have been saved on the way to the same table."""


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
