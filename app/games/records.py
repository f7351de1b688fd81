"""Looking back at a game, and who may."""

from collections.abc import Sequence
from itertools import islice

from sqlalchemy import Connection, select

from app.clock import Millis
from app.db.tables import games, players
from app.errors import ContestNotFinal, Unauthenticated
from app.games import store
from app.games.model import Game
from app.games.schemas import Frame, Replay
from app.games.views import Status, game_view, table_view
from app.rules.history import replay
from app.rules.layouts import Layout
from app.rules.positions import opening
from app.rules.records import Record
from app.rules.variants import MODES

FRAMES_A_PAGE = 1000


def readable_game(connection: Connection, viewer_id: str | None, game_id: str, now: Millis) -> Game:
    """One's own game, or anyone's ranked game once its contest is final."""
    game = store.find_game(connection, store.GAMES.where(games.c.id == game_id))
    if game and game.player_id == viewer_id:
        return game
    if game and game.ranked:
        return no_longer_secret(game, now)
    raise store.no_such_game() if viewer_id else Unauthenticated()


def no_longer_secret(game: Game, now: Millis) -> Game:
    if game.secret_at(now):
        raise ContestNotFinal
    return game


def record_of(connection: Connection, game: Game, now: Millis) -> Record:
    no_longer_secret(game, now)
    actions = tuple(action for action, _ in store.timed_actions(connection, game))
    return Record(MODES[game.mode], Layout(game.layout), actions)


def game_replay(connection: Connection, game: Game, start: int, now: Millis) -> Replay:
    """Safe while the contest is live: it holds only positions that the player has seen."""
    timed = store.timed_actions(connection, game)
    record = Record(MODES[game.mode], Layout(game.layout), tuple(action for action, _ in timed))
    name = connection.scalar(
        select(players.c.name).where(players.c.id == (game.entrant_id or game.player_id))
    )
    times = [elapsed_ms for _, elapsed_ms in timed]
    status = game_view(game, now)["status"]
    return replay_page(record, times, start, contest=game.contest_id, player=name, status=status)


def replay_page(
    record: Record,
    times: Sequence[int],
    start: int,
    *,
    contest: str | None,
    player: str | None,
    status: Status,
) -> Replay:
    total, end = len(record.actions) + 1, start + FRAMES_A_PAGE
    frames: list[Frame] = [] if start else [{**table_view(opening(record.layout), 0, 0), "action": None}]
    played = replay(record.mode.variant, record.layout, record.actions)
    for state, entry in islice(played, max(0, start - 1), end - 1):
        table = table_view(state.position, state.moves, times[state.moves - 1])
        frames.append({**table, "action": str(entry.action)})
    return Replay(
        variant=record.mode.variant.id,
        suits=record.mode.suits,
        contest=contest,
        player=player,
        status=status,
        total=total,
        next=end if end < total else None,
        frames=frames,
    )
