from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from app.api.schemas import Answer, Body, ModeBody, PageParameters, Parameters
from app.games.views import GameView, LegalMove, Status, TableView
from app.rules.history import MAX_ACTIONS
from app.rules.layouts import COLUMNS
from app.rules.seeds import normalise_seed
from app.rules.variants import SuitCount, VariantId
from app.solver.outcomes import Verdict

ColumnIndex = Annotated[int, Field(ge=0, lt=COLUMNS)]
Cards = Annotated[list[Annotated[str, Field(max_length=16)]], Field(max_length=104)]


def _seed(given: object) -> str:
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise ValueError("must be text or a whole number")
    return normalise_seed(given)


class LayoutBody(Body):
    columns: list[Cards] = Field(max_length=104)
    """Ten columns, bottom card first: six cards in the first four, five in the others."""
    stock: Cards
    """Fifty cards, in the order dealt."""


class NewGame(ModeBody):
    """Give at most one of `seed`, `winnable` and `layout`."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"suits": 1, "winnable": True}, {"variant": "black_widow", "seed": "first-try"}]
        }
    )

    seed: Annotated[str, BeforeValidator(_seed, json_schema_input_type=str | int)] | None = None
    """1 to 128 characters, or `pysol:N` for PySolFC's game N. Random if absent."""
    winnable: bool = False
    """Deal a seed that the solver has won."""
    layout: LayoutBody | None = None
    actions: list[Annotated[str, Field(max_length=32)]] | None = Field(default=None, max_length=MAX_ACTIONS)
    """Played on `layout` at once."""

    @model_validator(mode="after")
    def _one_source_of_cards(self) -> Self:
        if (self.seed is not None) + self.winnable + (self.layout is not None) > 1:
            raise ValueError("give only one of seed, winnable and layout")
        if self.actions is not None and self.layout is None:
            raise ValueError("actions need a layout")
        return self


class Versioned(Body):
    version: int | None = Field(default=None, ge=0, examples=[0])
    """The game's version as you last saw it. With it, sending the request twice plays it once."""


class MoveBody(Versioned):
    source: ColumnIndex = Field(alias="from", examples=[3])
    target: ColumnIndex = Field(alias="to", examples=[7])
    count: int | None = Field(default=None, ge=1, le=104, examples=[1])
    """If absent, the most cards that may go there."""


class Branch(Body):
    moves: int = Field(default=0, ge=0, le=MAX_ACTIONS)
    """How many of the game's actions to keep. 0 starts the deal again."""


class GamesParameters(PageParameters):
    unfinished: bool = False
    """Only games that can be resumed."""


class GamePage(Answer):
    games: list[GameView]
    next: str | None


class RecordView(Answer):
    """Post it to `/games` as it is to rebuild the game."""

    variant: VariantId
    suits: SuitCount
    layout: LayoutBody
    actions: list[str]


class Hint(Answer):
    action: str | None = Field(examples=["3>7:2"])
    """Null when nothing useful is left."""
    move: LegalMove | None = None
    """The same as a body for `/move`, unless the action is `deal`."""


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


class ReplayParameters(Parameters):
    start: int = Field(default=0, ge=0, le=MAX_ACTIONS)


class Frame(TableView):
    action: str | None


class Replay(Answer):
    variant: VariantId
    suits: SuitCount
    contest: str | None
    player: str | None
    """A name; null for the solver."""
    status: Status
    total: int
    """Frames in all: the opening, and one after each action."""
    next: int | None
    """`start` of the next page."""
    frames: list[Frame]


class DailyResult(Answer):
    day: date
    game: str
    won: bool
    moves: int
    par: int


class ModeStatistics(Answer):
    variant: VariantId
    suits: SuitCount
    played: int
    """Games with at least one action, but for assisted ones and those begun from a record."""
    won: int
    win_rate: float | None
    best_moves: int | None
    best_time_ms: int | None
    streak: int
    """Dailies won on consecutive days, up to today or yesterday."""
    best_streak: int
    dailies: list[DailyResult]
    """Finished ranked dailies of the last 366 days, oldest first."""


class Statistics(Answer):
    modes: list[ModeStatistics]
