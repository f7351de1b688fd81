"""A player's games, newest first."""

from collections import Counter, defaultdict

from sqlalchemy import ColumnElement, Connection, or_, select

from app.core.clock import Millis
from app.core.db.tables import games, held_games, is_ranked, results
from app.core.http.schemas import make_cursor, read_cursor
from app.play.games import store
from app.play.games.counting import counts_as
from app.play.games.model import Game
from app.play.games.schemas import GamePage, GamesParameters, ListedGame
from app.play.games.views import GameView, game_view
from spider_daily.rules.modes import MODES

_GAMES_THAT_MAKE_A_HABIT = 12


def list_games(connection: Connection, player_id: str, wanted: GamesParameters, now: Millis) -> GamePage:
    query = store.GAMES.where(games.c.player_id == player_id).order_by(games.c.serial.desc())
    if wanted.cursor:
        query = query.where(games.c.serial < read_cursor(wanted.cursor, int)[0])
    if wanted.unfinished:
        query = query.where(_is_unfinished(now))
    found = store.find_games(connection, query.limit(wanted.limit + 1))
    page = found[: wanted.limit]
    struck = set(
        connection.scalars(
            select(results.c.game_id).where(
                results.c.game_id.in_([game.id for game in page]), results.c.struck
            )
        )
    )
    held = defaultdict(list)
    waiting = select(held_games.c.game_serial, held_games.c.id).order_by(held_games.c.received_at)
    for serial, second_id in connection.execute(
        waiting.where(held_games.c.game_serial.in_([game.serial for game in page]))
    ):
        held[serial].append(second_id)
    return GamePage(
        games=[_listed(game, held[game.serial], now, struck=game.id in struck) for game in page],
        next=make_cursor(page[-1].serial) if len(found) > len(page) else None,
    )


def games_to_resume(connection: Connection, player_id: str, limit: int, now: Millis) -> list[GameView]:
    """Unfinished ranked games, and then others that have a move. Of each, the last played comes first."""
    query = store.GAMES.where(
        games.c.player_id == player_id, _is_unfinished(now), is_ranked | (games.c.moves > 0)
    )
    ordered = query.order_by(is_ranked.desc(), games.c.acted_at.desc(), games.c.serial.desc())
    return [game_view(game, now) for game in store.find_games(connection, ordered.limit(limit))]


def usual_modes(connection: Connection, player_id: str, today: str) -> list[str]:
    """The modes often chosen in dailies, or failing that in any game. Empty for a newcomer."""
    latest = (
        select(games.c.mode)
        .where(games.c.player_id == player_id)
        .order_by(games.c.serial.desc())
        .limit(_GAMES_THAT_MAKE_A_HABIT)
    )
    # Today's dailies count only if there are no earlier ones, so the page does not change during the day.
    for which in (
        is_ranked & (games.c.day < today),
        is_ranked & (games.c.day == today),
        is_ranked | (games.c.moves > 0),
    ):
        counts = Counter(MODES[slug].ordinary.slug for slug in connection.scalars(latest.where(which)))
        if counts:
            return [slug for slug, count in counts.items() if 2 * count > max(counts.values())]
    return []


def _is_unfinished(now: Millis) -> ColumnElement[bool]:
    return games.c.outcome.is_(None) & or_(~is_ranked, games.c.final_at > now)


def _listed(game: Game, held: list[str], now: Millis, *, struck: bool) -> ListedGame:
    flags = {
        "assisted": game.assisted,
        "ranked": game.ranked,
        "touched": game.state.moves > 0,
        "struck": struck,
    }
    counted = counts_as(game.origin, game.outcome_at(now), **flags)
    return {**game_view(game, now), "counts_as": counted, "held_games": held}
