"""How far each entrant of a challenge has come: counts, never cards."""

from typing import Any

from sqlalchemy import Connection, Row

from app.competition.contests.model import Contest
from app.competition.leaderboards.paging import PLAYER_COLUMNS
from app.competition.leaderboards.schemas import Entrant, Progress
from app.core.clock import Millis
from app.core.db.tables import games, is_racing, players, results
from app.play.games.store import GAMES, game_from
from app.play.games.views import status_of
from app.play.players.schemas import PublicPlayer
from spider_daily.rules.positions import Position

MOST_SHOWN = 100
MOST_FOLLOWED = 1000


def progress(connection: Connection, contest: Contest, now: Millis, most: int = MOST_SHOWN) -> Progress:
    if not contest.has_race:
        return Progress(entrants=[], playing=0)
    rows = connection.execute(
        GAMES.add_columns(*PLAYER_COLUMNS, results.c.finished_at)
        .join(players, players.c.id == games.c.entrant_id)
        .outerjoin(results, results.c.game_id == games.c.id)
        .where(is_racing, games.c.contest_id == contest.id, ~players.c.banned, results.c.struck.is_not(True))
        .order_by(games.c.serial)
        .limit(MOST_FOLLOWED)
    ).all()
    return Progress(
        entrants=[_entrant(row, now) for row in sorted(rows, key=_furthest_first)[:most]],
        playing=sum(row.finished_at is None for row in rows),
    )


def _furthest_first(row: Row[Any]) -> tuple[Any, ...]:
    """Results are in the leaderboard's order. A game under way follows those that it is level with."""
    position = Position.from_text(row.position)
    tie_break = (1, row.serial) if row.finished_at is None else (0, row.elapsed_ms, row.finished_at, row.id)
    return -len(position.completed), position.hidden, row.moves, *tie_break


def _entrant(row: Row[Any], now: Millis) -> Entrant:
    game = game_from(row)
    return Entrant(
        player=PublicPlayer(id=row.entrant_id, name=row.player_name, kind=row.player_kind),
        status=status_of(game, now),
        runs=len(game.state.position.completed),
        hidden=game.state.position.hidden,
        moves=game.state.moves,
        elapsed_ms=None if row.finished_at is None else game.elapsed_ms,
    )
