"""A move's way to the disk. Many players' requests share one transaction, with four statements for them all."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection

from app.core.db.failures import is_outage
from app.core.db.pubsub import publish
from app.core.throttling.rates import Rate
from app.play.games import store
from app.play.games.finishing import finish
from app.play.games.judging import Asked, Judged, judge, timed_by_device
from app.play.games.schemas import Timing
from app.play.players.authentication import TokenHolders
from app.play.players.caller import Caller

# A request with more actions would keep the others in its transaction waiting.
_MOST_ACTIONS_IN_A_BATCH = 50


class _Request(NamedTuple):
    caller: Caller
    game_id: str
    asked: Asked
    version: int | None
    timing: Timing | None

    @property
    def action_count(self) -> int:
        return len(self.asked) if isinstance(self.asked, list) else 1


class _NeedsOwnTransaction(Exception):
    """The request is long or may have to wait for a lock, which must not hold up the rest of a batch."""


async def play(
    caller: Caller, game_id: str, asked: Asked, version: int | None, timing: Timing | None = None
) -> Judged:
    """Returns once it is committed."""
    db, request = caller.services.db, _Request(caller, game_id, asked, version, timing)
    await caller.admit(Rate.ACTIONS, request.action_count)
    try:
        return await db.write_batched(_play_all, request)
    except _NeedsOwnTransaction:
        (outcome,) = await db.write(partial(_play_all, requests=[request], alone=True))
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _play_all(
    connection: Connection, requests: list[_Request], *, alone: bool = False
) -> Sequence[Judged | Exception]:
    holders = TokenHolders(connection, [request.caller.required_token() for request in requests])
    rows = store.lock_games(connection, [request.game_id for request in requests], wait=alone)
    outcomes: list[Judged | Exception] = []
    for request in requests:
        try:
            # The row is taken out, as a second request for one game must see what the first wrote.
            outcomes.append(
                _judge(connection, request, holders, rows.pop(request.game_id, None), alone=alone)
            )
        except Exception as error:
            # A refusal, or a damaged game, fails its own request only.
            if is_outage(error):
                raise
            outcomes.append(error)
    _append(connection, [each for each in outcomes if isinstance(each, Judged)])
    return [_conclude(connection, each) if isinstance(each, Judged) else each for each in outcomes]


def _judge(
    connection: Connection,
    request: _Request,
    holders: TokenHolders,
    row: Sequence[Any] | None,
    *,
    alone: bool,
) -> Judged:
    player_id = request.caller.player_among(holders)
    if not alone and (not row or request.action_count > _MOST_ACTIONS_IN_A_BATCH):
        raise _NeedsOwnTransaction
    if not row or (game := store.game_from(row)).player_id != player_id:
        raise store.no_such_game()
    # The time is read under the game's lock, so that no action slips in after a deadline.
    now = request.caller.services.clock()
    judged = judge(connection, game, request.asked, request.version, now, store.last_played_in(row))
    if judged.ending and not alone:
        # Its result will wait for the lock on all results.
        raise _NeedsOwnTransaction
    return timed_by_device(game, judged, request.timing, now) if request.timing else judged


def _append(connection: Connection, accepted: list[Judged]) -> None:
    if played := [(judged.game, judged.entries, judged.times) for judged in accepted if judged.entries]:
        store.append_actions(connection, played)
    for contest_id in {game.contest_id for game, *_ in played if game.in_race}:
        publish(connection, contest_id)


def _conclude(connection: Connection, judged: Judged) -> Judged:
    if judged.ending:
        judged = judged._replace(game=finish(connection, judged.game, judged.ending, judged.game.acted_at))
    if judged.loses_its_time:
        judged = judged._replace(game=store.amend(connection, judged.game, origin="offline"))
    return judged
