"""What happens to a guest who signs in: the account gets every game, but never a second entry in a contest."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, Select, delete, exists, literal, select, update

from app.competition.leagues.service import hand_over
from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.statements import upsert
from app.core.db.tables import (
    contests,
    games,
    is_ranked,
    password_resets,
    players,
    results,
    tournament_visits,
    tournaments,
    visits,
)
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.core.services import Services
from app.manage.accounts import result_sync
from app.manage.accounts.credentials import end_all_tokens
from app.manage.accounts.schemas import Fate, MergedEntry
from app.play.games.finality import make_final
from app.play.games.finishing import LUCK_DELAY
from app.play.games.store import contest_is_final
from app.play.games.views import mode_view
from app.play.players.former import note_merged
from app.play.players.invitations import end_personal
from app.play.players.service import lock_player
from app.play.puzzles.attempts import hand_over_attempts
from app.play.results import ledger
from spider_daily.rules.modes import MODES

_STRUCK = exists().where(results.c.game_id == games.c.id, results.c.struck)
_FIELDS = (
    "id",
    "serial",
    "contest_id",
    "mode",
    "day",
    "moves",
    "outcome",
    "started_at",
    "guest_id",
)
_RANKED = (
    select(*(games.c[name] for name in _FIELDS), _STRUCK.label("struck"), contest_is_final.label("is_final"))
    .where(is_ranked)
    .order_by(games.c.serial)
)


def merge_guest(
    connection: Connection, guest_id: str, account_id: str, now: Millis
) -> tuple[int, list[MergedEntry]]:
    """Both players must be locked. Returns the number of games moved, and what became of the ranked ones."""
    make_final(connection, now)
    guests = _locked(connection, _RANKED.where(games.c.player_id == guest_id))
    shared = games.c.contest_id.in_(
        select((other := games.alias()).c.contest_id).where(other.c.player_id == guest_id)
    )
    accounts = {
        game.contest_id: game
        for game in _locked(connection, _RANKED.where(games.c.entrant_id == account_id, shared))
    }
    fates = {
        game.id: _choose_entry(connection, game, accounts[game.contest_id], guest_id, account_id)
        for game in guests
        if game.contest_id in accounts
    }
    live = [game.id for game in guests if game.id not in fates and not game.is_final]
    _rank_for(connection, live, account_id, guest_id=None)
    # Games of final contests may be thousands, so `result_sync` updates their results in batches.
    final = (games.c.player_id == guest_id) & is_ranked & contest_is_final & games.c.id.not_in(fates)
    connection.execute(update(games).where(final).values(entrant_id=account_id, guest_id=guest_id))
    if guests:
        publish(connection, None)
    entries = [
        MergedEntry(
            **mode_view(MODES[game.mode]),
            game=game.id,
            contest=game.contest_id,
            day=game.day,
            fate=fates.get(game.id, "entry"),
        )
        for game in guests
    ]

    moved = connection.execute(
        update(games).where(games.c.player_id == guest_id).values(player_id=account_id)
    )
    _hand_over_contests(connection, guest_id, account_id)
    hand_over(connection, guest_id, account_id)
    hand_over_attempts(connection, guest_id, account_id)
    note_merged(connection, guest_id, account_id)
    end_all_tokens(connection, guest_id)
    end_personal(connection, guest_id)
    connection.execute(delete(password_resets).where(password_resets.c.player_id == guest_id))
    guests_evidence = connection.execute(
        select(players.c.evidence).where(players.c.id == guest_id)
    ).scalar_one()
    lower = (players.c.id == account_id) & (players.c.evidence < guests_evidence)
    connection.execute(update(players).where(lower).values(evidence=guests_evidence))
    enqueue(connection, JobKind.LUCK, account_id, now + LUCK_DELAY, afresh=True)

    if any(game.is_final or game.struck for game in guests):
        connection.execute(update(players).where(players.c.id == guest_id).values(merged_into=account_id))
        result_sync.begin(connection, account_id, now)
    else:
        connection.execute(delete(players).where(players.c.id == guest_id))
    return moved.rowcount, entries


async def adopt_old_entries(services: Services, account_id: str) -> Millis | None:
    """A job. Release 1.0.0 left a merged guest's final results under the guest; this moves them to the account."""
    return services.clock() if await services.db.write(partial(_adopt_some, account_id=account_id)) else None


