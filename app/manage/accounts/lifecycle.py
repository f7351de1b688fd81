"""Changes to a player that the leaderboards must follow."""

from sqlalchemy import Connection, delete, select, update

from app.competition.leagues.service import leagues_of, remove_member
from app.core import reasons
from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.tables import games, is_ranked, players, results
from app.core.errors import NotFound
from app.core.jobs import queue
from app.manage.accounts import result_sync
from app.play.players.former import note_deleted
from app.play.players.service import get_player, identities, rename_player
from app.play.results import ledger


def rename(connection: Connection, player_id: str, name: str, now: Millis) -> None:
    rename_player(connection, player_id, name)
    _publish_live_contests(connection, player_id, now)


def set_banned(connection: Connection, player_id: str, *, banned: bool, now: Millis) -> None:
    """A banned player's tokens are refused and their results hidden. Nothing is deleted."""
    connection.execute(update(players).where(players.c.id.in_(identities(player_id))).values(banned=banned))
    result_sync.begin(connection, player_id, now)
    # Their name may be on any page, also as the host of a tournament that has ended.
    publish(connection, None)


def set_struck(connection: Connection, game_id: str, *, struck: bool) -> None:
    if not ledger.amend(connection, results.c.game_id == game_id, struck=struck):
        raise NotFound(reasons.NO_SUCH_RESULT())


def delete_player(connection: Connection, player_id: str, now: Millis) -> None:
    """Delete the player with all their data, also results on final leaderboards, where later ranks move up."""
    get_player(connection, player_id, lock=True)
    # A move under way could otherwise finish a game, and add a result, in between.
    connection.execute(select(games.c.serial).where(games.c.player_id == player_id).with_for_update()).all()
    _publish_live_contests(connection, player_id, now)
    ledger.withdraw(connection, results.c.player_id.in_(identities(player_id)))
    for league in leagues_of(connection, player_id):
        remove_member(connection, player_id, league.id, player_id)
    queue.drop(connection, connection.scalars(identities(player_id)))
    queue.drop(connection, connection.scalars(select(games.c.id).where(games.c.player_id == player_id)))
    note_deleted(connection, player_id)
    connection.execute(delete(games).where(games.c.player_id == player_id))
    connection.execute(delete(players).where(players.c.merged_into == player_id))
    connection.execute(delete(players).where(players.c.id == player_id))


def _publish_live_contests(connection: Connection, player_id: str, now: Millis) -> None:
    live = select(games.c.contest_id).where(games.c.player_id == player_id, is_ranked, games.c.final_at > now)
    for contest_id in connection.scalars(live).all():
        publish(connection, contest_id)
