import datetime as dt

from app.competition.contests.schemas import ContestView, MonthOfMedals
from app.competition.leaderboards.schemas import HouseEntry, LeaderboardEntry, Race
from app.core.http.schemas import Answer
from app.play.games.schemas import Streaks


class LeaguePlace(Answer):
    id: str
    name: str
    rank: int
    """In this contest, among the members."""
    total: int


class TournamentPlace(Answer):
    id: str
    name: str
    rank: int | None
    """In its standings."""
    total: int
    points: int | None


class Summary(Answer):
    contest: ContestView
    """With your medal, and any rematch."""
    rank: int | None
    """Null without a result on the leaderboard."""
    total: int
    points: int | None
    """What a daily added to the standings."""
    entry: LeaderboardEntry | None
    house: list[HouseEntry]
    unnamed: bool
    """You still have the name that was made up for you."""
    share: str | None
    leagues: list[LeaguePlace]
    tournament: TournamentPlace | None
    """For a round."""
    race: Race | None
    """For a challenge."""
    month: MonthOfMedals | None
    """For a daily: your medals this month."""
    streaks: Streaks
    now: dt.datetime
    next_day_at: dt.datetime
    """When the next dailies open."""
    next: ContestView | None
    """A daily of today that you have yet to finish."""
