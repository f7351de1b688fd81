"""Actions on a stored game: the retry check, the rules, and the writes, in one transaction."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from app import reasons
from app.clock import Millis
from app.db.announcements import announce
from app.errors import LimitReached, StaleVersion
from app.games import store
from app.games.finishing import finish
from app.games.model import LONGEST_COUNTED_PAUSE, Game, Outcome
from spider_daily.rules.actions import Action, Command, Move
from spider_daily.rules.errors import Refusal
from spider_daily.rules.history import MAX_ACTIONS, LogEntry, act
from spider_daily.rules.judge import fullest_move
from spider_daily.rules.reasons import GAME_WON

# As many as a hand may make, back from a pause, before the first is answered.
_QUICK_ACTIONS = 5
_GAME_OVER = {
    "won": GAME_WON(),
    "resigned": reasons.GAME_RESIGNED(),
    "expired": reasons.GAME_EXPIRED(),
}


class OpenMove(NamedTuple):
    """A move without a count: as many cards as may go."""

    source: int
    target: int


class Played(NamedTuple):
    game: Game
    number: int
    refusal: Refusal | LimitReached | None
    """Of the action after those played."""


Wanted = Move | OpenMove | Command | Literal["resign"]


def play(connection: Connection, game: Game, wanted: Wanted, version: int | None, now: Millis) -> Game:
    """`game` must be locked."""
    if _is_retry(game, wanted, version):
        return game
    _check_turn(game, version, now)
    if not isinstance(wanted, Move | OpenMove | Command):
        return finish(connection, game, "resigned", now)
    action = fullest_move(game.mode, game.state.position, *wanted) if isinstance(wanted, OpenMove) else wanted
    game, _, refusal = _play_until_refused(connection, game, [action], now)
    if refusal:
        raise refusal
    return game


def play_batch(
    connection: Connection, game: Game, actions: Sequence[Action], version: int | None, now: Millis
) -> Played:
    """`game` must be locked. Sent again, a batch goes on after those of its actions that are in the log."""
    done = _already_played(connection, game, actions, version)
    if not done:
        _check_turn(game, version, now)
    elif outcome := game.outcome_at(now):
        return Played(game, done, _game_over(outcome) if done < len(actions) else None)
    played = _play_until_refused(connection, game, actions[done:], now)
    at_once = played.number <= _QUICK_ACTIONS or _may_be_one_drag(game, played.game, actions)
    if not at_once and _time_went_uncounted(game, now):
        played = played._replace(game=store.amend(connection, played.game, origin="offline"))
    return played._replace(number=done + played.number)


def _play_until_refused(connection: Connection, game: Game, actions: Sequence[Action], now: Millis) -> Played:
    state, stored = game.state, game.state.moves
    entries: list[LogEntry] = []
    refusal: Refusal | LimitReached | None = None

    def entry_at(number: int) -> LogEntry:
        return entries[number - stored - 1] if number > stored else store.log_entry(connection, game, number)

    try:
        for action in actions:
            if state.moves >= MAX_ACTIONS:
                raise LimitReached(reasons.GAME_TOO_LONG(most=MAX_ACTIONS))
            state, entry = act(game.mode, game.layout, state, action, entry_at)
            entries.append(entry)
    except (Refusal, LimitReached) as error:
        refusal = error
    if not entries:
        return Played(game, 0, refusal)

    after = game._replace(
        state=state,
        last_action=str(entries[-1].action),
        acted_at=now,
        elapsed_ms=game.elapsed_if_acting_at(now),
    )
    store.append_actions(connection, after, entries)
    if after.contest_id and after.in_race:
        announce(connection, after.contest_id)
    return Played(
        finish(connection, after, "won", now) if state.position.won else after, len(entries), refusal
    )


def _already_played(
    connection: Connection, game: Game, actions: Sequence[Action], version: int | None
) -> int:
    if version is None or game.outcome == "resigned" or not 0 < game.version - version <= len(actions):
        return 0
    since = [action for action, _ in store.timed_actions(connection, game, after=version)]
    return len(since) if since == list(actions[: len(since)]) else 0


def _may_be_one_drag(before: Game, after: Game, actions: Sequence[Action]) -> bool:
    """The board sends a dragged sequence of mixed suits as its single moves."""
    was, now = before.state.position, after.state.position
    gained = was.hidden - now.hidden + len(now.completed) - len(was.completed)
    return gained <= 1 and all(isinstance(action, Move) for action in actions)


def _time_went_uncounted(game: Game, now: Millis) -> bool:
    """Actions that were played with no network arrive together, after what looks like a pause."""
    return (
        not game.ranked
        and game.origin in ("dealt", "restarted")
        and now - game.acted_at > LONGEST_COUNTED_PAUSE
    )


def _game_over(outcome: Outcome) -> Refusal:
    return Refusal("game_over", _GAME_OVER[outcome])


def _is_retry(game: Game, wanted: Wanted, version: int | None) -> bool:
    if version != game.version - 1 or not game.last_action:
        return False
    if isinstance(wanted, OpenMove):
        return game.last_action.startswith(f"{wanted.source}>{wanted.target}:")
    return game.last_action == str(wanted)


def _check_turn(game: Game, version: int | None, now: Millis) -> None:
    if outcome := game.outcome_at(now):
        raise _game_over(outcome)
    if version is not None and version != game.version:
        raise StaleVersion(reasons.STALE_VERSION(current=game.version, given=version))
