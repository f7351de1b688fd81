"""The columns and the file name of a tournament's standings as a spreadsheet."""

from datetime import date

from app.competition.leaderboards.sheet_layouts import (
    PLAYER_ID,
    POINTS,
    ROUND,
    SECONDS,
    STANDINGS,
    WINS,
    Layout,
)
from app.competition.tournaments.schemas import TournamentStanding
from app.competition.tournaments.service import StoredTournament
from app.core.clock import SECOND


def standings_layout(tournament: StoredTournament, first_day: date) -> Layout[TournamentStanding]:
    rounds = (ROUND(number=number) for number in range(1, len(tournament.rounds) + 1))
    return Layout(
        (tournament.name, STANDINGS, str(first_day)),
        (POINTS, *rounds, WINS, SECONDS, PLAYER_ID),
        lambda entry: (entry.points, *entry.rounds, entry.wins, entry.elapsed_ms // SECOND, entry.player.id),
        tournament.league_id,
    )
