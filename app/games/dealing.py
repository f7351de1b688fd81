"""Starting a game."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.clock import Millis
from app.db.announcements import announce
from app.errors import InvalidRequest
from app.games import store
from app.games.model import Entry, Game
from app.ids import new_id
from app.players.service import get_player
from app.rules.errors import Refusal
from app.rules.history import LogEntry, State, replay
from app.rules.layouts import Layout
from app.rules.positions import opening
from app.rules.records import Record
from app.rules.seeds import layout_for
from app.rules.variants import Mode


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards, and any actions already played on them. Made before the transaction, which stays short."""

    mode: Mode
    layout: Layout
    seed: str | None
    state: State
    log: tuple[LogEntry, ...] = ()


def deal_seed(mode: Mode, seed: str) -> Deal:
    layout = layout_for(seed, mode.suits)
    return Deal(mode, layout, seed, State(opening(layout)))


def deal_record(record: Record, seed: str | None = None) -> Deal:
    try:
        played = list(replay(record.mode.variant, record.layout, record.actions))
    except Refusal as refusal:
        raise InvalidRequest(f"actions: {refusal.detail}") from None
    state = played[-1][0] if played else State(opening(record.layout))
    return Deal(record.mode, record.layout, seed, state, tuple(entry for _, entry in played))


def start_game(
    connection: Connection, player_id: str, deal: Deal, now: Millis, entry: Entry | None = None
) -> Game:
    # Otherwise the game could land on a player who is being deleted, or merged into another.
    get_player(connection, player_id, lock=True)
    game = Game(
        serial=0,
        id=new_id(),
        player_id=player_id,
        mode=deal.mode.slug,
        seed=deal.seed,
        layout=deal.layout.text,
        position=deal.state.position,
        moves=deal.state.moves,
        undos=deal.state.undos,
        undo_top=deal.state.undo_top,
        redo_top=deal.state.redo_top,
        last_action=str(deal.log[-1].action) if deal.log else None,
        outcome="won" if deal.state.position.won else None,
        started_at=now,
        acted_at=now,
        elapsed_ms=0,
        assisted=False,
        inherited=bool(deal.log),
        **(entry._asdict() if entry else dict.fromkeys(Entry._fields)),
    )
    if entry and game.in_race:
        announce(connection, entry.contest_id)
    return store.insert_game(connection, game, deal.log)
