from typing import Literal, Self

from pydantic import Field, model_validator

from app.competition.contests.schemas import HouseResult
from app.core import reasons
from app.core.http.schemas import Answer, Day, PageParameters, Parameters, SuitsInQuery
from app.play.games.views import Status
from app.play.players.schemas import PlayerKind, PublicPlayer
from app.play.results.standings import Period
from spider_daily.rules.errors import Malformed
from spider_daily.rules.modes import Mode, VariantId, mode_of


class KindParameters(Parameters):
    kind: PlayerKind = "human"


class WatchParameters(KindParameters):
    brief: bool = False
    """`true`: `leaderboard` has only its first entry, and `progress` its first nine. A crowd gets these more often."""


class FormatParameters(Parameters):
    format: Literal["json", "csv"] = "json"
    """`csv` gives every row, whatever page is asked for."""
    separator: Literal["comma", "semicolon"] = "comma"
    """For `csv`. Excel expects `semicolon` where the decimal mark is a comma."""
    language: str | None = Field(default=None, pattern="^[a-zA-Z-]{2,35}$")
    """For `csv`: that of the headings and the file's name, in place of `Accept-Language`."""
    members: bool = False
    """For a league's `csv`: members without a result follow, with no rank. An operator also gets their `list_id`."""


class LeaderboardChoice(KindParameters):
    undo: bool = True
    """`false`: only games without undo, ranked among themselves."""


class Paging(PageParameters):
    around: Literal["me"] | None = None
    """The page with your own entry in its middle; the top page if you have none."""

    @model_validator(mode="after")
    def _one_starting_point(self) -> Self:
        if self.around and self.cursor:
            raise Malformed(reasons.ONLY_ONE_OF(fields=["around", "cursor"]))
        return self


class LeaderboardParameters(LeaderboardChoice, Paging, FormatParameters):
    pass


class PeriodParameters(FormatParameters):
    period: Period = "week"
    """Weeks run from Monday to Sunday."""
    date: Day | None = None
    """Any day in the period; today if absent."""
    variant: VariantId = "spider"
    suits: SuitsInQuery = 4
    undo: bool = True
    """`false`: only the points of games without undo."""

    @property
    def mode(self) -> Mode:
        return mode_of(self.variant, self.suits)


class StandingsParameters(PeriodParameters, KindParameters, Paging):
    pass


class LeaderboardEntry(Answer):
    rank: int
    player: PublicPlayer
    game: str
    won: bool
    runs: int
    hidden: int
    """Face-down cards left in the columns."""
    moves: int
    undos: int
    elapsed_ms: int
    score: int
    points: int
    """What it adds to the standings, in a daily or a tournament's round."""
    luck: float | None
    """Honest play reaches a luck of N in at most one game in N. Null until it is worked out."""
    marked: bool
    """The luck of this player's games is beyond 1 in 10,000. `/fairness` explains."""


class HouseEntry(HouseResult):
    beaten: bool | None
    """Whether your entry has more runs, or else fewer face-down cards, or else fewer moves. Null without one."""


class Leaderboard(Answer):
    total: int
    next: str | None
    me: LeaderboardEntry | None
    entries: list[LeaderboardEntry]
    house: list[HouseEntry]
    """The server's own players, weakest first. They take no rank and are not in `total`."""
    percentile: int | None = None
    """The share of the other entries that yours beats, 0 to 100."""
    share: str | None = None
    """Your result as text that gives no card away."""


class Bin(Answer):
    first: int
    last: int
    wins: int


class Histogram(Answer):
    par: int
    me: int | None
    """The moves of your win."""
    bins: list[Bin]
    """Wins by move count, in bins that cover par. The last also takes any very long wins. Empty until someone wins."""


class Entrant(Answer):
    player: PublicPlayer
    status: Status
    runs: int
    hidden: int
    moves: int
    elapsed_ms: int | None
    """Null until the game has its result."""


class Progress(Answer):
    entrants: list[Entrant]
    """The furthest 100 of the first 1,000 entrants, in the leaderboard's order. Empty for a daily."""
    playing: int
    """How many of those 1,000 have no result yet."""


class Race(Answer):
    leaders: list[LeaderboardEntry]
    """The best two results, of people and bots together."""
    playing: int
    """How many are still playing."""
    winner: PublicPlayer | None
    """Once two have finished and nobody is playing. Until the challenge ends, a latecomer may still do better."""


class Standing(Answer):
    rank: int
    """Players with equal points share a rank, and are listed by more wins, then less time in all."""
    player: PublicPlayer
    points: int
    dailies: int
    wins: int
    marked: bool


class Standings(Answer):
    period: str = Field(examples=["2026-W52"])
    total: int
    next: str | None
    me: Standing | None
    entries: list[Standing]
