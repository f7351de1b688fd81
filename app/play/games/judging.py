"""What a request would do to a stored game, by the retry check, the version and the rules. It writes nothing."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from app.core import reasons
from app.core.clock import Millis
from app.core.errors import LimitReached, StaleVersion
from app.play.games import store
from app.play.games.device_time import moment_by_device, times_by_device
from app.play.games.model import LONGEST_COUNTED_PAUSE, Game, Outcome
from app.play.games.schemas import Timing
from spider_daily.rules.actions import Action, Command, Move
from spider_daily.rules.errors import Refusal
from spider_daily.rules.history import MAX_ACTIONS, LogEntry, act
from spider_daily.rules.judge import fullest_move
from spider_daily.rules.reasons import GAME_WON

# A quick player can make this many actions before the first is answered.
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


class Judged(NamedTuple):
    """What a request does to a game."""

    game: Game
    number: int = 0
    """Of the actions that count as played."""
    refusal: Refusal | LimitReached | None = None
    """Of the action after those, in a batch."""
    entries: Sequence[LogEntry] = ()
    ending: Outcome | None = None
    times: Sequence[int] = ()
    """The game's time at each entry, where they differ."""
    loses_its_time: bool = False


Wanted = Move | OpenMove | Command | Literal["resign"]
Asked = Wanted | list[Action]


def judge(
    connection: Connection,
    game: Game,
    asked: Asked,
    version: int | None,
    now: Millis,
    last_played: LogEntry | None,
) -> Judged:
    """Raises if the request is refused. `last_played`, the top of the undo stack, saves a read."""

    def stored_entry(number: int) -> LogEntry:
        if last_played and number == game.state.undo_top:
            return last_played
        return store.log_entry(connection, game, number)

    if isinstance(asked, list):
        return _judge_batch(
            game, asked, _already_played(connection, game, asked, version), version, now, stored_entry
        )
    if _is_retry(game, asked, version):
        return Judged(game)
    _check_version(game, version, now)
    if not isinstance(asked, Move | OpenMove | Command):
        return Judged(game.acting_at(now), ending="resigned")
    action = fullest_move(game.mode, game.state.position, *asked) if isinstance(asked, OpenMove) else asked
    judged = _play_until_refused(game, [action], now, stored_entry)
    if judged.refusal:
        raise judged.refusal
    return judged


def _judge_batch(
    game: Game,
    actions: Sequence[Action],
    done: int,
    version: int | None,
    now: Millis,
    stored_entry: Callable[[int], LogEntry],
) -> Judged:
    """Sent again, a batch goes on after the `done` of its actions that are in the log."""
    if not done:
        _check_version(game, version, now)
    elif outcome := game.outcome_at(now):
        return Judged(game, done, _game_over(outcome) if done < len(actions) else None)
    judged = _play_until_refused(game, actions[done:], now, stored_entry)
    return judged._replace(number=done + judged.number)


def timed_by_device(before: Game, judged: Judged, timing: Timing, now: Millis) -> Judged:
    """An unranked game keeps the time that its device measured, or else has none if the server cannot tell it."""
    count = len(judged.entries) or int(judged.ending == "resigned")
    if before.ranked or not count:
        return judged
    # A batch that is sent again, or is partly refused, has pauses for more actions than are played now.
    last = max(judged.number, count)
    timing = timing.model_copy(update={"pauses_ms": timing.pauses_ms[last - count : last]})
    if times := times_by_device(before, timing, count, now):
        game = judged.game._replace(elapsed_ms=times[-1], acted_at=moment_by_device(before, timing, now))
        return judged._replace(game=game, times=times)
    is_unknown = count > _QUICK_ACTIONS or now - before.acted_at > LONGEST_COUNTED_PAUSE
    return judged._replace(loses_its_time=is_unknown and before.origin in ("dealt", "restarted"))


def _play_until_refused(
    game: Game, actions: Sequence[Action], now: Millis, stored_entry: Callable[[int], LogEntry]
) -> Judged:
    state, stored = game.state, game.state.moves
    entries: list[LogEntry] = []
    refusal: Refusal | LimitReached | None = None

    def entry_at(number: int) -> LogEntry:
        return entries[number - stored - 1] if number > stored else stored_entry(number)

    try:
        for action in actions:
            if state.moves >= MAX_ACTIONS:
                raise LimitReached(reasons.GAME_TOO_LONG(most=MAX_ACTIONS))
            state, entry = act(game.mode, game.layout, state, action, entry_at)
            entries.append(entry)
    except (Refusal, LimitReached) as error:
        refusal = error
    if not entries:
        return Judged(game, 0, refusal)

    after = game.acting_at(now)._replace(state=state, last_action=str(entries[-1].action))
    return Judged(after, len(entries), refusal, entries, "won" if state.position.won else None)


def _already_played(
    connection: Connection, game: Game, actions: Sequence[Action], version: int | None
) -> int:
    if version is None or game.outcome == "resigned" or not 0 < game.version - version <= len(actions):
        return 0
    since = [action for action, _ in store.timed_actions(connection, game, after=version)]
    return len(since) if since == list(actions[: len(since)]) else 0


def _game_over(outcome: Outcome) -> Refusal:
    return Refusal("game_over", _GAME_OVER[outcome])


def _is_retry(game: Game, wanted: Wanted, version: int | None) -> bool:
    if version != game.version - 1 or not game.last_action:
        return False
    if isinstance(wanted, OpenMove):
        return game.last_action.startswith(f"{wanted.source}>{wanted.target}:")
    return game.last_action == str(wanted)


def _check_version(game: Game, version: int | None, now: Millis) -> None:
    if outcome := game.outcome_at(now):
        raise _game_over(outcome)
    if version is not None and version != game.version:
        raise StaleVersion(reasons.STALE_VERSION(current=game.version, given=version))
