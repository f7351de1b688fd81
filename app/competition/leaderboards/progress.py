"""How far each entrant of a challenge has come: counts, never cards."""

from operator import itemgetter

from sqlalchemy import Connection

from app.competition.contests.model import Contest
from app.competition.leaderboards.paging import PLAYER_COLUMNS
from app.competition.leaderboards.schemas import Entrant, Progress
from app.core.clock import Millis
from app.core.db.tables import games, is_racing, players, results
from app.play.games.store import GAMES, game_from
from app.play.games.views import status_of
from app.play.players.schemas import PublicPlayer

MAX_SHOWN_ENTRANTS = 100


def progress(connection: Connection, contest: Contest, now: Millis) -> Progress:
    if not contest.has_race:
        return Progress(entrants=[])
    rows = connection.execute(
        GAMES.add_columns(*PLAYER_COLUMNS, results.c.finished_at)
        .join(players, players.c.id == games.c.entrant_id)
        .outerjoin(results, results.c.game_id == games.c.id)
        .where(is_racing, games.c.contest_id == contest.id, ~players.c.banned, results.c.struck.is_not(True))
        .order_by(games.c.serial)
        .limit(MAX_SHOWN_ENTRANTS)
    )
    placed = []
    for row in rows:
        game, has_result = game_from(row), row.finished_at is not None
        runs, hidden, moves = len(game.state.position.completed), game.state.position.hidden, game.state.moves
        entrant = Entrant(
            player=PublicPlayer(id=row.entrant_id, name=row.player_name, kind=row.player_kind),
            status=status_of(game, now),
            runs=runs,
            hidden=hidden,
            moves=moves,
            elapsed_ms=game.elapsed_ms if has_result else None,
        )
        # Results are in the leaderboard's order. A game under way follows those that it is level with.
        tie_break = (0, game.elapsed_ms, row.finished_at, game.id) if has_result else (1, game.serial)
        placed.append(((-runs, hidden, moves, *tie_break), entrant))
    return Progress(entrants=[entrant for _, entrant in sorted(placed, key=itemgetter(0))])
