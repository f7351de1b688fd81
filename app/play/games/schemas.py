from datetime import date, datetime
from typing import Annotated, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from app.core import reasons
from app.core.http.problems import ProblemDetails
from app.core.http.schemas import Answer, Body, ModeBody, PageParameters, Parameters
from app.play.games.counting import CountsAs
from app.play.games.views import GameView, RuleFlags, RulesView, Status, TableView
from spider_daily.rules.errors import Malformed
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.layouts import COLUMNS
from spider_daily.rules.modes import SuitCount, VariantId
from spider_daily.rules.seeds import normalise_seed
from spider_daily.rules.solvitaire import from_solvitaire
from spider_engine.expert.answers import Grade

MAX_BATCH = 500
_LONGEST_MS = 2**53

ColumnIndex = Annotated[int, Field(ge=0, lt=COLUMNS)]
Cards = Annotated[list[Annotated[str, Field(max_length=16)]], Field(max_length=104, fail_fast=True)]
Actions = Annotated[list[Annotated[str, Field(max_length=32)]], Field(fail_fast=True)]


def _seed(given: object) -> str:
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise Malformed(reasons.NOT_A_SEED())
    return normalise_seed(given)


class LayoutBody(Body):
    columns: list[Cards] = Field(max_length=104, fail_fast=True)
    """Ten columns, bottom card first: six cards in the first four, five in the others."""
    stock: Cards
    """Fifty cards, in the order dealt."""


class NewGame(ModeBody):
    """Give at most one of `seed`, `difficulty` and `layout`. `winnable` goes with neither cards nor a seed."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"suits": 1, "winnable": True}, {"variant": "black_widow", "seed": "first-try"}]
        }
    )

    seed: Annotated[str, BeforeValidator(_seed, json_schema_input_type=str | int)] | None = None
    """1 to 128 characters, or `pysol:N` for PySolFC's game N. Random if absent."""
    winnable: bool = False
    """Deal a seed that the solver has won."""
    difficulty: Grade | None = None
    """Deal a winnable seed, graded by how players who see only the face-up cards fare on it."""
    layout: LayoutBody | None = None
    actions: Annotated[Actions, Field(max_length=MAX_ACTIONS)] | None = None
    """Played on `layout` at once."""
    offline_id: str | None = Field(default=None, pattern="^[0-9A-Za-z]{16,64}$")
    """With `seed`, your own random name for a game dealt offline. Sent again, it gives the same game."""
    offline_owner: str | None = Field(default=None, pattern="^[a-z0-9]{1,32}$")
    """With `offline_id`, the id of the player who dealt it. Anyone else who sends it gets `other_player`."""
    offline_age_ms: int | None = Field(default=None, ge=0, le=_LONGEST_MS)
    """With `offline_id`, how long ago it was dealt. Without this it is dated now, and has no time."""

    @model_validator(mode="before")
    @classmethod
    def _in_our_shape(cls, given: object) -> object:
        return from_solvitaire(given) if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _one_source_of_cards(self) -> Self:
        if (self.seed is not None) + bool(self.winnable or self.difficulty) + (self.layout is not None) > 1:
            raise Malformed(reasons.ONLY_ONE_OF(fields=["seed", "winnable", "difficulty", "layout"]))
        if self.actions is not None and self.layout is None:
            raise Malformed(reasons.ACTIONS_WITHOUT_LAYOUT())
        if self.offline_id and self.seed is None:
            raise Malformed(reasons.OFFLINE_WITHOUT_SEED())
        return self


class Versioned(Body):
    version: int | None = Field(default=None, ge=0, examples=[0])
    """The game's version as you last saw it. With it, sending the request twice plays it once."""


class MoveBody(Versioned):
    source: ColumnIndex = Field(alias="from", examples=[3])
    target: ColumnIndex = Field(alias="to", examples=[7])
    count: int | None = Field(default=None, ge=1, le=104, examples=[1])
    """If absent, the most cards that may go there."""


class Timing(Body):
    """What a device measured, for actions of an unranked game that it could not send at once."""

    pauses_ms: list[Annotated[int, Field(ge=0, le=_LONGEST_MS)]] = Field(max_length=MAX_BATCH, fail_fast=True)
    """The time before each action. Leave it empty if that is not known."""
    age_ms: int = Field(ge=0, le=_LONGEST_MS)
    """How long ago the last one was made."""


class Timed(Versioned):
    timing: Timing | None = None


class Batch(Timed):
    actions: Actions = Field(min_length=1, max_length=MAX_BATCH, examples=[["3>7:2", "deal"]])


class BatchView(GameView):
    played: int
    refusal: ProblemDetails | None


class Branch(Body):
    moves: int = Field(default=0, ge=0, le=MAX_ACTIONS)
    """How many of the game's actions to keep. 0 starts the deal again."""


class LateActions(Body):
    version: int = Field(default=0, ge=0, le=MAX_ACTIONS)
    """How many of the game's own actions come before `actions`."""
    actions: Actions = Field(min_length=1, max_length=MAX_ACTIONS + 1, examples=[["3>7:2", "deal"]])
    """A move may lack its count, as `3>7`, and the last may be `resign`."""


class SecondGame(Answer):
    id: str
    """The first game's own, if that has all these actions already."""
    held: bool
    """It cannot be opened until your ranked game in the same contest is over."""


class GamesParameters(PageParameters):
    unfinished: bool = False
    """Only games that can be resumed."""


class ModeAnswer(Answer):
    variant: VariantId
    suits: SuitCount
    rules: RulesView


class ListedGame(GameView):
    counts_as: CountsAs
    held_games: list[str]
    """The ids of second games of this one that wait for a ranked game to end."""


class GamePage(Answer):
    games: list[ListedGame]
    next: str | None


class RecordView(ModeAnswer):
    """Post it to `/games` as it is to rebuild the game."""

    layout: LayoutBody
    actions: list[str]


class ReplayParameters(Parameters):
    start: int = Field(default=0, ge=0, le=MAX_ACTIONS)


class Frame(TableView):
    action: str | None


class Replay(ModeAnswer):
    flags: RuleFlags
    contest: str | None
    player: str | None
    """A name; null for the solver."""
    status: Status
    timed: bool
    """False if the game's time is not known, so that the frames' `elapsed_ms` means nothing."""
    from_record: bool = False
    """Whether the game was opened from a record, and so has a report before it is over."""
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


class Accuracy(Answer):
    game: str
    finished_at: datetime
    accuracy: float


class ModeStatistics(ModeAnswer):
    played: int
    """Finished games whose `counts_as` is `win`, `loss` or `helped`."""
    won: int
    win_rate: float | None
    best_moves: int | None
    """The bests are of wins on deals that the player had not seen before."""
    best_time_ms: int | None
    streak: int
    """Dailies won on consecutive days, up to today or yesterday."""
    best_streak: int
    dailies: list[DailyResult]
    """Finished ranked dailies of the last 366 days, but for struck ones, oldest first."""
    accuracy: list[Accuracy]
    """From the reports on the last 50 counted games that have one, oldest first."""


class Streaks(Answer):
    """Consecutive days, up to today or yesterday, on which any daily was played to its end, or won."""

    played: int
    won: int
    best_played: int
    best_won: int
    played_today: bool
    won_today: bool


class Statistics(Answer):
    streaks: Streaks
    modes: list[ModeStatistics]
    """Games by the ordinary rules."""
    with_options: list[ModeStatistics]
    """Games without undo or with relaxed deals, each choice of rules by itself."""
