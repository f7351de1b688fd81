"""Asking before a guest's sign-in stops a result from counting. A player has one attempt in a contest."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.competition.contests.service import round_of, stored_contest
from app.core.clock import Millis
from app.core.db.tables import games, is_entry, results
from app.core.errors import ConfirmationNeeded
from app.play.games import store
from app.play.games.model import Game
from spider_daily.messages import Message, Phrase

_MOST_NAMED = 10
_MORE = Phrase("more_results", "%(count)s more", "%(count)s more")
_WOULD_STOP = Phrase(
    "results_would_stop",
    "You have one attempt in each contest. If you sign in, %(count)s result stops counting, and its game stays in"
    " your history: %(results)s.",
    "You have one attempt in each contest. If you sign in, %(count)s results stop counting, and their games stay in"
    " your history: %(results)s.",
)
_INSTEAD = Phrase("result_instead", "%(contest)s, %(lost)s (the game that counts instead: %(kept)s)")
_DAILY = Phrase("daily_of_day", "%(mode)s, the daily of %(day)s")
_CHALLENGE = Phrase("challenge_of_mode", "%(mode)s, a challenge")
_ROUND = Phrase("round_of_tournament", "%(tournament)s, round %(number)s")
_WON = Phrase("result_won", "won in %(count)s move", "won in %(count)s moves")
_UNFINISHED = Phrase(
    "result_unfinished", "unfinished after %(count)s move", "unfinished after %(count)s moves"
)
_ENDED = Phrase(
    "result_ended", "%(runs)s of 8 runs in %(count)s move", "%(runs)s of 8 runs in %(count)s moves"
)


def entries_at_stake(connection: Connection, guest_id: str, account_id: str) -> list[Game]:
    """Before a merge: both players' counted games in the contests that both have entered."""
    guests, accounts = (
        select((other := games.alias()).c.contest_id).where(other.c.player_id == each)
        for each in (guest_id, account_id)
    )
    query = store.GAMES.outerjoin(results, results.c.game_id == games.c.id).where(
        games.c.player_id.in_([guest_id, account_id]),
        is_entry,
        results.c.struck.is_not(True),
        games.c.contest_id.in_(guests),
        games.c.contest_id.in_(accounts),
    )
    return store.find_games(connection, query.order_by(games.c.serial.desc()))


def confirm_losses(
    connection: Connection, at_stake: list[Game], account_id: str, given_up: Collection[str], now: Millis
) -> None:
    """After the merge: raise, which rolls it back, if it ended a result that the player has not given up."""
    query = store.GAMES.where(
        games.c.player_id == account_id,
        is_entry,
        games.c.contest_id.in_({game.contest_id for game in at_stake}),
    )
    entries = {game.contest_id: game for game in store.find_games(connection, query)}
    # A game with no move that was not resigned is no result.
    lost = [game for game in at_stake if game.version and entries[game.contest_id].id != game.id]
    if {game.id for game in lost}.issubset(given_up):
        return
    named = [
        _INSTEAD(
            contest=_contest(connection, game),
            lost=_result(game, now),
            kept=_result(entries[game.contest_id], now),
        )
        for game in lost[:_MOST_NAMED]
    ]
    if len(lost) > len(named):
        named.append(_MORE(count=len(lost) - len(named)))
    raise ConfirmationNeeded(_WOULD_STOP(count=len(lost), results=named, games=[game.id for game in lost]))


def _contest(connection: Connection, game: Game) -> Message:
    if game.day:
        return _DAILY(mode=game.mode.title, day=game.day)
    if of := round_of(connection, stored_contest(connection, str(game.contest_id))):
        return _ROUND(tournament=of.name, number=of.round)
    return _CHALLENGE(mode=game.mode.title)


def _result(game: Game, now: Millis) -> Message:
    outcome, moves = game.outcome_at(now), game.state.moves
    if outcome == "won":
        return _WON(count=moves)
    return (
        _ENDED(runs=len(game.state.position.completed), count=moves) if outcome else _UNFINISHED(count=moves)
    )
