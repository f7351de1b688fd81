"""How far each entrant of a challenge has come: counts, never cards."""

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
        GAMES.add_columns(*PLAYER_COLUMNS)
        .join(players, players.c.id == games.c.entrant_id)
        .outerjoin(results, results.c.game_id == games.c.id)
        .where(is_racing, games.c.contest_id == contest.id, ~players.c.banned, results.c.struck.is_not(True))
        .order_by(games.c.serial)
        .limit(MAX_SHOWN_ENTRANTS)
    )
    entrants = []
    for row in rows:
        game = game_from(row)
        entrants.append(
            Entrant(
                player=PublicPlayer(id=row.entrant_id, name=row.player_name, kind=row.player_kind),
                status=status_of(game, now),
                runs=len(game.state.position.completed),
                hidden=game.state.position.hidden,
                moves=game.state.moves,
            )
        )
    return Progress(
        entrants=sorted(entrants, key=lambda entrant: (-entrant.runs, entrant.hidden, entrant.moves))
    )
