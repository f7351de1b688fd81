"""Games and their logs in SQL."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Connection, Select, Text, bindparam, cast, delete, func, insert, select, update

from app.core import reasons
from app.core.db.statements import Bulk, Prepared, as_json, is_among
from app.core.db.tables import actions, games, packed_logs
from app.core.errors import NotFound
from app.play.games.model import Game
from app.play.games.packed_log import TimedAction, pack, unpack
from spider_daily.rules.actions import Command, parse_action, parse_play
from spider_daily.rules.history import LogEntry, State
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Position
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import Step

# A game's columns are its fields in order, with those of its state in the state's place.
_STATE_STARTS = Game._fields.index("state")
_STATE_ENDS = _STATE_STARTS + len(State._fields)
_COLUMNS = (*Game._fields[:_STATE_STARTS], *State._fields, *Game._fields[_STATE_STARTS + 1 :])
GAMES = select(*(games.c[name] for name in _COLUMNS))

_CHANGED_WITH_THE_STATE = ("last_action", "acted_at", "elapsed_ms")
_OWN_GAME = GAMES.where(games.c.id == bindparam("id"), games.c.player_id == bindparam("player_id"))
_READ = Prepared(_OWN_GAME)
_LOCK = Prepared(_OWN_GAME.with_for_update(key_share=True))
_SAVE = Bulk.update(games, "serial", State._fields + _CHANGED_WITH_THE_STATE)
_APPEND = Bulk.insert(actions)
_ENTRY = (actions.c.command, actions.c.play, actions.c.turned, actions.c.removed, actions.c.beneath)
_LOG_ENTRY = Prepared(
    select(*_ENTRY).where(
        actions.c.game_serial == bindparam("serial"), actions.c.number == bindparam("number")
    )
)
# As one text: fetching thousands of rows would take many times as long.
_ROW_AS_TEXT = (
    cast(actions.c.number, Text)
    + " "
    + func.coalesce(actions.c.command, actions.c.play)
    + " "
    + cast(actions.c.elapsed_ms, Text)
)
_WHOLE_LOG = select(func.aggregate_strings(_ROW_AS_TEXT, " ")).where(
    actions.c.game_serial == bindparam("serial"), actions.c.number > bindparam("after")
)
_PACKED_LOG = select(packed_logs.c.log).where(packed_logs.c.game_serial == bindparam("serial"))
_STORE_PACKED = insert(packed_logs)
_DROP_ROWS = delete(actions).where(actions.c.game_serial == bindparam("serial"))
_LOCK_FREE = Prepared(
    GAMES.add_columns(*_ENTRY)
    .outerjoin(actions, (actions.c.game_serial == games.c.serial) & (actions.c.number == games.c.undo_top))
    .where(is_among(games.c.id, "ids"))
    .with_for_update(key_share=True, skip_locked=True, of=games)
)
# Only legal actions are stored, and there are few of those.
_stored_action = cache(parse_action)
_layout_of = lru_cache(maxsize=1024)(layout_for)


def no_such_game() -> NotFound:
    return NotFound(reasons.NO_SUCH_GAME())


def game_from(row: Sequence[Any]) -> Game:
    """`row` begins with the columns of `GAMES`."""
    serial, game_id, player_id, mode, seed, layout, position = row[: _STATE_STARTS + 1]
    state = State(Position.from_text(position), *row[_STATE_STARTS + 1 : _STATE_ENDS])
    return Game(
        serial,
        game_id,
        player_id,
        MODES[mode],
        seed,
        Layout(layout) if layout else _layout_of(seed, MODES[mode].suits),
        state,
        *row[_STATE_ENDS : len(_COLUMNS)],
    )


def own_game(connection: Connection, player_id: str, game_id: str, *, lock: bool = False) -> Game:
    row = (_LOCK if lock else _READ).run(connection, {"id": game_id, "player_id": player_id}).fetchone()
    if not row:
        raise no_such_game()
    return game_from(row)


def lock_free_games(connection: Connection, ids: Sequence[str]) -> dict[str, tuple[Game, LogEntry | None]]:
    """Those that nobody else has locked, each with the entry that an undo would take back if that is at hand."""
    found = {}
    for row in _LOCK_FREE.run(connection, {"ids": as_json(ids)}).fetchall():
        game, entry = game_from(row), row[len(_COLUMNS) :]
        found[game.id] = game, _entry_from(entry) if any(entry) else None
    return found


def find_games(connection: Connection, query: Select[Any]) -> list[Game]:
    """`query` is `GAMES`, narrowed."""
    return [game_from(row) for row in connection.execute(query)]


def find_game(connection: Connection, query: Select[Any]) -> Game | None:
    return next(iter(find_games(connection, query.limit(1))), None)


def insert_game(connection: Connection, game: Game, log: Sequence[LogEntry]) -> Game:
    """Gives the game its serial."""
    values = game._asdict() | _stored(game.state) | {"mode": game.mode.slug, "layout": _layout_text(game)}
    del values["serial"], values["state"]
    serial = connection.execute(insert(games).returning(games.c.serial), values).scalar_one()
    if log and game.outcome:
        connection.execute(
            _STORE_PACKED, {"game_serial": serial, "log": pack((entry.action, 0) for entry in log)}
        )
    elif log:
        _APPEND.run(connection, [_row(serial, number, entry, 0) for number, entry in enumerate(log, 1)])
    return game._replace(serial=serial)


def append_actions(connection: Connection, played: Sequence[tuple[Game, Sequence[LogEntry]]]) -> None:
    """Each game is as the last of its new entries left it."""
    changes = [
        _stored(game.state) | {field: getattr(game, field) for field in ("serial", *_CHANGED_WITH_THE_STATE)}
        for game, _ in played
    ]
    rows = [
        _row(game.serial, number, entry, game.elapsed_ms)
        for game, entries in played
        for number, entry in enumerate(entries, game.state.moves - len(entries) + 1)
    ]
    _SAVE.run(connection, changes)
    _APPEND.run(connection, rows)


def amend(connection: Connection, game: Game, **changes: Any) -> Game:
    connection.execute(update(games).where(games.c.serial == game.serial).values(changes))
    return game._replace(**changes)


def log_entry(connection: Connection, game: Game, number: int) -> LogEntry:
    (row,) = _LOG_ENTRY.run(connection, {"serial": game.serial, "number": number}).fetchall()
    return _entry_from(row)


def timed_actions(connection: Connection, game: Game, after: int = 0) -> list[TimedAction]:
    """Each action with the game's time when it was played."""
    # In this order, so that a log that is packed meanwhile is still found.
    if (log := _unpacked_log(connection, game.serial, after)) or after >= game.state.moves:
        return log
    return unpack(connection.execute(_PACKED_LOG, {"serial": game.serial}).scalar_one())[after:]


