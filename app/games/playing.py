"""One action on a stored game: the retry check, the rules, and the writes, in one transaction."""

from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from app.clock import Millis
from app.db.announcements import announce
from app.errors import LimitReached, StaleVersion
from app.games import store
from app.games.finishing import finish
from app.games.model import Game
from app.rules.actions import Command, Move
from app.rules.errors import Refusal
from app.rules.history import MAX_ACTIONS, act
from app.rules.judge import fullest_move
from app.rules.layouts import Layout
from app.rules.variants import MODES

_GAME_OVER = {
    "won": "This game is won, so there is nothing left to play.",
    "resigned": "This game was resigned.",
    "expired": "The contest is final, so this game ranks as it stood.",
}


class OpenMove(NamedTuple):
    """A move without a count: as many cards as may go."""

    source: int
    target: int


Wanted = Move | OpenMove | Command | Literal["resign"]


def play(connection: Connection, game: Game, wanted: Wanted, version: int | None, now: Millis) -> Game:
    """`game` must be locked."""
    if _is_retry(game, wanted, version):
        return game
    _check_turn(game, version, now)
    if not isinstance(wanted, Move | OpenMove | Command):
        return finish(connection, game, "resigned", now)
    if game.moves >= MAX_ACTIONS:
        raise LimitReached(f"A game has at most {MAX_ACTIONS:,} actions. This one can only be resigned.")

    variant, state = MODES[game.mode].variant, game.state()
    action = fullest_move(variant, state.position, *wanted) if isinstance(wanted, OpenMove) else wanted
    state, entry = act(
        variant, Layout(game.layout), state, action, partial(store.log_entry, connection, game)
    )
    game = game._replace(
        position=state.position,
        moves=state.moves,
        undos=state.undos,
        undo_top=state.undo_top,
        redo_top=state.redo_top,
        last_action=str(action),
        acted_at=now,
        elapsed_ms=game.elapsed_if_acting_at(now),
    )
    store.append_action(connection, game, entry)
    if game.contest_id and game.in_race:
        announce(connection, game.contest_id)
    return finish(connection, game, "won", now) if state.position.won else game


def _is_retry(game: Game, wanted: Wanted, version: int | None) -> bool:
    if version != game.version - 1 or not game.last_action:
        return False
    if isinstance(wanted, OpenMove):
        return game.last_action.startswith(f"{wanted.source}>{wanted.target}:")
    return game.last_action == str(wanted)


def _check_turn(game: Game, version: int | None, now: Millis) -> None:
    if outcome := game.outcome_at(now):
        raise Refusal("game_over", _GAME_OVER[outcome])
    if version is not None and version != game.version:
        raise StaleVersion(f"The game is at version {game.version}, not {version}. Fetch it again.")