def _hand_over_contests(connection: Connection, guest_id: str, account_id: str) -> None:
    """The challenges and tournaments that the guest made or opened."""
    for made, opened in ((contests, visits), (tournaments, tournament_visits)):
        connection.execute(update(made).where(made.c.host_id == guest_id).values(host_id=account_id))
        copies = select(literal(account_id), opened.c[1]).where(opened.c.player_id == guest_id)
        connection.execute(
            upsert(connection, opened).from_select(opened.c.keys(), copies).on_conflict_do_nothing()
        )


def _adopt_some(connection: Connection, account_id: str) -> bool:
    lock_player(connection, account_id)
    superseded = _locked(
        connection,
        _RANKED.where(games.c.player_id == account_id, games.c.entrant_id == account_id, games.c.set_aside),
    )
    _rank_for(connection, [game.id for game in superseded if not _is_touched(game)], None)
    own = games.alias()
    has_own = exists().where(own.c.contest_id == games.c.contest_id, own.c.entrant_id == account_id)
    left_behind = _locked(
        connection, _RANKED.where(games.c.player_id == account_id, ~games.c.set_aside, ~has_own).limit(10)
    )
    _rank_for(connection, [game.id for game in left_behind], account_id)
    return bool(left_behind)


def _choose_entry(
    connection: Connection, guests: Row[Any], accounts: Row[Any], guest_id: str, account_id: str
) -> Fate:
    final = guests.is_final
    late_guest_id = guest_id if final else None
    if not _takes_the_place(guests, accounts, final=final):
        # A struck result is kept too, or the game would count as a win again.
        return _step_down(connection, guests, guest_id if guests.struck else late_guest_id)
    _step_down(connection, accounts, accounts.guest_id)
    _rank_for(connection, [guests.id], account_id, guest_id=late_guest_id)
    return "replaced"


def _takes_the_place(guests: Row[Any], accounts: Row[Any], *, final: bool) -> bool:
    """Whether the guest's game replaces the account's as the entry.

    This never depends on which result is better nor, in a final contest, on which guest signed in first.
    """
    if not (_is_touched(guests) and _is_touched(accounts)):
        return _is_touched(guests)
    # Signing in must be no way to be rid of a struck result.
    came_late = final and accounts.guest_id and not accounts.struck
    return bool(came_late) and (guests.started_at, guests.serial) < (accounts.started_at, accounts.serial)


def _is_touched(game: Row[Any]) -> bool:
    return bool(game.moves or game.outcome == "resigned" or game.struck)


def _step_down(connection: Connection, game: Row[Any], guest_id: str | None) -> Fate:
    """Make a game stop being the entry. With `guest_id` its result stays under that guest; else it is unranked."""
    if guest_id and _is_touched(game):
        _rank_for(connection, [game.id], guest_id, guest_id=guest_id, set_aside=True)
        return "practice" if game.struck else "guest_name"
    _rank_for(connection, [game.id], None)
    return "practice"


def _rank_for(connection: Connection, game_ids: list[str], entrant_id: str | None, **changes: object) -> None:
    if not game_ids:
        return
    connection.execute(update(games).where(games.c.id.in_(game_ids)).values(entrant_id=entrant_id, **changes))
    if entrant_id:
        ledger.amend(connection, results.c.game_id.in_(game_ids), player_id=entrant_id)
    else:
        ledger.withdraw(connection, results.c.game_id.in_(game_ids))


def _locked(connection: Connection, query: Select[Any]) -> list[Row[Any]]:
    return list(connection.execute(query.with_for_update(key_share=True, of=games)))
