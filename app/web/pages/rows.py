"""The rows of a leaderboard as a page lists them."""

from app.competition.leaderboards.contests import progress_key
from app.competition.leaderboards.schemas import HouseEntry, Leaderboard, LeaderboardEntry


def with_house(leaderboard: Leaderboard) -> list[LeaderboardEntry | HouseEntry]:
    """Each house player stands above every entry that has not beaten it. static/js/pages/live.js does the same."""
    rows: list[LeaderboardEntry | HouseEntry] = [*reversed(leaderboard.house), *leaderboard.entries]
    return sorted(rows, key=progress_key)
