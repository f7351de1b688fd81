import re
from datetime import datetime
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from app.competition.contests.schemas import MAX_DURATION_S, OwnEntry
from app.competition.leaderboards.schemas import FormatParameters, KindParameters, Paging
from app.core import reasons
from app.core.http.schemas import Answer, Body, RuleOptions, SuitsBody
from app.play.games.schemas import ModeAnswer
from app.play.players.schemas import Label, PublicPlayer
from spider_daily.rules.errors import Malformed, in_field

MAX_ROUNDS = 20

RoundState = Literal["waiting", "proving", "open", "final"]
_RFC_3339 = re.compile(r"2\d{3}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:\d\d)", re.ASCII)


def _moment(text: object) -> datetime:
    try:
        if isinstance(text, str) and _RFC_3339.fullmatch(text.upper()):
            return datetime.fromisoformat(text.upper())
    except ValueError:
        pass
    raise Malformed(reasons.NOT_A_TIME())


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise Malformed(reasons.NOT_A_ZONE()) from None


Zone = Annotated[str, Field(max_length=64), AfterValidator(_zone)]
Moment = Annotated[datetime, BeforeValidator(_moment)]
Duration = Annotated[int, Field(ge=30, le=MAX_DURATION_S)]


class NewRound(SuitsBody):
    opens_at: Moment | None = None
    """At once if absent, and at most a year ahead."""
    duration_s: Duration


class NewTournament(Body):
    name: Label
    league: str | None = Field(default=None, pattern="^[a-z2-7]{1,32}$")
    """The id of a league that you are in. Only its members can then see the tournament."""
    rules: RuleOptions | None = None
    best_of: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    """How many of a player's best rounds count; all if absent."""
    time_zone: Zone | None = None
    """Such as `Europe/Helsinki`. A round of whole days then keeps its hour when the clocks change."""
    rounds: list[NewRound] = Field(min_length=1, max_length=MAX_ROUNDS)

    @model_validator(mode="after")
    def _enough_rounds(self) -> Self:
        if self.best_of and self.best_of > len(self.rounds):
            raise Malformed(in_field("best_of", reasons.TOO_BIG(count=len(self.rounds))))
        return self


class TournamentChange(Body):
    name: Label


class RoundStart(Body):
    move_later: bool = False
    """The later rounds that have not opened, or that nobody played, move by as much."""


class RoundChange(RoundStart):
    opens_at: Moment | None = None
    """As it was if absent."""
    duration_s: Duration | None = None
    """As it was if absent."""


class Round(ModeAnswer):
    contest: str
    """The id of an ordinary contest, which is `not_found` until it opens."""
    number: int
    state: RoundState
    """`proving`: its time has come, but its deal is not ready. It still gets its full length."""
    opens_at: datetime
    closes_at: datetime
    duration_s: int
    """Its days are those of the tournament's `time_zone`."""
    unplayed: bool
    """It has ended, and nobody entered it."""
    entry: OwnEntry | None
    """Your ranked game."""


class TournamentLeague(Answer):
    id: str
    name: str


class Tournament(Answer):
    id: str
    name: str
    state: Literal["waiting", "open", "final"]
    """`open` while a round is, and `waiting` before or between them."""
    host: PublicPlayer | None
    league: TournamentLeague | None
    best_of: int | None
    time_zone: str | None
    may_change: bool
    """Whether you made it, or own its league."""
    rounds: list[Round]


class Tournaments(Answer):
    next: str | None
    tournaments: list[Tournament]


class TournamentStandingsParameters(KindParameters, Paging, FormatParameters):
    pass


class TournamentStanding(Answer):
    rank: int
    """By points; then by more wins and by less time, in the rounds that count."""
    player: PublicPlayer
    points: int
    rounds: list[int | None]
    """The points of each round, or null without a result."""
    counted: list[bool]
    """Whether each round is among those that `points` sums."""
    wins: int
    elapsed_ms: int
    marked: bool


class TournamentStandings(Answer):
    total: int
    next: str | None
    me: TournamentStanding | None
    entries: list[TournamentStanding]
