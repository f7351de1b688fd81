"""Starting a game."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete

from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.tables import games, is_ranked
from app.core.errors import InvalidRequest, OtherPlayer
from app.core.ids import id_from, new_id
from app.play.games import store
from app.play.games.model import ContestTerms, Game, Origin
from app.play.players.former import is_someone_else
from app.play.players.service import get_player
from spider_daily.rules.errors import Refusal, in_field
from spider_daily.rules.history import LogEntry, State, replay
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import opening
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards, and any actions already played on them. Made before the transaction, which stays short."""

    mode: Mode
    layout: Layout
    seed: str | None
    origin: Origin
    state: State
    log: tuple[LogEntry, ...] = ()


def deal_seed(mode: Mode, seed: str, origin: Origin = "dealt") -> Deal:
    layout = layout_for(seed, mode.suits)
    return Deal(mode, layout, seed, origin, State(opening(layout)))


def deal_record(record: Record, origin: Origin, seed: str | None = None) -> Deal:
    try:
        played = list(replay(record.mode, record.layout, record.actions))
    except Refusal as refusal:
        raise InvalidRequest(in_field("actions", refusal.message)) from None
    state = played[-1][0] if played else State(opening(record.layout))
    return Deal(record.mode, record.layout, seed, origin, state, tuple(entry for _, entry in played))


def start_game(
    connection: Connection,
    player_id: str,
    deal: Deal,
    now: Millis,
    terms: ContestTerms | None = None,
    game_id: str | None = None,
) -> Game:
    # Otherwise the game could land on a player who is being deleted, or merged into another.
    get_player(connection, player_id, lock=True)
    game = Game(
        serial=0,
        id=game_id or new_id(),
        player_id=player_id,
        mode=deal.mode,
        seed=deal.seed,
        layout=deal.layout,
        state=deal.state,
        last_action=str(deal.log[-1].action) if deal.log else None,
        outcome="won" if deal.state.position.won else None,
        started_at=now,
        acted_at=now,
        elapsed_ms=0,
        assisted=False,
        origin=deal.origin,
        **(terms._asdict() if terms else dict.fromkeys(ContestTerms._fields)),
    )
    if terms and game.in_race:
        publish(connection, terms.contest_id)
    return store.insert_game(connection, game, deal.log)


def start_offline_game(
    connection: Connection, player_id: str, deal: Deal, offline_id: str, owner_id: str | None, now: Millis
) -> tuple[Game, bool]:
    """The game, and whether it is new. Its id follows from the browser's own, so sending it twice makes one."""
    get_player(connection, player_id, lock=True)
    if owner_id and is_someone_else(connection, owner_id, player_id):
        raise OtherPlayer
    # The first id leaves out the player's, which changes when a guest signs in. The second is used only if
    # another player has sent the same `offline_id`.
    for game_id in (id_from(f"{offline_id} {deal.seed}"), id_from(f"{player_id} {offline_id} {deal.seed}")):
        earlier = store.game_with_id(connection, game_id)
        if not earlier:
            break
        if earlier.player_id == player_id:
            return earlier, False
    return start_game(connection, player_id, deal, now, game_id=game_id), True


def drop_untouched(connection: Connection, player_id: str, game_id: str) -> None:
    untouched = ~is_ranked & games.c.outcome.is_(None) & (games.c.moves == 0)
    connection.execute(delete(games).where(games.c.id == game_id, games.c.player_id == player_id, untouched))
