from app.contests.schemas import ContestView
from app.games.schemas import Streaks
from app.http.schemas import Answer
from app.leaderboards.schemas import HouseEntry, LeaderboardEntry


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
    streaks: Streaks
    next: ContestView | None
    """A daily of today that you have yet to finish."""
