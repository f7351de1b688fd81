"""Games and their logs in SQL.

The log stores the effects of each step, so an action reads at most one earlier row, however long the game is.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Connection, Select, Text, bindparam, cast, delete, func, insert, select, update

from app.core import reasons
from app.core.db.bulk import insert_all, update_all
from app.core.db.tables import actions, contests, games, packed_logs
from app.core.errors import NotFound
from app.play.games.model import ContestTerms, Game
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
contest_is_final = (
    select(contests.c.is_final).where(contests.c.id == games.c.contest_id).correlate(games).scalar_subquery()
)
"""Null for a game outside any contest."""
GAMES = select(*(games.c[name] for name in _COLUMNS[:-1]), contest_is_final.label(_COLUMNS[-1]))

_CHANGED_WITH_THE_STATE = ("last_action", "acted_at", "elapsed_ms")
_GAME = GAMES.where(games.c.id == bindparam("id"))
_OWN_GAME = GAMES.where(games.c.id == bindparam("id"), games.c.player_id == bindparam("player_id"))
_ENTRY = (actions.c.command, actions.c.play, actions.c.turned, actions.c.removed, actions.c.beneath)
_LOG_ENTRY = select(*_ENTRY).where(
    actions.c.game_serial == bindparam("serial"), actions.c.number == bindparam("number")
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
_WITH_LAST_PLAYED = (
    GAMES.add_columns(*_ENTRY)
    .outerjoin(actions, (actions.c.game_serial == games.c.serial) & (actions.c.number == games.c.undo_top))
    .where(games.c.id.in_(bindparam("ids")))
)
_LOCK_GAMES = {
    wait: _WITH_LAST_PLAYED.with_for_update(key_share=True, skip_locked=not wait, of=games)
    for wait in (True, False)
}
# Only legal actions are stored, and there are few of those.
_stored_action = cache(parse_action)
_layout_of = lru_cache(maxsize=1024)(layout_for)
OUTSIDE_ANY_CONTEST = {
    **dict.fromkeys(name for name in ContestTerms._fields if name in games.c),
    "guest_id": None,
    "set_aside": False,
}
"""The values that make a contest's game a free one."""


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
    query = _OWN_GAME.with_for_update(key_share=True) if lock else _OWN_GAME
    row = connection.execute(query, {"id": game_id, "player_id": player_id}).first()
    if not row:
        raise no_such_game()
    return game_from(row)


def lock_games(connection: Connection, ids: Sequence[str], *, wait: bool) -> dict[str, Sequence[Any]]:
    """Rows for `game_from` and `last_played_in`, by id. Unless `wait`, those that others have locked are left out."""
    return {row.id: row for row in connection.execute(_LOCK_GAMES[wait], {"ids": ids}).all()}


def last_played_in(row: Sequence[Any]) -> LogEntry | None:
    """The entry that an undo would take back, if the row has it."""
    entry = row[len(_COLUMNS) :]
    return _entry_from(entry) if any(entry) else None


def find_games(connection: Connection, query: Select[Any]) -> list[Game]:
    """`query` is `GAMES`, narrowed."""
    return [game_from(row) for row in connection.execute(query)]


def find_game(connection: Connection, query: Select[Any]) -> Game | None:
    return next(iter(find_games(connection, query.limit(1))), None)


def game_with_id(connection: Connection, game_id: str) -> Game | None:
    row = connection.execute(_GAME, {"id": game_id}).first()
    return game_from(row) if row else None


def insert_game(connection: Connection, game: Game, log: Sequence[LogEntry]) -> Game:
    """Gives the game its serial."""
    values = game._asdict() | _stored(game.state) | {"mode": game.mode.slug, "layout": _layout_text(game)}
    del values["serial"], values["state"], values["contest_is_final"]
    serial = connection.execute(insert(games).returning(games.c.serial), values).scalar_one()
    if log and game.outcome:
        connection.execute(
            _STORE_PACKED, {"game_serial": serial, "log": pack((entry.action, 0) for entry in log)}
        )
    elif log:
        insert_all(
            connection, actions, [_row(serial, number, entry, 0) for number, entry in enumerate(log, 1)]
        )
    return game._replace(serial=serial)


def append_actions(
    connection: Connection, played: Sequence[tuple[Game, Sequence[LogEntry], Sequence[int]]]
) -> None:
    """Each game is as the last of its new entries left it. Entries with no times of their own have the game's."""
    changes = [
        {"serial": game.serial, **_stored(game.state)}
        | {field: getattr(game, field) for field in _CHANGED_WITH_THE_STATE}
        for game, *_ in played
    ]
    rows = [
        _row(
            game.serial,
            game.state.moves - len(entries) + index + 1,
            entry,
            times[index] if times else game.elapsed_ms,
        )
        for game, entries, times in played
        for index, entry in enumerate(entries)
    ]
    update_all(connection, games, changes)
    insert_all(connection, actions, rows)


def amend(connection: Connection, game: Game, **changes: Any) -> Game:
    connection.execute(update(games).where(games.c.serial == game.serial).values(changes))
    return game._replace(**changes)


def log_entry(connection: Connection, game: Game, number: int) -> LogEntry:
    return _entry_from(connection.execute(_LOG_ENTRY, {"serial": game.serial, "number": number}).one())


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
    """Empty for a contest's game. Every move rewrites the row, and the seed's layout is mostly in the cache."""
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
