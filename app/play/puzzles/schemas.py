import datetime as dt
from typing import Annotated

from pydantic import AfterValidator, Field

from app.core import reasons
from app.core.http.schemas import Answer, Body, Day, Parameters
from app.play.coach.schemas import StepView
from app.play.games.schemas import Actions
from app.play.games.views import ColumnView, RuleFlags
from spider_daily.puzzles import Goal
from spider_daily.rules.errors import Malformed
from spider_daily.rules.modes import SuitCount, VariantId
from spider_engine.expert.coaching.principles import PRINCIPLES

LONGEST_TRY = 100


def _principle(given: str) -> str:
    if given not in PRINCIPLES:
        raise Malformed(reasons.NOT_A_THEME(choices=list(PRINCIPLES)))
    return given


class PuzzleParameters(Parameters):
    solution: bool = False
    """`true` adds the `steps` of the solution."""


class DailyParameters(PuzzleParameters):
    date: Day | None = None


class ThemeParameters(Parameters):
    theme: Annotated[str, AfterValidator(_principle)] | None = Field(default=None, examples=["complete_runs"])
    """The id of a principle."""


class PuzzleGoal(Answer):
    kind: Goal
    moves: int
    """The fewest that reach it."""


class PuzzleView(Answer):
    id: str
    variant: VariantId
    suits: SuitCount
    flags: RuleFlags
    columns: list[ColumnView]
    """A face-down card stays down: nothing goes on it, and its column is not empty."""
    goal: PuzzleGoal
    themes: list[str]
    """Ids of principles: that of its goal, and then any that the way there shows."""
    idea: str | None
    """The title of the last of them."""
    rating: int
    steps: list[StepView] | None = None
    """A solution, in the coach's words. Null unless it was asked for."""


class MistakeLink(Answer):
    game: str
    after: int


class Pack(Answer):
    """All that a device needs to go on without the server."""

    owner: str | None
    """The id of the player whom it was chosen for."""
    rating: int
    day: dt.date
    day_left_ms: int
    """Until the next daily puzzle opens."""
    daily: PuzzleView
    daily_solved: bool
    streak: int
    puzzles: list[PuzzleView]
    """Up to twenty that the player has not tried."""
    mistakes: list[MistakeLink]
    """Decisions of the player's own games that are due for another try."""


class Line(Body):
    actions: Actions = Field(max_length=LONGEST_TRY, examples=[["3>7:2", "1>3:1"]])
    """Empty, to give up."""


class Attempt(Line):
    nudged: bool = False
    """The player was shown a card to move. A first try with a nudge is rated as a miss."""
    day: Day | None = None
    """For a daily puzzle that was solved on its day and is sent later."""
    offline_owner: str | None = Field(default=None, pattern="^[a-z0-9]{1,32}$")
    """The id of the player who made an attempt that is sent later. Anyone else who sends it gets `other_player`."""


class AttemptResult(Answer):
    solved: bool
    solution: list[str]
    steps: list[StepView]
    """One for each move of `solution`."""
    rating: int
    """The player's."""
    first_try_solved: bool
    """Without a nudge."""
    rating_change: int
    """What the player's first try at this puzzle did to it."""
    streak: int
    """Of daily puzzles."""


class MistakeView(Answer):
    """The table of a costly decision, as its player saw it."""

    variant: VariantId
    suits: SuitCount
    flags: RuleFlags
    columns: list[ColumnView]
    stock_rows: int
    completed: list[str]
    secret: bool
    """The game's contest is not final, so the game cannot be branched yet."""
    cost: str = Field(examples=["12 points"])
    """Of the line that was played, in words."""
    steps: list[StepView]
    """The report's better line."""


class Verdict(Answer):
    passed: bool
    """The expert values the line about as highly as its own."""
    lost: float
    """The chance of winning that it gives away."""
    moves_lost: int
    reason: str
    """How it compares with the expert's line, and with the one that was played in the game."""
