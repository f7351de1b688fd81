"""Actions that arrive after their game has gone another way are kept as a second, unranked game.

While its player has an unfinished ranked game in the same contest, a second game is only held: its actions are
stored as text and never tried on the cards. So no answer, refusal, hint or report can depend on an unseen card.
It is dealt when the player first looks for it after the ranked game has ended.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from app.core import reasons
from app.core.clock import Millis
from app.core.db.tables import games, held_games, is_ranked
from app.core.errors import InvalidRequest, LimitReached
from app.core.ids import id_from
from app.core.threads import run_in_thread
from app.play.games import store
from app.play.games.dealing import Deal, start_game
from app.play.games.finishing import finish
from app.play.games.model import RESIGN, ContestTerms, Game, Origin
from app.play.games.schemas import LateActions, SecondGame
from app.play.games.solver_lines import SolverLines, lines_of, store_lines
from app.play.players.caller import Caller
from app.play.players.service import get_player
from spider_daily.rules.actions import parse_action
from spider_daily.rules.errors import Refusal, in_field
from spider_daily.rules.history import MAX_ACTIONS, LogEntry, State, act
from spider_daily.rules.judge import fullest_move
from spider_daily.rules.positions import opening
from spider_daily.rules.records import parse_actions

MAX_HELD = 20
_WITHOUT_COUNT = re.compile(r"([0-9])>([0-9])")


class _Pending(NamedTuple):
    """A second game that has not been dealt."""

    id: str
    original: Game
    actions: Sequence[str]
    """From the opening."""


async def keep_as_second_game(caller: Caller, game_id: str, late: LateActions) -> tuple[SecondGame, bool]:
    """The second game, and whether it is new. Its id follows from the request, so a repeat makes no other."""
    own = await run_in_thread(_normalised, late.actions)
    second_id = id_from(f"second {game_id} {late.version} {' '.join(own)}")

    def read(connection: Connection, me: str) -> tuple[Game, list[str]]:
        original = store.own_game(connection, me, game_id)
        return original, [str(action) for action, _ in store.timed_actions(connection, original)]

    original, log = await caller.read(read)
    if late.version > len(log):
        raise InvalidRequest(in_field("version", reasons.GAME_IS_SHORTER(count=len(log))))
    if late.version + len(own) - (own[-1] == RESIGN) > MAX_ACTIONS:
        raise LimitReached(reasons.GAME_TOO_LONG(most=MAX_ACTIONS))
    if _are_in(log[late.version :], own):
        return SecondGame(id=original.id, held=False), False
    pending = _Pending(second_id, original, log[: late.version] + own)
    is_new = await caller.write(partial(_hold, pending=pending, now=caller.services.clock()))
    await deal_held_games(caller)
    held = await caller.read(partial(is_held, game_id=second_id))
    return SecondGame(id=second_id, held=held), is_new


async def deal_held_games(caller: Caller) -> None:
    """Deal those of the caller's held games that no ranked game holds back any longer."""
    for pending in await caller.read(partial(_ready, now=caller.services.clock())):
        deal, resigned = await run_in_thread(_played, pending)
        await caller.write(
            partial(_start, pending=pending, deal=deal, resigned=resigned, now=caller.services.clock())
        )


def is_held(connection: Connection, player_id: str, game_id: str) -> bool:
    query = (
        select(held_games.c.id).join(games).where(held_games.c.id == game_id, games.c.player_id == player_id)
    )
    return connection.scalar(query) is not None


def _normalised(actions: Sequence[str]) -> list[str]:
    """Checks the notation only. A move may lack its count, and the last action may be a resignation."""
    ending = [RESIGN] if actions[-1] == RESIGN else []
    played = actions[: len(actions) - len(ending)]
    parsed = parse_actions([f"{text}:1" if _WITHOUT_COUNT.fullmatch(text) else text for text in played])
    texts = [
        text if _WITHOUT_COUNT.fullmatch(text) else str(action)
        for text, action in zip(played, parsed, strict=True)
    ]
    return [*texts, *ending]


def _are_in(log: Sequence[str], actions: Sequence[str]) -> bool:
    """Whether `log` begins with these moves, so that there is nothing to keep."""
    played = [action for action in actions if action != RESIGN]
    same = (action in (logged, logged.partition(":")[0]) for action, logged in zip(played, log, strict=False))
    return len(played) <= len(log) and all(same)