def pack_log(connection: Connection, serial: int) -> None:
    """The game must be over, and locked. Only what undo needed is dropped."""
    if log := _unpacked_log(connection, serial):
        connection.execute(_STORE_PACKED, {"game_serial": serial, "log": pack(log)})
        connection.execute(_DROP_ROWS, {"serial": serial})


def _unpacked_log(connection: Connection, serial: int, after: int = 0) -> list[TimedAction]:
    text = connection.scalar(_WHOLE_LOG, {"serial": serial, "after": after}) or ""
    words = text.split()
    # Neither database promises the order in which it joins rows.
    rows = sorted(zip(map(int, words[::3]), words[1::3], map(int, words[2::3]), strict=True))
    return [(_stored_action(action), elapsed_ms) for _, action, elapsed_ms in rows]


def _entry_from(row: Sequence[Any]) -> LogEntry:
    command, text, turned, removed, beneath = row
    play = parse_play(text)
    return LogEntry(Command(command) if command else play, Step(play, turned, removed), beneath)


def _layout_text(game: Game) -> str:
    """A contest's games share their cards, so dealing those again from the seed is mostly a look in the cache."""
    from_seed = game.contest_id and game.seed and game.layout == _layout_of(game.seed, game.mode.suits)
    return "" if from_seed else game.layout.text


def _stored(state: State) -> dict[str, Any]:
    return state._asdict() | {"position": state.position.to_text()}


def _row(serial: int, number: int, entry: LogEntry, elapsed_ms: int) -> dict[str, Any]:
    return {
        "game_serial": serial,
        "number": number,
        "command": None if entry.action == entry.step.play else str(entry.action),
        "play": str(entry.step.play),
        "turned": entry.step.turned,
        "removed": entry.step.removed,
        "beneath": entry.beneath,
        "elapsed_ms": elapsed_ms,
    }
