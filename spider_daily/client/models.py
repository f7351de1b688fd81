"""The API's answers. Fields that a later server adds are kept, so an old client goes on working."""

from datetime import date, datetime
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, with_config
from typing_extensions import TypedDict


class _Model(BaseModel):
    # Built when first used, which keeps the import quick.
    model_config = ConfigDict(extra="allow", frozen=True, defer_build=True)


class Player(_Model):
    id: str
    name: str
    kind: str


class Column(_Model):
    hidden: int
    cards: list[str]


class Move(_Model):
    source: int = Field(alias="from")
    target: int = Field(alias="to")
    count: int

    def __str__(self) -> str:
        return f"{self.source}>{self.target}:{self.count}"


class Rules(_Model):
    """The rule options. A server that sends none plays by these."""

    undo: bool = True
    deal_on_empty: bool = False


class Game(_Model):
    id: str
    variant: str
    suits: int
    rules: Rules = Field(default_factory=Rules)
    status: str
    version: int
    columns: list[Column]
    stock_rows: int
    completed: list[str]
    moves: int
    score: int
    elapsed_ms: int
    can_deal: bool
    can_undo: bool
    can_redo: bool
    legal_moves: list[Move]
    seed: str | None
    contest: str | None
    ranked: bool

    @property
    def finished(self) -> bool:
        return self.status not in ("playing", "stuck")


class Problem(_Model):
    code: str
    detail: str


class Batch(_Model):
    game: Game
    played: int
    """How many of the actions were played."""
    refusal: Problem | None
    """Why the next one was not."""


# Dictionaries, since programs read them so before they were typed.
@with_config(extra="allow")
class OwnGame(TypedDict):
    game: str
    status: str
    runs: int
    moves: int


@with_config(extra="allow")
class HouseResult(TypedDict):
    level: int
    name: str
    won: bool
    runs: int
    hidden: int
    moves: int


class Goal(_Model):
    """A medal is for doing at least as well: by runs, then face-down cards, then moves."""

    medal: str
    level: int | None
    """The house player whose result it is, unless the least goal stands in."""
    won: bool
    runs: int
    hidden: int
    moves: int | None


class EarnedMedal(_Model):
    contest: str
    day: date
    medal: str


class Badge(_Model):
    metal: str
    total: int


class MonthOfMedals(_Model):
    month: str
    medals: list[EarnedMedal]
    total: int
    """Bronze counts as one, silver as two and gold as three."""
    badge: str | None
    badges: list[Badge]


class RematchOffer(_Model):
    id: str
    host: Player | None


class Contest(_Model):
    id: str
    kind: str
    variant: str
    suits: int
    rules: Rules = Field(default_factory=Rules)
    state: str
    opens_at: datetime
    closes_at: datetime
    final_at: datetime
    commitment: str
    par: int
    seed: str | None
    solution: list[str] | None
    house: list[HouseResult] = Field(default_factory=list)
    entry: OwnGame | None = None
    """Your ranked game, if you have begun it."""
    goals: list[Goal] = Field(default_factory=list)
    """A daily's bronze, silver and gold."""
    medal: str | None = None
    """The best that your result has earned."""
    open_rematch: RematchOffer | None = None


class Entry(_Model):
    rank: int
    player: Player
    game: str
    points: int = 0
    won: bool
    runs: int
    hidden: int
    moves: int
    undos: int
    elapsed_ms: int
    score: int
    luck: float | None = None


class Layout(_Model):
    columns: list[list[str]]
    stock: list[str]


class Record(_Model):
    variant: str
    suits: int
    rules: Rules = Field(default_factory=Rules)
    layout: Layout
    actions: list[str]


class Step(_Model):
    action: str
    purpose: str
    text: str


class Hint(_Model):
    action: str | None
    reason: str
    chance: float | None
    chance_word: str | None = None
    """To show in place of `chance`, where the figure cannot be trusted."""
    line: list[str]
    """`action` and those that follow it, up to the next new card."""
    steps: list[Step] = []
    """What each action of `line` is for."""
    principle: str | None = None
    ideas: int


class Decision(_Model):
    after: int
    chance: float
    lost: float
    moves_lost: int = 0
    better: list[str] | None
    steps: list[Step] = []
    """What each action of `better` is for."""
    key_move: int | None = None
    """The index in `better` of the move that makes the difference."""
    principle: str | None = None
    reason: str


class Report(_Model):
    summary: str | None = None
    advice: str | None = None
    """One thing to do next time."""
    accuracy: float | None
    moves_lost: int = 0
    costliest: list[int] = []
    """Indexes in `decisions`, the worst first."""
    decisions: list[Decision]


class Analysis(_Model):
    verdict: str
    solution: list[str] | None


class Review(_Model):
    last_winnable: int | None
    solution: list[str] | None
    afterwards: str | None
    next_action: str | None


class Frame(_Model):
    action: str | None
    """What led here; None at the opening."""
    columns: list[Column]
    stock_rows: int
    completed: list[str]
    moves: int
    score: int
    elapsed_ms: int


class Leaderboard(_Model):
    total: int
    entries: list[Entry]


class Entrant(_Model):
    player: Player
    status: str
    runs: int
    hidden: int
    moves: int
    elapsed_ms: int | None = None
    """None until the game has its result."""


class Progress(_Model):
    entrants: list[Entrant]


Event = Leaderboard | Progress | Contest
Period = Literal["week", "month", "all"]


class Standing(_Model):
    rank: int
    player: Player
    points: int
    dailies: int
    wins: int


class LeagueSummary(_Model):
    id: str
    name: str
    owner: str
    size: int


class League(LeagueSummary):
    invitation: str
    members: list[Player]


class NewRound(_Model):
    variant: str = "spider"
    suits: int = 4
    opens_at: AwareDatetime | None = None
    """At once if None."""
    duration_s: int


class Round(_Model):
    contest: str
    number: int
    variant: str
    suits: int
    rules: Rules
    state: str
    """`waiting`, `proving`, `open` or `final`."""
    opens_at: datetime
    closes_at: datetime


class Tournament(_Model):
    id: str
    name: str
    state: str
    best_of: int | None
    rounds: list[Round]


class TournamentStanding(_Model):
    rank: int
    player: Player
    points: int
    rounds: list[int | None]
    counted: list[bool]
    wins: int
    elapsed_ms: int


class TournamentStandings(_Model):
    total: int
    entries: list[TournamentStanding]


class PuzzleGoal(_Model):
    kind: str
    moves: int


class Puzzle(_Model):
    id: str
    variant: str
    suits: int
    columns: list[Column]
    goal: PuzzleGoal
    themes: list[str]
    rating: int


class Attempt(_Model):
    solved: bool
    solution: list[str]
    steps: list[Step]
    rating: int
    rating_change: int
    streak: int


class Mistake(_Model):
    variant: str
    suits: int
    columns: list[Column]
    stock_rows: int
    completed: list[str]
    cost: str
    steps: list[Step]


class Verdict(_Model):
    passed: bool
    lost: float
    moves_lost: int
    reason: str
