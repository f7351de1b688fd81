"""The columns and the file name of each kind of spreadsheet, in the reader's language."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Generic, NamedTuple, Protocol, TypeVar

from sqlalchemy import Connection, select

from app.competition.contests.model import Contest
from app.competition.contests.service import round_of
from app.competition.leaderboards.schemas import LeaderboardEntry, PeriodParameters, Standing
from app.core.clock import SECOND
from app.core.db.tables import tournaments
from app.play.results.standings import period_name
from spider_daily.messages import Message, Phrase

Entry = TypeVar("Entry")
Cell = str | int | None

# Programs may read these by name, so the English ones stay as they are.
PLAYER_HEADINGS = (Phrase("csv_rank", "rank")(), Phrase("csv_name", "name")(), Phrase("csv_kind", "kind")())
PLAYER_ID = Phrase("csv_player", "player")()
LIST_ID = Phrase("csv_list_id", "list_id")()
POINTS = Phrase("csv_points", "points")()
WINS = Phrase("csv_wins", "wins")()
SECONDS = Phrase("csv_seconds", "seconds")()
_DAILIES = Phrase("csv_dailies", "dailies")()
_GAME = Phrase("csv_game", "game")()
ROUND = Phrase("csv_round", "round_%(number)s")
_RESULT = (
    Phrase("csv_won", "won")(),
    Phrase("csv_runs", "runs")(),
    Phrase("csv_hidden", "hidden")(),
    Phrase("csv_moves", "moves")(),
    Phrase("csv_undos", "undos")(),
    SECONDS,
    Phrase("csv_score", "score")(),
    POINTS,
)
_LEADERBOARD = Phrase("csv_leaderboard", "leaderboard")()
STANDINGS = Phrase("csv_standings", "standings")()


class League(Protocol):
    id: str
    name: str


class Layout(NamedTuple, Generic[Entry]):
    name: Sequence[Message | str]
    """The parts of the file's name. They never hold a challenge's or a round's id, since that lets anyone enter."""
    headings: Sequence[Message]
    """Of the columns after `PLAYER_HEADINGS`."""
    cells: Callable[[Entry], Sequence[Cell]]
    """For those columns. Whole numbers only, as the decimal mark differs from one computer to the next."""
    league_id: str | None = None
    """The league whose members are ranked."""


def leaderboard(
    connection: Connection, contest: Contest, day: date, league: League | None = None
) -> Layout[LeaderboardEntry]:
    """`day` is that of the contest's opening."""
    name: list[Message | str] = [league.name] if league else []
    league_id = league.id if league else None
    if cup := round_of(connection, contest):
        name += [cup.name, ROUND(number=cup.round)]
        league_id = league_id or connection.scalar(
            select(tournaments.c.league_id).where(tournaments.c.id == cup.id)
        )
    name += [_LEADERBOARD, contest.day or str(day), contest.mode.slug]
    return Layout(name, (*_RESULT, PLAYER_ID, _GAME), _leaderboard_cells, league_id)


def standings(wanted: PeriodParameters, today: date, league: League | None = None) -> Layout[Standing]:
    name = (STANDINGS, period_name(wanted.period, wanted.date or today), wanted.mode.slug)
    return Layout(
        (league.name, *name) if league else name,
        (POINTS, _DAILIES, WINS, PLAYER_ID),
        lambda entry: (entry.points, entry.dailies, entry.wins, entry.player.id),
        league.id if league else None,
    )


def _leaderboard_cells(entry: LeaderboardEntry) -> Sequence[Cell]:
    figures = (int(entry.won), entry.runs, entry.hidden, entry.moves, entry.undos, entry.elapsed_ms // SECOND)
    return *figures, entry.score, entry.points, entry.player.id, entry.game
