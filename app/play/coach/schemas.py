from pydantic import Field

from app.core.http.schemas import Answer, Body, Parameters
from app.play.games.schemas import Actions
from app.play.games.views import LegalMove
from spider_daily.rules.history import MAX_ACTIONS
from spider_engine.expert.coaching.steps import Purpose
from spider_engine.solver.answers import Verdict

LONGEST_SOLVER_LINE = 2000


class ReportParameters(Parameters):
    wait: int = Field(default=6, ge=0, le=25)
    """The seconds to wait for a report that is being made, before `not_ready`. Those waited for are made first."""
    unfinished: bool = False
    """Lets a game that was opened from a record be judged as it stands, as if it ended there."""


class HintParameters(Parameters):
    idea: int = Field(default=0, ge=0, le=1000)
    """0 is the best idea, 1 the next best, and so on, round and round."""


class StepView(Answer):
    action: str
    purpose: Purpose
    """The first of these that is true of the action. More may be added."""
    text: str = Field(examples=["Park the 7♠ in empty column 4. This frees the 9♥."])


class Hint(Answer):
    action: str | None = Field(examples=["3>7:2"])
    """Null when nothing useful is left."""
    move: LegalMove | None = None
    """The same as a body for `/move`, unless the action is `deal`."""
    reason: str = Field(examples=["Completes run 1 of 8, in 3 moves."])
    """The line's aim and its cost, in the language of `Accept-Language`. Columns count from 1 here."""
    chance: float | None = None
    """Of winning from here without undo. Null in a finished game, and while the expert is starting."""
    chance_word: str | None = None
    """To show in place of `chance`, where the figure cannot be trusted."""
    line: list[str] = Field(default_factory=list)
    """The action and those that follow it, until a card is turned or dealt or a run is removed."""
    steps: list[StepView] = Field(default_factory=list)
    """One for each action of `line`."""
    principle: str | None = None
    """The id of the rule of thumb that separates `line` from `other_line`."""
    principle_title: str | None = None
    other_line: list[str] | None = None
    """A worse line that a player might choose here. Null with no principle."""
    ideas: int = 0
    """How many there are to ask for."""


class SolverLine(Body):
    version: int = Field(ge=0, le=MAX_ACTIONS)
    """The game's, before the first of the actions."""
    actions: Actions = Field(min_length=1, max_length=LONGEST_SOLVER_LINE, examples=[["3>7:2", "deal"]])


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


class PlayedView(Answer):
    action: str
    card: str | None
    """The lowest-lying card that it moved. Null for a deal."""
    text: str


class DecisionView(Answer):
    after: int
    """The number of actions before it."""
    until: int | None = None
    """The number of actions at its end."""
    chance: float
    """Of winning from there, with the best line."""
    chance_word: str | None = None
    """To show in place of `chance`, where the figure cannot be trusted."""
    lost: float
    """What the line that was played gave away of that."""
    left_word: str | None = None
    """Likewise for `chance - lost`."""
    moves_lost: int
    """The moves that it is expected to add to a win."""
    needless: int
    """Of those, so many fewer would have led to the very same table."""
    better: list[str] | None
    """From the position after `after` actions, up to the next new card."""
    steps: list[StepView] = Field(default_factory=list)
    """One for each action of `better`."""
    key_move: int | None = None
    """The index in `better` of the move that makes the difference. The line up to it makes the point."""
    played: PlayedView | None = None
    """What was played in its place."""
    principle: str | None = None
    """The id of the rule of thumb that separates `better` from the line that was played."""
    principle_title: str | None = None
    reason: str


class ResultView(Answer):
    runs: int
    hidden: int
    """The cards that were still face down."""
    moves: int


class ReportView(Answer):
    """`opening + cards - play - resigned` is `outcome`. A report from release 1.1.0 has null for what it lacked."""

    summary: str | None = None
    """One sentence on the game."""
    advice: str | None = None
    """One thing to do next time."""
    principle: str | None = None
    """The id of the rule of thumb that `advice` gives."""
    accuracy: float | None
    """0 to 100. Null if there was nothing to judge."""
    opening: float
    """The chance of winning at the deal."""
    opening_word: str | None = None
    """To show in place of `opening`, where the figure cannot be trusted."""
    cards: float
    """What the new cards and the solver's moves added to it, or took if negative."""
    play: float
    """What the decisions gave away."""
    resigned: float
    """The chance that was left when a lost game ended."""
    outcome: float
    """1 for a win, 0 for a loss."""
    moves_lost: int
    """The sum of the decisions'."""
    undone: int
    """The actions that are no part of the line that stood: undos, and what they took back."""
    by_solver: int = 0
    """The actions that the solver played. They are in no decision."""
    result: ResultView | None = None
    expert: ResultView | None = None
    """The expert's on the same deal. Null unless the player has seen every card."""
    costliest: list[int]
    """The indexes in `decisions` of up to three, the worst first."""
    decisions: list[DecisionView]
    """One for each of the player's stretches between new cards, of the line that was not undone."""