def _hold(connection: Connection, player_id: str, pending: _Pending, now: Millis) -> bool:
    """Every second game is stored this way first. Returns whether it is new."""
    get_player(connection, player_id, lock=True)
    serial = store.own_game(connection, player_id, pending.original.id, lock=True).serial
    if is_held(connection, player_id, pending.id) or connection.scalar(
        select(games.c.id).where(games.c.id == pending.id)
    ):
        return False
    if (
        connection.execute(select(func.count()).where(held_games.c.game_serial == serial)).scalar_one()
        >= MAX_HELD
    ):
        raise LimitReached(reasons.TOO_MANY_HELD_GAMES(most=MAX_HELD))
    row = {"id": pending.id, "game_serial": serial, "actions": " ".join(pending.actions), "received_at": now}
    connection.execute(insert(held_games), row)
    return True


def _ready(connection: Connection, player_id: str, now: Millis) -> list[_Pending]:
    query = (
        store.GAMES.add_columns(held_games.c.id.label("second_id"), held_games.c.actions)
        .join_from(held_games, games)
        .where(games.c.player_id == player_id)
        .order_by(held_games.c.received_at)
    )
    held = [
        _Pending(row.second_id, store.game_from(row), row.actions.split())
        for row in connection.execute(query)
    ]
    return [each for each in held if not _has_ranked_game_under_way(connection, each.original, now)]


def _has_ranked_game_under_way(connection: Connection, original: Game, now: Millis) -> bool:
    """Whether its player has one in its contest. After a guest's sign-in, that may be another game."""
    if not original.contest_id:
        return False
    query = store.GAMES.where(
        is_ranked, games.c.contest_id == original.contest_id, games.c.entrant_id == original.player_id
    )
    return any(not game.outcome_at(now) for game in store.find_games(connection, query))


def _played(pending: _Pending) -> tuple[Deal, bool]:
    """The game as far as the first action that the rules refuse, and whether it ends in a resignation."""
    mode, layout = pending.original.mode, pending.original.layout
    state, resigned = State(opening(layout)), False
    log: list[LogEntry] = []
    with suppress(Refusal):
        for text in pending.actions:
            if text == RESIGN:
                resigned = not state.position.won
                break
            ends = _WITHOUT_COUNT.fullmatch(text)
            action = (
                fullest_move(mode, state.position, *map(int, ends.groups())) if ends else parse_action(text)
            )
            state, entry = act(mode, layout, state, action, lambda number: log[number - 1])
            log.append(entry)
    # A game that does not count in the statistics must not get a copy that does.
    origin: Origin = (
        pending.original.origin if pending.original.origin in ("record", "branched") else "offline"
    )
    return Deal(mode, layout, pending.original.seed, origin, state, tuple(log)), resigned


def _start(
    connection: Connection, player_id: str, pending: _Pending, deal: Deal, *, resigned: bool, now: Millis
) -> None:
    get_player(connection, player_id, lock=True)
    original = store.own_game(connection, player_id, pending.original.id, lock=True)
    if _has_ranked_game_under_way(connection, original, now):
        return
    # Another request may have dealt it meanwhile.
    if not connection.execute(delete(held_games).where(held_games.c.id == pending.id)).rowcount:
        return
    terms = ContestTerms._make(getattr(original, field) for field in ContestTerms._fields)
    unranked = terms._replace(entrant_id=None) if original.contest_id else None
    game = start_game(connection, player_id, deal, now, unranked, pending.id)
    store_lines(connection, game, _shared_solver_lines(connection, pending))
    if original.assisted:
        game = store.amend(connection, game, assisted=True)
    if resigned:
        finish(connection, game, "resigned", now)


def _shared_solver_lines(connection: Connection, pending: _Pending) -> SolverLines:
    """Those that began before the two games parted. The late actions may be the rest of one."""
    if not (lines := lines_of(connection, pending.original.serial)):
        return {}
    log = [str(action) for action, _ in store.timed_actions(connection, pending.original)]
    return {after: line for after, line in lines.items() if log[:after] == list(pending.actions[:after])}
