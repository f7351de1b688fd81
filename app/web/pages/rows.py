"""The rows of a leaderboard as a page lists them."""

import math

from markupsafe import Markup

from app.competition.leaderboards.contests import progress_key
from app.competition.leaderboards.schemas import HouseEntry, Leaderboard, LeaderboardEntry
from app.competition.tournaments.schemas import TournamentStanding
from app.core.http.schemas import read_cursor
from app.play.results.sort_keys import sort_key_of


def with_house(leaderboard: Leaderboard) -> list[LeaderboardEntry | HouseEntry]:
    """Each house player stands above every entry that has not beaten it. static/js/pages/live.js does the same."""
    rows: list[LeaderboardEntry | HouseEntry] = [*reversed(leaderboard.house), *leaderboard.entries]
    return sorted(rows, key=progress_key)


def house_on_page(leaderboard: Leaderboard, cursor: str | None) -> list[HouseEntry]:
    """The house players whose places are on this page. One between two pages heads the later."""
    entries = leaderboard.entries
    above: float
    if cursor:
        # It holds the sort key of the last entry on the page before.
        above = int(read_cursor(cursor, int, int, str)[0])
    else:
        above = _sort_key(entries[0]) if entries and entries[0].rank > 1 else -math.inf
    last = _sort_key(entries[-1]) if leaderboard.next else math.inf
    return [house for house in leaderboard.house if above < _sort_key(house) <= last]


def _sort_key(result: LeaderboardEntry | HouseEntry) -> int:
    return sort_key_of(result.runs, result.hidden, result.moves, elapsed_ms=0)


def round_cells(standing: TournamentStanding) -> Markup:
    """A player's points in each round, in brackets where they do not count. A template is slow at a thousand cells."""
    texts = (
        "–" if points is None else points if counted else f"({points})"
        for points, counted in zip(standing.rounds, standing.counted, strict=True)
    )
    return Markup("".join(f'<td class="number muted">{text}</td>' for text in texts))
