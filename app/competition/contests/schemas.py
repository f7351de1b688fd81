import datetime as dt
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.competition.contests.model import ContestState
from app.core.http.schemas import Answer, Body, Day, ModeBody, Parameters, digit
from app.play.games.model import ContestKind
from app.play.games.schemas import ModeAnswer, ReplayParameters
from app.play.games.views import Status
from app.play.players.schemas import PublicPlayer
from spider_engine.expert.answers import Level

MAX_DURATION_S = 7 * 24 * 3600
MONTH_PATTERN = r"^2[0-9]{3}-(0[1-9]|1[0-2])$"


class DayParameters(Parameters):
    date: Day | None = None
    """Today if absent."""


class MonthParameters(Parameters):
    month: str | None = Field(default=None, pattern=MONTH_PATTERN, examples=["2026-12"])
    """This month if absent."""


class NewChallenge(ModeBody):
    duration_s: int = Field(default=24 * 3600, ge=30, le=MAX_DURATION_S)


class NewEntry(Body):
    only_ranked: bool = False
    """`true`: answer `only_practice` instead of dealing an unranked game."""


class EntryTerms(Answer):
    """What a person should know before entering a contest."""

    closes_in_ms: int
    """By the server's clock. 0 once it has closed."""
    needs_name: bool
    """Friends would see you here under a name that the server made up."""
    today: str | None
    """The id of today's daily of the same variant and suits, unless it is this contest or you have finished it."""


class OwnEntry(Answer):
    game: str
    status: Status
    runs: int
    moves: int
    struck: bool


def is_left_to_play(entry: OwnEntry | None) -> bool:
    """Whether the player's ranked game has not begun, or is under way."""
    return not entry or entry.status in ("playing", "stuck")


class HousePlayer(Answer):
    level: Level
    """1 is a beginner, 2 looks a few moves ahead, and 3 is the strongest."""
    name: str


class HouseResult(HousePlayer):
    won: bool
    runs: int
    hidden: int
    moves: int


class HouseRecord(HousePlayer):
    """Your ranked games against theirs, by runs, then face-down cards, then moves."""

    won: int
    drawn: int
    lost: int


class HouseRecords(Answer):
    house: list[HouseRecord]


Medal = Literal["bronze", "silver", "gold"]


class Goal(Answer):
    """A medal is for doing at least as well: by runs, then face-down cards, then moves."""

    medal: Medal
    level: Level | None
    """The house player whose result this is. Null where that was too poor, and the least goal stands in."""
    won: bool
    runs: int
    hidden: int
    moves: int | None
    """Null if any number will do."""


class EarnedMedal(Answer):
    contest: str
    day: dt.date
    medal: Medal
    """The best of that daily."""


class Badge(Answer):
    metal: Medal
    total: int
    """The medals that it takes in a month."""


class MonthOfMedals(Answer):
    month: str
    medals: list[EarnedMedal]
    total: int
    """Silver comes with bronze and gold with both, so they count as two and three."""
    badge: Medal | None
    """The best that you have earned."""
    badges: list[Badge]


class RematchOffer(Answer):
    id: str
    host: PublicPlayer | None


class ContestReplayParameters(ReplayParameters):
    house: Annotated[Level, BeforeValidator(digit)] | None = None
    """A house player's level, for that game in place of the solver's."""


class RoundOf(Answer):
    id: str
    name: str
    round: int
    """Counted from 1."""


class ContestView(ModeAnswer):
    id: str = Field(examples=["2026-12-25-spider-2"])
    kind: ContestKind
    title: str = Field(examples=["Spider, 2 suits"])
    day: dt.date | None
    state: ContestState
    """`closing`: no new ranked games, but those begun go on."""
    opens_at: dt.datetime
    closes_at: dt.datetime
    final_at: dt.datetime
    commitment: str
    """The SHA-256 of `ID:SEED`, published before anyone plays."""
    par: int
    """The number of actions in the solver's win."""
    seed: str | None
    """Null until final."""
    solution: list[str] | None
    """Null until final."""
    rematch: str | None
    """The id of the challenge that follows this one."""
    open_rematch: RematchOffer | None
    """That challenge, until it ends. After that a rematch can be offered again."""
    host: PublicPlayer | None
    """Who made a challenge."""
    tournament: RoundOf | None
    """For a round."""
    card_points: int
    """For each card turned."""
    house: list[HouseResult]
    """How the server's own players did, weakest first. Empty until they have played."""
    entry: OwnEntry | None
    """Your ranked game, if you sent a token and have one."""
    goals: list[Goal]
    """A daily's bronze, silver and gold. Empty until the house has played."""
    medal: Medal | None
    """The best that your result has earned."""


class Daily(Answer):
    date: dt.date
    contests: list[ContestView]


class Challenges(Answer):
    next: str | None
    contests: list[ContestView]
    rematches: list[str]
    """The ids of those that follow a challenge that you made or played."""


class Archive(Answer):
    month: str
    previous: str | None
    """The nearest earlier month with dailies."""
    next: str | None
    days: list[Daily]
