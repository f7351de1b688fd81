from pydantic import Field

from app.core.http.schemas import Answer, Parameters
from app.play.games.views import LegalMove
from spider_engine.solver.answers import Verdict


class HintParameters(Parameters):
    idea: int = Field(default=0, ge=0, le=1000)
    """0 is the best idea, 1 the next best, and so on, round and round."""


class Hint(Answer):
    action: str | None = Field(examples=["3>7:2"])
    """Null when nothing useful is left."""
    move: LegalMove | None = None
    """The same as a body for `/move`, unless the action is `deal`."""
    reason: str = Field(examples=["Empties column 4 in 3 moves."])
    """Why, in the language of `Accept-Language`. Columns count from 1 here."""
    chance: float | None = None
    """Of winning from here without undo. Null in a finished game, and while the expert is starting."""
    line: list[str] = Field(default_factory=list)
    """The action and those that follow it, until a card is turned or dealt or a run is removed."""
    ideas: int = 0
    """How many there are to ask for."""


class Analysis(Answer):
    verdict: Verdict
    """`unwinnable` is proved; `unknown` means that the search ran out of time."""
    solution: list[str] | None = Field(examples=[["3>7:2", "deal"]])


class ReviewView(Answer):
    last_winnable: int | None
    """The most actions after which the solver still finds a win."""
    solution: list[str] | None
    """The win from there."""
    afterwards: Verdict | None
    """The verdict one action later. Only `unwinnable` says that this action lost the game."""
    next_action: str | None
    """That action."""


class DecisionView(Answer):
    after: int
    """The number of actions before it."""
    chance: float
    """Of winning from there, with the best line."""
    lost: float
    """What the line that was played gave away of that."""
    better: list[str] | None
    """From the position after `after` actions, up to the next new card."""
    reason: str
    needless: int
    """So many fewer moves would have led to the very same table."""


class ReportView(Answer):
    """`opening + cards - play - resigned` is `outcome`."""

    accuracy: float | None
    """0 to 100. Null if there was nothing to judge."""
    opening: float
    """The chance of winning at the deal."""
    cards: float
    """What the new cards added to it, or took if negative."""
    play: float
    """What the decisions gave away."""
    resigned: float
    """The chance that was left when a lost game ended."""
    outcome: float
    """1 for a win, 0 for a loss."""
    undone: int
    """The actions that are no part of the line that stood: undos, and what they took back."""
    decisions: list[DecisionView]
    """One for each stretch between new cards, of the line that was not undone."""
