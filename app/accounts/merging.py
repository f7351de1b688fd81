"""What happens to a guest who signs in: the account gets every game, but never a second attempt."""

from dataclasses import replace

from sqlalchemy import Connection, delete, exists, select, update

from app.accounts.credentials import end_all_tokens
from app.clock import Millis
from app.contests.service import ranked_game
from app.db.announcements import announce
from app.db.tables import contests, games, is_ranked, password_resets, players, results
from app.games import store
from app.games.finishing import LUCK_DELAY
from app.games.model import Game
from app.jobs.kinds import JobKind
from app.jobs.queue import enqueue
from app.leagues.service import hand_over
from app.results import ledger


def merge_guest(connection: Connection, guest_id: str, account_id: str, now: Millis) -> int:
    """Both players must be locked. Returns the number of games moved."""
    live = store.GAMES.where(games.c.player_id == guest_id, is_ranked, games.c.final_at > now)
    for game in store.find_games(connection, live.with_for_update(key_share=True)):
        _keep_the_earlier(connection, game, account_id)

    moved = connection.execute(
        update(games).where(games.c.player_id == guest_id).values(player_id=account_id)
    )
    connection.execute(update(contests).where(contests.c.host_id == guest_id).values(host_id=account_id))
    enqueue(connection, JobKind.LUCK, account_id, now + LUCK_DELAY, afresh=True)
    hand_over(connection, guest_id, account_id)
    end_all_tokens(connection, guest_id)
    connection.execute(delete(password_resets).where(password_resets.c.player_id == guest_id))

    # Final boards stay as they are, so a guest who is on one stays there under the same name.
    on_a_final_board = exists().where(games.c.player_id == account_id, games.c.entrant_id == guest_id)
    if connection.scalar(select(on_a_final_board)):
        connection.execute(update(players).where(players.c.id == guest_id).values(merged_into=account_id))
    else:
        connection.execute(delete(players).where(players.c.id == guest_id))
    return moved.rowcount


def _keep_the_earlier(connection: Connection, guests: Game, account_id: str) -> None:
    contest_id = str(guests.contest_id)
    accounts = ranked_game(connection, contest_id, account_id, lock=True)
    announce(connection, contest_id)
    if accounts and _stands(connection, accounts, guests):
        _unrank(connection, guests)
        return
    if accounts:
        _unrank(connection, accounts)
    store.amend(connection, guests, entrant_id=account_id)
    moved = ledger.withdraw(connection, results.c.game_id == guests.id)
    ledger.record(connection, [replace(result, player_id=account_id) for result in moved])


def _stands(connection: Connection, accounts: Game, guests: Game) -> bool:
    """A struck result always does, or signing in would be a way to be rid of it."""
    struck = connection.scalar(select(results.c.struck).where(results.c.game_id == accounts.id))
    return bool(struck) or (accounts.started_at, accounts.serial) < (guests.started_at, guests.serial)


def _unrank(connection: Connection, game: Game) -> None:
    ledger.withdraw(connection, results.c.game_id == game.id)
    store.amend(connection, game, entrant_id=None)
